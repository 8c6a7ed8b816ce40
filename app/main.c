/* The arenite program: a client of the library's public interface. */
#include "arguments.h"
#include "console.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

enum {
    EXIT_DONE = 0,
    EXIT_OTHER = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_NO_CONVERGENCE = 3
};

typedef struct job {
    const arguments *asked;
    console *screen;
    arn_context *context;
    arn_model *model;
} job;

static arn_status check(const job *work)
{
    arn_model_describe(work->context, work->model);
    return ARN_OK;
}

static arn_status run(const job *work)
{
    const arguments *asked = work->asked;
    const arn_status status = arn_run(work->context, work->model, &asked->run, asked->folder);
    if (status == ARN_OK)
        console_say(work->screen, "Simulated %s in %.2f s. The results are in %s", asked->deck,
                    console_seconds(work->screen), asked->folder);
    return status;
}

static void report_match(const job *work, const arn_match_result *result)
{
    const arguments *asked = work->asked;
    const char *slash = strrchr(asked->deck, '/');
    console_say(work->screen, "Matched in %.1f s, with %d iterations and %d simulations.",
                console_seconds(work->screen), result->iterations, result->simulations);
    console_say(work->screen, "Misfit before: %.2f", result->initial_misfit);
    console_say(work->screen, "Misfit after:  %.2f (the noise level is 1)", result->final_misfit);
    console_say(work->screen, "Matched deck:        %s/matched/%s", asked->folder,
                slash ? slash + 1 : asked->deck);
    console_say(work->screen, "Misfit by iteration: %s/misfit.csv", asked->folder);
}

static arn_status match(const job *work)
{
    const arguments *asked = work->asked;
    arn_observations *observations;
    arn_match_result result = ARN_MATCH_RESULT_INIT;
    arn_status status =
        arn_observations_read(work->context, work->model, asked->observations, &observations);
    if (status == ARN_OK)
        status = arn_match(work->context, work->model, observations, &asked->match, asked->folder,
                           &result);
    if (status == ARN_OK)
        report_match(work, &result);
    arn_observations_destroy(observations);
    return status;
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

static int carry_out(const arguments *asked, console *screen)
{
    static arn_status (*const ACTIONS[COMMAND_COUNT])(const job *) = {
        [COMMAND_RUN] = run,
        [COMMAND_CHECK] = check,
        [COMMAND_MATCH] = match,
    };
    job work = {asked, screen, arn_context_create(), NULL};
    if (!work.context) {
        console_complain(screen, "arenite: ", "out of memory");
        return EXIT_OTHER;
    }
    console_attach(screen, work.context);
    arn_status status = arn_model_read(work.context, asked->deck, &work.model);
    if (status == ARN_OK)
        status = ACTIONS[asked->command](&work);

    /* Faults of the input start with file:line, where editors look for it. */
    if (status != ARN_OK)
        console_complain(
            screen, status == ARN_BAD_INPUT ? "" : "arenite: ", arn_context_message(work.context));
    arn_model_destroy(work.model);
    arn_context_destroy(work.context);
    return exit_status(status);
}

int main(int count, char **words)
{
    signal(SIGXFSZ, SIG_IGN); /* so that a limit on file sizes is reported like a full disk */

    arguments asked;
    const bool understood = parse_arguments(count, words, &asked);
    console screen;
    console_start(&screen, asked.quiet);
    if (!understood) {
        console_complain(&screen, "arenite: ", asked.problem);
        fprintf(stderr, "Try 'arenite %s%s--help'.\n", command_name(asked.command),
                asked.command == COMMAND_NONE ? "" : " ");
        return EXIT_BAD_INPUT;
    }

    int status = EXIT_DONE;
    if (asked.wants_help)
        print_help(asked.command);
    else if (asked.wants_version)
        printf("arenite %s\n", arn_version());
    else
        status = carry_out(&asked, &screen);
    return console_finish(&screen) || status != EXIT_DONE ? status : EXIT_OTHER;
}
