/* The arenite program: a client of the library's public interface. */
#include "commands.h"
#include "job.h"

#include <signal.h>
#include <stdio.h>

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

static int carry_out(const arguments *asked, console *screen)
{
    static job_function *const ACTIONS[COMMAND_COUNT] = {
        [COMMAND_RUN] = run_deck,       [COMMAND_CHECK] = check_deck,
        [COMMAND_MATCH] = match_deck,   [COMMAND_SENS] = differentiate_deck,
        [COMMAND_SOLVE] = solve_system, [COMMAND_KEYWORDS] = show_keywords,
        [COMMAND_INFO] = show_info,
    };
    job work = {.asked = asked, .screen = screen, .context = arn_context_create()};
    if (!work.context) {
        console_complain(screen, "arenite: ", "out of memory");
        return EXIT_OTHER;
    }
    console_attach(screen, work.context);
    const arn_status status = ACTIONS[asked->command](&work);

    /* Faults of the input start with file:line, where editors look for it. */
    if (status != ARN_OK)
        console_complain(screen, status == ARN_BAD_INPUT ? "" : "arenite: ",
                         *work.problem ? work.problem : arn_context_message(work.context));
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
        fprintf(stderr, "Try 'arenite %s%s--help'.\n", COMMANDS[asked.command].name,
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
