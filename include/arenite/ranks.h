/* Working together under an MPI launcher. */
#ifndef ARENITE_RANKS_H
#define ARENITE_RANKS_H

#include "arenite/context.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Joins the context with that of every other rank, if a launcher started several or the caller has
 * started MPI, with MPI_THREAD_SERIALIZED or more. Otherwise it does nothing.
 *
 * All ranks must then call arn_run(), arn_run_and_destroy(), arn_match(), arn_sensitivities(),
 * arn_wave(), arn_dns(), arn_context_agree() and arn_context_destroy() together, and likewise the
 * functions of a solver. Destroying the context ends MPI if this call started it. */
arn_status arn_context_join_ranks(arn_context *context);

/* A context on its own is rank 0 of 1. Rank 0 writes the files. */
int arn_context_rank(const arn_context *context);
int arn_context_rank_count(const arn_context *context);

/* Waits for all ranks. Each then has the status and the message of the first that failed. */
arn_status arn_context_agree(arn_context *context, arn_status status);

#ifdef __cplusplus
}
#endif

#endif
