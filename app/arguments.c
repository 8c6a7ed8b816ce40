#include "arguments.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name, *usage, *purpose;
} COMMANDS[COMMAND_COUNT] = {
    [COMMAND_NONE] = {"", "", ""},
    [COMMAND_RUN] = {"run", "DECK -o DIR", "Simulate a deck and write its results"},
    [COMMAND_CHECK] = {"check", "DECK", "List a deck's problems, or summarise its model"},
    [COMMAND_MATCH] = {"match", "DECK --obs FILE -o DIR", "Fit permeability to observations"},
};

/* Sets of commands. */
enum {
    FOR_MATCH = 1 << COMMAND_MATCH,
    FOR_SIMULATING = 1 << COMMAND_RUN | FOR_MATCH,
    FOR_ALL = (1 << COMMAND_COUNT) - 1
};

/* Stores a flag's value in `member`. Returns NULL, or what it expected instead. */
typedef const char *value_reader(const char *text, void *member);

typedef struct flag {
    const char *name, *short_name;
    const char *value_name; /* NULL for a flag without a value */
    int commands;
    value_reader *read;
    size_t offset; /* of the member of `arguments` */
    const char *help;
} flag;

static const char *read_switch(const char *text, void *member)
{
    (void)text;
    *(bool *)member = true;
    return NULL;
}

static const char *read_path(const char *text, void *member)
{
    *(const char **)member = text;
    return *text ? NULL : "a path";
}

static const char *read_count(const char *text, void *member)
{
    errno = 0;
    const long count = strtol(text, NULL, 10);
    if (text[strspn(text, "0123456789")] || errno || count < 1 || count > INT_MAX)
        return "a whole number above zero";
    *(int *)member = (int)count;
    return NULL;
}

/* Reads a decimal number above zero, and returns where it ends, or NULL. */
static const char *scan_positive(const char *text, double *value)
{
    char *end;
    *value = strtod(text, &end);
    const bool is_decimal = end == text + strspn(text, "0123456789+-.eE");
    return is_decimal && isnormal(*value) && *value > 0 ? end : NULL;
}

static const char *read_positive(const char *text, void *member)
{
    const char *end = scan_positive(text, member);
    return end && !*end ? NULL : "a number above zero";
}

static const char *read_triple(const char *text, void *member)
{
    for (int axis = 0; axis < 3; axis++) {
        const char *end = scan_positive(text, (double *)member + axis);
        if (!end || *end != (axis < 2 ? ',' : '\0'))
            return "three numbers above zero, such as 8,8,2";
        text = end + 1;
    }
    return NULL;
}

static const char *read_linear_solver(const char *text, void *member)
{
    const bool is_gmres = strcmp(text, "gmres") == 0;
    *(arn_linear_method *)member = is_gmres ? ARN_LINEAR_GMRES : ARN_LINEAR_BICGSTAB;
    return is_gmres || strcmp(text, "bicgstab") == 0 ? NULL : "gmres or bicgstab";
}

static const char *check_device(const char *text, void *member)
{
    (void)member;
    return strcmp(text, "cpu") == 0 ? NULL : "cpu, the only device that this version supports";
}

static const char *check_method(const char *text, void *member)
{
    (void)member;
    return strcmp(text, "lbfgs") == 0 ? NULL : "lbfgs, the only method that this version has";
}

#define MEMBER(name) offsetof(arguments, name)

static const flag FLAGS[] = {
    {"--output", "-o", "DIR", FOR_SIMULATING, read_path, MEMBER(folder),
     "folder for the results; made if it is missing"},
    {"--obs", NULL, "FILE", FOR_MATCH, read_path, MEMBER(observations),
     "CSV file of keyword, well, date, value and error"},
    {"--method", NULL, "lbfgs", FOR_MATCH, check_method, 0, "L-BFGS-B with adjoint gradients"},
    {"--max-iterations", NULL, "N", FOR_MATCH, read_count, MEMBER(match.max_iterations),
     "stop after this many iterations"},
    {"--target-misfit", NULL, "X", FOR_MATCH, read_positive, MEMBER(match.target_misfit),
     "stop at this misfit (default: 1, the noise level)"},
    {"--prior-deviation", NULL, "X", FOR_MATCH, read_positive, MEMBER(match.prior_deviation),
     "of the change in ln k (default: from the deck)"},
    {"--prior-range", NULL, "I,J,K", FOR_MATCH, read_triple, MEMBER(match.prior_range),
     "its correlation, in cells (default: from the deck)"},
    {"--max-step", NULL, "DAYS", FOR_SIMULATING, read_positive, MEMBER(run.max_step_days),
     "longest time step (default: the deck's TUNING)"},
    {"--time-tolerance", NULL, "X", FOR_SIMULATING, read_positive, MEMBER(run.time_tolerance),
     "time error of a step; smaller gives shorter steps"},
    {"--cell-tolerance", NULL, "X", FOR_SIMULATING, read_positive, MEMBER(run.cell_tolerance),
     "largest residual of a cell, in pore volumes a step"},
    {"--mass-tolerance", NULL, "X", FOR_SIMULATING, read_positive, MEMBER(run.mass_tolerance),
     "the field's mass error, in pore volumes a step"},
    {"--linear-solver", NULL, "NAME", FOR_SIMULATING, read_linear_solver, MEMBER(run.linear_method),
     "gmres (the default) or bicgstab"},
    {"--threads", NULL, "N", FOR_ALL, read_count, MEMBER(run.threads),
     "threads to use (default: one for each processor)"},
    {"--device", NULL, "cpu", FOR_ALL, check_device, 0, "where to compute"},
    {"--quiet", "-q", NULL, FOR_ALL, read_switch, MEMBER(quiet), "print only warnings and errors"},
    {"--help", "-h", NULL, FOR_ALL, read_switch, MEMBER(wants_help), "print this help"},
    {"--version", NULL, NULL, FOR_ALL, read_switch, MEMBER(wants_version), "print the version"},
};

enum {
    FLAG_COUNT = sizeof FLAGS / sizeof FLAGS[0]
};

__attribute__((format(printf, 2, 3))) static bool refuse(arguments *parsed, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(parsed->problem, sizeof parsed->problem, format, values);
    va_end(values);
    return false;
}

static bool starts_with_name(const char *word, size_t length, const char *name)
{
    return name && strlen(name) == length && strncmp(word, name, length) == 0;
}

static const flag *find_flag(const char *word)
{
    const size_t length = strcspn(word, "=");
    for (const flag *known = FLAGS; known < FLAGS + FLAG_COUNT; known++)
        if (starts_with_name(word, length, known->name) ||
            starts_with_name(word, length, known->short_name))
            return known;
    return NULL;
}

/* Reads the flag at words[*index], and steps over its value if that is the next word. */
static bool take_flag(arguments *parsed, char **words, int *index, bool given[FLAG_COUNT])
{
    const char *word = words[*index];
    const flag *known = find_flag(word);
    if (!known)
        return refuse(parsed, "unknown option '%.*s'", (int)strcspn(word, "="), word);
    given[known - FLAGS] = true;

    const char *equals = strchr(word, '=');
    const char *value = equals ? equals + 1 : NULL;
    if (!known->value_name && value)
        return refuse(parsed, "%s takes no value", known->name);
    if (known->value_name && !value) {
        value = words[++*index];
        if (!value || find_flag(value))
            return refuse(parsed, "%s needs a value: %s %s", word, word, known->value_name);
    }
    const char *expected = known->read(value, (char *)parsed + known->offset);
    return !expected || refuse(parsed, "%s is '%.100s'; expected %s", known->name, value, expected);
}

static bool take_operand(arguments *parsed, const char *word)
{
    if (parsed->deck)
        return refuse(parsed, "unexpected '%.100s'; expected one deck only", word);
    if (parsed->command != COMMAND_NONE) {
        parsed->deck = word;
        return true;
    }
    for (command which = COMMAND_RUN; which < COMMAND_COUNT; which++)
        if (strcmp(word, COMMANDS[which].name) == 0)
            parsed->command = which;
    return parsed->command != COMMAND_NONE ||
           refuse(parsed, "unknown command '%.100s'; expected run, check or match", word);
}

static bool applies(const flag *known, command which)
{
    return known->commands & 1 << which;
}

static bool check_complete(arguments *parsed, const bool given[FLAG_COUNT])
{
    const char *name = command_name(parsed->command);
    if (parsed->command == COMMAND_NONE)
        return refuse(parsed, "no command; expected run, check or match");
    for (int i = 0; i < FLAG_COUNT; i++)
        if (given[i] && !applies(&FLAGS[i], parsed->command))
            return refuse(parsed, "%s does not apply to %s", FLAGS[i].name, name);
    if (!parsed->deck)
        return refuse(parsed, "%s needs a deck", name);
    if (parsed->command == COMMAND_MATCH && !parsed->observations)
        return refuse(parsed, "match needs observations: --obs FILE");
    if (parsed->command != COMMAND_CHECK && !parsed->folder)
        return refuse(parsed, "%s needs a folder for its results: -o DIR", name);
    return true;
}

bool parse_arguments(int count, char **words, arguments *parsed)
{
    *parsed = (arguments){.run = ARN_RUN_OPTIONS_INIT, .match = ARN_MATCH_OPTIONS_INIT};
    parsed->match.run = &parsed->run;
    bool given[FLAG_COUNT] = {false};
    bool flags_ended = false;
    for (int i = 1; i < count; i++) {
        const bool is_flag = !flags_ended && words[i][0] == '-';
        if (is_flag && strcmp(words[i], "--") == 0)
            flags_ended = true;
        else if (!(is_flag ? take_flag(parsed, words, &i, given) : take_operand(parsed, words[i])))
            return false;
    }
    return parsed->wants_help || parsed->wants_version || check_complete(parsed, given);
}

const char *command_name(command which)
{
    return COMMANDS[which].name;
}

static void print_flag(const flag *known)
{
    char spelling[64];
    snprintf(spelling, sizeof spelling, "%s%s%s %s", known->short_name ? known->short_name : "",
             known->short_name ? ", " : "    ", known->name,
             known->value_name ? known->value_name : "");
    printf("  %-26s %s\n", spelling, known->help);
}

void print_help(command which)
{
    if (which == COMMAND_NONE) {
        puts("Arenite simulates oil and water reservoirs, and matches their history.\n\n"
             "Usage: arenite COMMAND [OPTIONS]\n\nCommands (arenite COMMAND --help tells more):");
        for (command other = COMMAND_RUN; other < COMMAND_COUNT; other++)
            printf("  %-5s %-23s %s\n", COMMANDS[other].name, COMMANDS[other].usage,
                   COMMANDS[other].purpose);
    } else {
        printf("%s.\n\nUsage: arenite %s %s [OPTIONS]\n", COMMANDS[which].purpose,
               COMMANDS[which].name, COMMANDS[which].usage);
    }
    puts("\nOptions:");
    for (const flag *known = FLAGS; known < FLAGS + FLAG_COUNT; known++)
        if (applies(known, which))
            print_flag(known);
    puts("\nExit status: 0 done, 2 bad input or usage, 3 no convergence, 1 anything else.");
}
