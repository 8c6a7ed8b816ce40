#include "like_flow.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static const char *read_truth(const char *text, void *member)
{
    static const char *const WORDS[] = {"false", "true", "0", "1", "no", "yes", "auto"};
    for (size_t k = 0; k < sizeof WORDS / sizeof *WORDS; k++)
        if (strcasecmp(text, WORDS[k]) == 0) {
            *(bool *)member = k % 2;
            return NULL;
        }
    return "true or false";
}

static const char *read_opposite(const char *text, void *member)
{
    const char *expected = read_truth(text, member);
    *(bool *)member = !*(bool *)member;
    return expected;
}

static const char *read_threads(const char *text, void *member)
{
    return strcmp(text, "-1") == 0 ? NULL : read_count(text, member);
}

static const char *read_folder(const char *text, void *member)
{
    return *text ? read_path(text, member) : NULL;
}

enum {
    FOR_RUN = 1 << COMMAND_RUN
};

const flag FLOW_FLAGS[] = {
    {"--output-dir", NULL, "DIR", FOR_RUN, read_folder, offsetof(arguments, output),
     "folder for the results (default: the deck's)"},
    {"--threads-per-process", NULL, "N", FOR_RUN, read_threads, offsetof(arguments, threads),
     "threads to use, or -1 for one for each processor"},
    {"--solver-max-time-step-in-days", NULL, "DAYS", FOR_RUN, read_positive,
     offsetof(arguments, run.max_step_days), "longest time step"},
    {"--enable-terminal-output", NULL, "BOOL", FOR_RUN, read_opposite, offsetof(arguments, quiet),
     "false prints only warnings and errors"},
    {"--enable-dry-run", NULL, "BOOL", FOR_RUN, read_truth, offsetof(arguments, is_dry_run),
     "true only checks the deck"},
    {0},
};

/* Flags that would change what is simulated, such as --ignore-keywords, are not among them. */
bool is_idle_flow_flag(const char *word)
{
    static const char *const PATTERNS[] = {
        "--@(cpr|ilu|linear-solver|newton|solver|time-step|tolerance|zoltan|relaxed|strict)-*=*",
        "--flow-@(linear-solver|newton|solver)-*=*",
        "--@(linear-solver|accelerator-mode|milu-variant|edge-weights-method|partition-method)=*",
        "--@(dbhp-max-rel|dp-max-rel|ds-max|dwell-fraction-max|max-residual-allowed)=*",
        "--@(max-inner-iter|max-welleq|max-newton-iterations|min-strict|min-time-step)-*=*",
        "--@(matrix-add-well-contributions|use-gmres|scale-linear-system|owner-cells-first)=*",
        "--@(allow-distributed-wells|serial-partitioning|use-update-stabilization)=*",
        "--@(initial-time-step-in-days|full-time-step-initially|max-single-precision-days)=*",
        "--enable-@(tuning|adaptive-time-stepping|storage-cache|async-*|vtk-output)=*",
        "--enable-@(esmry|opm-rst-file|logging-fallout-warning|write-all-solutions)=*",
        "--@(ecl-strict-parsing|parsing-strictness|ecl-enable-drift-compensation)=*",
        "--@(output-mode|output-extra-convergence-info|ecl-output-double-precision)=*",
    };
    for (size_t k = 0; k < sizeof PATTERNS / sizeof *PATTERNS; k++)
        if (fnmatch(PATTERNS[k], word, FNM_EXTMATCH) == 0)
            return true;
    return false;
}

static bool is_file(const char *path)
{
    struct stat found;
    return stat(path, &found) == 0 && S_ISREG(found.st_mode);
}

static bool find_deck(const char *word, char path[PATH_MAX])
{
    static const char *const ENDINGS[] = {".DATA", ".data", ""};
    if (fnmatch("*.DATA", word, FNM_CASEFOLD) == 0)
        return snprintf(path, PATH_MAX, "%s", word) < PATH_MAX;
    for (size_t k = 0; k < sizeof ENDINGS / sizeof *ENDINGS; k++)
        if (snprintf(path, PATH_MAX, "%s%s", word, ENDINGS[k]) < PATH_MAX && is_file(path))
            return true;
    return false;
}

bool take_deck_for_command(arguments *parsed, const char *word)
{
    if (!find_deck(word, parsed->deck))
        return false;
    parsed->command = COMMAND_RUN;
    parsed->input = parsed->deck;
    parsed->is_like_flow = true;
    return true;
}

void complete_like_flow(arguments *parsed)
{
    if (parsed->is_dry_run) {
        parsed->command = COMMAND_CHECK;
        parsed->output = NULL;
    } else if (parsed->is_like_flow && !parsed->output) {
        const char *slash = strrchr(parsed->deck, '/');
        const int length = slash ? (int)(slash - parsed->deck) + (slash == parsed->deck) : 1;
        snprintf(parsed->deck_folder, PATH_MAX, "%.*s", length, slash ? parsed->deck : ".");
        parsed->output = parsed->deck_folder;
    }
}
