/* Constrained pressure residual (Wallis, 1983): a multigrid cycle on a pressure system, which
 * takes out the long-range error, then block ILU on the whole. Pressure is each node's first
 * unknown. */
#ifndef ARN_LINALG_PRECOND_CPR_H
#define ARN_LINALG_PRECOND_CPR_H

#include "linalg/multigrid/amg.h"
#include "linalg/multigrid/smg/box.h"
#include "linalg/precond/ilu.h"

typedef struct arn_cpr {
    const arn_backend *backend;
    arn_ilu ilu;
    arn_amg amg;
    arn_box_multigrid box;                        /* takes the place of `amg` if it has a pattern */
    double *pressure_diagonal, *pressure_entries; /* only the box needs them after a set-up */

    const arn_sliced *matrix;
    const double *weights;
    bool transposed;
} arn_cpr;

/* For a pattern with blocks. With `precise`, both stages keep doubles. */
arn_status arn_cpr_create(arn_arena *arena, const arn_backend *backend, const arn_pattern *pattern,
                          bool precise, arn_cpr *cpr);

/* Makes semicoarsening multigrid the pressure stage. The first set-up must be a rebuild. */
arn_status arn_cpr_use_box(arn_arena *arena, const arn_box *box, const arn_numbering *numbering,
                           arn_symmetry symmetry, arn_cpr *cpr);

/* Frees the algebraic multigrid hierarchy; the rest belongs to the arena. */
void arn_cpr_release(arn_cpr *cpr);

/* `weights` is a vector: a node's equations, times its weights, add up to its pressure equation.
 * With `transposed`, the matrix holds A' and the weights are those of A; the result is the
 * transpose of A's preconditioner. Both arrays must last as long as it is applied. */
arn_status arn_cpr_setup(arn_cpr *cpr, const arn_sliced *matrix, const double *weights,
                         bool transposed, arn_amg_update update);

/* Weights from the matrix alone: they take all but the pressure out of each diagonal block. */
void arn_cpr_find_weights(const arn_backend *backend, const arn_sliced *matrix, double *weights);

/* Its need for work changes when the hierarchy is rebuilt. */
arn_preconditioner arn_cpr_preconditioner(const arn_cpr *cpr);

#endif
