/* The ranks that one model is split among: their sums, their exchanges and their failures.
 *
 * Every rank makes the same calls in the same order. A rank that fails raises an alarm, which ends
 * the others' waits. From then on the calls do nothing, and the failure sticks in the back end's
 * status, as a device's does. So no rank waits for one that has left.
 *
 * All calls accept NULL, for a model that is not split. */
#ifndef ARN_BACKEND_SPLIT_H
#define ARN_BACKEND_SPLIT_H

#include "backend/device.h"

typedef struct arn_split arn_split;

/* For all ranks of a joined context. It leaves NULL on a single rank. `device` may be NULL. */
arn_status arn_split_open(arn_context *context, const arn_device *device, arn_split **split);
void arn_split_close(arn_split *split);

int arn_split_rank(const arn_split *split);
int arn_split_size(const arn_split *split);
arn_status arn_split_status(const arn_split *split);

/* Ends a piece of work. All ranks return the status, and have the message, of one that failed.
 * ARN_NO_CONVERGENCE must be the verdict of all, and is the one failure that they can go
 * on from. */
arn_status arn_split_conclude(arn_split *split, arn_status status);

/* Replaces numbers by their sums over the ranks, but the last `maxima` by their largest. */
void arn_split_sum(arn_split *split, double *values, size_t count, int maxima);

/* Gives all ranks each byte that one of them has set. It must be zero on the others. */
void arn_split_merge(arn_split *split, void *bytes, size_t size);

/* Gives all ranks the bytes of rank 0. */
void arn_split_spread(arn_split *split, void *bytes, size_t size);

/* Neighbour n is sent the items from send_start[n] up to send_start[n + 1], and likewise. */
typedef struct arn_routes {
    int count;
    int *rank, *send_start, *receive_start;
} arn_routes;

/* An exchange: fill the outbox, post it, do other work, and collect what has come. That lasts until
 * the next exchange. After a failure there is NULL in place of either. */
void *arn_split_outbox(arn_split *split, const arn_routes *routes, size_t item_size);
void arn_split_post(arn_split *split);
const void *arn_split_collect(arn_split *split);

/* Many networks move a posted message only while MPI is being called. */
void arn_split_nudge(arn_split *split);

/* Has the ranks do `work` one after another, and concludes each turn. */
arn_status arn_split_take_turns(arn_split *split, arn_status (*work)(void *user), void *user);

/* What this rank has sent. */
typedef struct arn_traffic {
    double reductions, exchanges, messages, bytes;
} arn_traffic;

arn_traffic arn_split_traffic(const arn_split *split);

/* An MPI_Comm for a library's own messages. Its waits hear no alarm, so make a sum before a call,
 * and leave the call out after a failure. This call alone does not accept NULL. */
const void *arn_split_communicator(const arn_split *split);

#endif
