/* Classical algebraic multigrid for a scalar matrix that is close to a symmetric M-matrix, or to
 * the negative of one. Its levels are chosen on the host, and it cycles on the back end.
 *
 * A cycle is a V with a forward Gauss-Seidel sweep on the way down and a backward one on the way
 * up, and restriction is the transpose of interpolation. So with the numbers of A' in the
 * hierarchy of A, the cycle is the transpose of that for A.
 *
 * Under a finest level that is ordered by colours, the others are smoothed by damped Jacobi, which
 * takes a launch where their many colours would take dozens. Across ranks the sweeps are Jacobi's
 * between ranks, and the last level goes to BoomerAMG. */
#ifndef ARN_LINALG_MULTIGRID_AMG_H
#define ARN_LINALG_MULTIGRID_AMG_H

#include "linalg/multigrid/boomer.h"
#include "linalg/multigrid/coarsest.h"
#include "linalg/multigrid/transfer.h"
#include "linalg/operator.h"

enum {
    ARN_AMG_MAX_LEVELS = 25
};

/* How much of the hierarchy follows a change of the matrix, from the cheapest on. */
typedef enum arn_amg_update {
    ARN_AMG_KEEP,    /* nothing: it goes on solving for the older matrix */
    ARN_AMG_NUMBERS, /* every level's matrix, with the old interpolation */
    ARN_AMG_REBUILD
} arn_amg_update;

typedef struct arn_amg_level {
    arn_backend backend;
    arn_pattern pattern;
    real *entries, *inverse_diagonal; /* end to end in the back end's memory */

    /* To and from the next level. */
    arn_transfer interpolation, restriction;
    int coarse_entries;
} arn_amg_level;

typedef struct arn_amg {
    arn_arena arena; /* owns the hierarchy */
    const arn_backend *backend;
    const arn_pattern *pattern;
    bool precise;
    bool is_transposable; /* as for arn_boomer_create(); set it before the first set-up */
    bool by_nodes;        /* built from a sliced matrix */
    int level_count;
    arn_amg_level levels[ARN_AMG_MAX_LEVELS];
    arn_coarsest coarsest; /* this or the next, or neither if the last level is only smoothed */
    arn_boomer *boomer;
    size_t work_length; /* reals that a cycle needs for each column */
} arn_amg;

void arn_amg_init(arn_context *context, const arn_backend *backend, const arn_pattern *pattern,
                  bool precise, arn_amg *amg);
void arn_amg_release(arn_amg *amg);

/* Whether arn_amg_setup would read the matrix. With one level there is nothing worth keeping. */
static inline bool arn_amg_needs_matrix(const arn_amg *amg, arn_amg_update update)
{
    return update != ARN_AMG_KEEP || amg->level_count <= 1;
}

/* Either sliced in the back end's memory, or `scale` times rows that have the very entries of the
 * pattern's graph. A hierarchy keeps to the form that it was built from. */
typedef struct arn_amg_matrix {
    const double *diagonal, *entries; /* by node, and by AT(slot, lane) */
    const arn_csr *rows;
    double scale;
} arn_amg_matrix;

/* The first set-up is always a rebuild. */
arn_status arn_amg_setup(arn_amg *amg, const arn_amg_matrix *matrix, arn_amg_update update);

/* Frees what only new numbers would need. The next update must be a rebuild. */
void arn_amg_freeze(arn_amg *amg);

/* Which sweeps the finest level gets. The last two are each other's transposes, and suit a cycle
 * that is only one stage of a preconditioner. */
typedef enum arn_amg_sweeps {
    ARN_AMG_SWEEP_TWICE,
    ARN_AMG_SWEEP_BEFORE,
    ARN_AMG_SWEEP_AFTER
} arn_amg_sweeps;

/* One cycle for A x = b, from zero. `work` is as for an arn_preconditioner. */
void arn_amg_cycle(const arn_amg *amg, arn_amg_sweeps sweeps, int width, real *work, const real *b,
                   real *x);

/* The symmetric cycle. Its need for work changes when the hierarchy is rebuilt. */
arn_preconditioner arn_amg_preconditioner(const arn_amg *amg);

#endif
