/* A simulator on another rank as a forward model.
 *
 * Rank 0 holds the members and runs the method. Each other rank holds one simulator, and does what
 * it is sent. So a method cannot tell a rank from a thread. */
#ifndef ARN_MATCH_RUNNING_REMOTE_H
#define ARN_MATCH_RUNNING_REMOTE_H

#include "backend/ranks.h"
#include "match/running/runner.h"

/* One end of the line between rank 0 and another. */
typedef struct arn_remote {
    arn_context *context;
    arn_ranks *ranks;
    int other_rank;
    size_t parameter_count, data_count, remainder_count, forecast_size;
    arn_work_done work; /* of the simulator, so far */

    double *by_parameter, *by_datum;
    float *remainder; /* this and the forecast are on the simulator's end alone */
    double *forecast;
} arn_remote;

/* The arena's context is the joined one, and `context` that of the thread that will use
 * the line. */
arn_status arn_remote_create(arn_arena *arena, arn_context *context, const arn_runner_setup *setup,
                             int other_rank, arn_remote *remote);

arn_forward arn_remote_as_forward(arn_remote *remote);

/* On rank 0: sends all others away. */
void arn_dismiss_ranks(arn_context *context);

/* On the others: works until then. Rank 0 hears of any failure. */
void arn_remote_serve(arn_remote *remote, arn_runner *runner);

#endif
