/* Messages between the ranks of a joined context.
 *
 * Any thread may call these, but only one at a time for each other rank. They sleep while they
 * wait, as MPI's own waits would keep a processor busy. If MPI itself fails, it ends the job. */
#ifndef ARN_BACKEND_RANKS_H
#define ARN_BACKEND_RANKS_H

#include "arenite/ranks.h"
#include "core/arena.h"

typedef struct arn_ranks arn_ranks;

/* The two sides give the same size. */
void arn_ranks_send(arn_ranks *ranks, int to, const void *bytes, size_t size);
void arn_ranks_receive(arn_ranks *ranks, int from, void *bytes, size_t size);

/* For all ranks: gives each the bytes of rank 0. It accepts NULL, for a context on its own. */
void arn_ranks_spread(arn_ranks *ranks, void *bytes, int size);

/* Among the ranks of its machine, from 0. */
int arn_place_on_machine(const arn_context *context);

/* arn_team_default_size() for one of the ranks of this machine. */
int arn_default_threads(const arn_context *context);

/* The bytes of this machine, or of the container. */
double arn_machine_memory(void);

/* This rank's share of them. */
double arn_rank_memory(const arn_context *context);

#endif
