/* Carrying out a command. */
#ifndef APP_JOB_H
#define APP_JOB_H

#include "arguments.h"
#include "console.h"

#include <stdio.h>

typedef struct job {
    const arguments *asked;
    console *screen;
    arn_context *context;
    char problem[2 * FILENAME_MAX]; /* if set, it stands in for the context's message */
} job;

typedef arn_status job_function(job *work);

job_function run_deck, check_deck, match_deck, differentiate_deck, solve_system, model_shots,
    simulate_flow, serve_folder;

extern const bool HAS_WORKBENCH;

/* Has Ctrl-C and SIGTERM stop the context's work, or none if it is NULL. */
void stop_on_signals(arn_context *context);

static inline bool is_for_all_ranks(command which)
{
    return which == COMMAND_RUN || which == COMMAND_MATCH || which == COMMAND_SENS ||
           which == COMMAND_SOLVE || which == COMMAND_WAVE || which == COMMAND_DNS;
}

/* Leaves a message and yields `status`. */
#define JOB_FAIL(work, status, ...) \
    (snprintf((work)->problem, sizeof(work)->problem, __VA_ARGS__), (status))

#endif
