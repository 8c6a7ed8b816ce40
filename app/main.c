/* The arenite program: a client of the library's public interface. */
#include "commands.h"
#include "help.h"
#include "job.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXIT_DONE = 0,
    EXIT_OTHER = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_NO_CONVERGENCE = 3
};

static arn_status show_info(job *work)
{
    console_say(work->screen, "arenite %s", arn_version());
    arn_describe_devices(work->context);
    if (!HAS_WORKBENCH)
        console_say(work->screen, "left out: serve; needs libcivetweb-dev libjansson-dev");
    if (arn_describe_missing_parts(work->context) > 0 || !HAS_WORKBENCH)
        console_say(
            work->screen,
            "To get a part, install what it needs (the names are Debian's) and build again. "
            "With pip, add --force-reinstall --no-cache-dir.");
    return ARN_OK;
}

static arn_status show_manual(job *work)
{
    (void)work;
    print_manual_page();
    return ARN_OK;
}

static arn_status show_completion(job *work)
{
    (void)work;
    print_bash_completion();
    return ARN_OK;
}

static arn_status show_keywords(job *work)
{
    arn_describe_keywords(work->context);
    return ARN_OK;
}

static int exit_status(arn_status status)
{
    switch (status) {
    case ARN_OK:
        return EXIT_DONE;
    case ARN_BAD_INPUT:
        return EXIT_BAD_INPUT;
    case ARN_NO_CONVERGENCE:
        return EXIT_NO_CONVERGENCE;
    default:
        return EXIT_OTHER;
    }
}

/* Where there is no work for several ranks, they wait for rank 0 and take its status. */
static arn_status carry_out(job *work)
{
    static job_function *const ACTIONS[COMMAND_COUNT] = {
        [COMMAND_RUN] = run_deck,       [COMMAND_CHECK] = check_deck,
        [COMMAND_MATCH] = match_deck,   [COMMAND_SENS] = differentiate_deck,
        [COMMAND_SOLVE] = solve_system, [COMMAND_KEYWORDS] = show_keywords,
        [COMMAND_WAVE] = model_shots,   [COMMAND_DNS] = simulate_flow,
        [COMMAND_SERVE] = serve_folder, [COMMAND_INFO] = show_info,
        [COMMAND_MANUAL] = show_manual, [COMMAND_COMPLETION] = show_completion,
    };
    const command which = work->asked->command;
    const char *confinement = work->asked->confinement;
    const arn_status confined =
        confinement ? arn_context_confine(work->context, confinement) : ARN_OK;
    if (confined != ARN_OK)
        return confined;
    if (is_for_all_ranks(which))
        return ACTIONS[which](work);
    const bool is_first = arn_context_rank(work->context) == 0;
    return arn_context_agree(work->context, is_first ? ACTIONS[which](work) : ARN_OK);
}

/* Faults of the input start with file:line, where editors look for it. */
static int report_status(const job *work, arn_status status)
{
    if (status != ARN_OK)
        console_complain(work->screen, status == ARN_BAD_INPUT ? "" : "arenite: ",
                         *work->problem ? work->problem : arn_context_message(work->context));
    return exit_status(status);
}

/* Of whatever results there are. They are sound without it, so a failure is only a warning. */
static void write_report(const job *work, arn_status status)
{
    const arguments *asked = work->asked;
    const bool has_results =
        status == ARN_OK || status == ARN_STOPPED || status == ARN_NO_CONVERGENCE;
    if (!has_results || !asked->output || asked->command == COMMAND_SOLVE || asked->skips_report)
        return;
    if (arn_view_write_report(work->context, asked->output) == ARN_OK)
        console_say(work->screen, "The plots are in %s/report.html", asked->output);
    else
        console_complain(work->screen,
                         "warning: there is no report: ", arn_context_message(work->context));
}

static int answer(job *work, bool is_understood)
{
    const arguments *asked = work->asked;
    const bool is_first = arn_context_rank(work->context) == 0;
    if (!is_understood) {
        if (is_first) {
            console_complain(work->screen, "arenite: ", asked->problem);
            fprintf(stderr, "Try 'arenite %s%s--help'.\n", COMMANDS[asked->command].name,
                    asked->command == COMMAND_NONE ? "" : " ");
        }
        return EXIT_BAD_INPUT;
    }
    if (asked->wants_help || asked->wants_version) {
        if (is_first && asked->wants_help)
            print_help(asked->command);
        else if (is_first)
            printf("arenite %s\n", arn_version());
        return EXIT_DONE;
    }
    if (!is_first) {
        work->screen->quiet = true;
        return exit_status(carry_out(work));
    }
    if (asked->progress_file && !console_open_progress_file(work->screen, asked->progress_file))
        console_complain(work->screen, "warning: cannot write ", asked->progress_file);
    if (*asked->idle_flags)
        console_complain(
            work->screen,
            "warning: these options only tune Flow, and are passed over:", asked->idle_flags);
    console_attach(work->screen, work->context);
    const arn_status status = carry_out(work);
    const int code = report_status(work, status);
    write_report(work, status);
    return code;
}

/* On one machine Open MPI need not search for fast networks, which takes it a fifth of a second. */
static void skip_search_for_networks(void)
{
    const char *here = getenv("OMPI_COMM_WORLD_LOCAL_SIZE"), *all = getenv("OMPI_COMM_WORLD_SIZE");
    if (here && all && strcmp(here, all) == 0)
        setenv("OMPI_MCA_pml", "ob1", 0);
}

int main(int count, char **words)
{
    signal(SIGXFSZ, SIG_IGN); /* so that a limit on file sizes is reported like a full disk */

    arguments asked;
    const bool is_understood = parse_arguments(count, words, &asked);
    console screen;
    console_start(&screen, asked.quiet);
    job work = {.asked = &asked, .screen = &screen, .context = arn_context_create()};
    if (!work.context) {
        console_complain(&screen, "arenite: ", "out of memory");
        return EXIT_OTHER;
    }
    skip_search_for_networks();
    const arn_status joined = arn_context_join_ranks(work.context);
    const int status =
        joined == ARN_OK ? answer(&work, is_understood) : report_status(&work, joined);
    const bool is_shown = console_finish(&screen);
    arn_context_destroy(work.context);
    return is_shown || status != EXIT_DONE ? status : EXIT_OTHER;
}
