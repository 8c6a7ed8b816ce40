/* hypre's BoomerAMG, as the solver of the last level across ranks. It runs on the host. */
#ifndef ARN_LINALG_MULTIGRID_BOOMER_H
#define ARN_LINALG_MULTIGRID_BOOMER_H

#include "linalg/pattern.h"

typedef struct arn_boomer arn_boomer;

/* All calls are for all ranks. The pattern has a halo. The arena's release ends the solver.
 * If it `is_transposable`, a second set-up must be for A', and gives the transpose of the first
 * one's cycle. */
arn_status arn_boomer_create(arn_arena *arena, const arn_backend *backend,
                             const arn_pattern *pattern, bool is_transposable,
                             arn_boomer **created);

/* For `scale` times the matrix, which is numbered by nodes if `by_nodes`, and else by vertices. */
arn_status arn_boomer_setup(arn_boomer *boomer, const arn_csr *matrix, double scale, bool by_nodes);

/* One cycle from zero for each column, of which there are no more than a panel's. */
void arn_boomer_solve(arn_boomer *boomer, arn_shape shape, const real *b, real *x);

#endif
