/* Coarsening across ranks. Each rank interpolates from its own coarse points alone, and is told the
 * weights of its ghosts. So every coarse matrix is R A P for the whole. */
#ifndef ARN_LINALG_MULTIGRID_GHOSTS_H
#define ARN_LINALG_MULTIGRID_GHOSTS_H

#include "linalg/pattern.h"

/* What the halo of the coarse level is made from. */
typedef struct arn_coarse_ghosts {
    int count;
    arn_routes routes;
    int *sent;
} arn_coarse_ghosts;

/* For all ranks. Fills in the ghosts' rows of an interpolation, whose rows are the pattern's nodes
 * or else its vertices. The coarse ghosts become its last columns. */
arn_status arn_interpolate_ghosts(arn_arena *arena, const arn_pattern *pattern, bool by_nodes,
                                  arn_csr *interpolation, arn_coarse_ghosts *coarse);

#endif
