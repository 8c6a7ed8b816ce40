/* A team of threads that shares out the rows of a launch.
 *
 * A run makes tens of thousands of launches a second, so threads must wait by spinning, yet give
 * way at once on a busy machine. OpenMP's way of waiting can only be set from outside
 * the process. */
#ifndef ARN_BACKEND_TEAM_H
#define ARN_BACKEND_TEAM_H

#include "core/arena.h"

enum {
    ARN_MAX_THREADS = 1024
};

typedef struct arn_team arn_team;

/* Does the rows from `begin` up to, but not including, `end`. */
typedef void arn_row_function(const void *arguments, int begin, int end);

/* OMP_NUM_THREADS if that is 1 or more. Else the processors that the process may use, but no more
 * than its share of a machine on which so many `processes` run. */
int arn_team_default_size(int processes);

/* `size` counts the calling thread. */
arn_status arn_team_create(arn_context *context, int size, arn_team **created);

/* These accept NULL, which is the calling thread alone. */
void arn_team_destroy(arn_team *team);
int arn_team_size(const arn_team *team);

/* Splits the rows into equal runs. Run t goes to thread t, so that its data stays in that core's
 * cache from one launch to the next. */
void arn_team_run(arn_team *team, arn_row_function *function, int rows, const void *arguments);

/* For a thread that waits for another, and has looked so many times. */
void arn_relax(long looks);

#endif
