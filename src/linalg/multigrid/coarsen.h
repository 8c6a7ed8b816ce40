/* Choosing a coarse level, and interpolating from it. The matrix is close to an M-matrix or to the
 * negative of one. No result depends on the number of threads. */
#ifndef ARN_LINALG_MULTIGRID_COARSEN_H
#define ARN_LINALG_MULTIGRID_COARSEN_H

#include "linalg/csr.h"

/* Row i has the points on which i depends strongly. Its values are shares of the diagonal, scaled
 * up to stand for all its couplings. Points from `own_points` on are ghosts, and take no part. */
arn_status arn_amg_find_strong(arn_arena *arena, arn_team *team, const arn_csr *matrix,
                               int own_points, arn_csr *strong);

typedef struct arn_splitting {
    int *coarse_of; /* by point: its number on the coarse level, in the same order, or -1 */
    int coarse_count;
} arn_splitting;

/* A greedy choice, from the most influential points down. An aggressive one is repeated on its own
 * coarse points, joined by the paths of one or two strong couplings (Stueben, 2001). */
arn_status arn_amg_split(arn_arena *arena, arn_team *team, const arn_csr *strong,
                         bool is_aggressive, arn_splitting *splitting);

enum {
    ARN_MOST_WEIGHTS = 3 /* in a row of the interpolation */
};

arn_status arn_amg_interpolate(arn_arena *arena, arn_team *team, const arn_csr *strong,
                               const arn_splitting *splitting, arn_csr *interpolation);

#endif
