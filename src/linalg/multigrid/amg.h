/* Classical algebraic multigrid for a scalar matrix that is close to a symmetric M-matrix.
 *
 * A cycle runs in single precision. It is a V with a forward Gauss-Seidel sweep on the way down
 * and a backward one on the way up, and restriction is the transpose of interpolation, so the
 * cycle for A' is the transpose of that for A. */
#ifndef ARN_LINALG_MULTIGRID_AMG_H
#define ARN_LINALG_MULTIGRID_AMG_H

#include "backend/backend.h"
#include "linalg/multigrid/coarsest.h"

enum {
    ARN_AMG_MAX_LEVELS = 25
};

/* How much of the hierarchy follows a change of the matrix, from the cheapest on. */
typedef enum arn_amg_update {
    ARN_AMG_KEEP,    /* nothing: it goes on solving for the older matrix */
    ARN_AMG_NUMBERS, /* every level's matrix, with the old interpolation */
    ARN_AMG_REBUILD
} arn_amg_update;

/* Interpolation or restriction: by rows for set-up, and sliced for the cycle. */
typedef struct arn_transfer {
    arn_csr rows;
    int *slot_start, *columns;
    float *entries;
} arn_transfer;

typedef struct arn_amg_level {
    arn_backend backend;
    arn_pattern pattern;
    int size;       /* in vertices */
    arn_csr matrix; /* the pattern's rows, with values */
    float *entries, *inverse_diagonal;
    float *b, *x, *r;

    /* To and from the next level. */
    arn_transfer interpolation, restriction;
    arn_csr half_product; /* A P */
} arn_amg_level;

typedef struct arn_amg {
    arn_arena arena; /* owns the hierarchy */
    const arn_backend *backend;
    const arn_pattern *pattern;
    int level_count;
    arn_amg_level levels[ARN_AMG_MAX_LEVELS];
    arn_coarsest coarsest; /* of size 0 if the last level is only smoothed */
    double *work;
} arn_amg;

void arn_amg_init(arn_context *context, const arn_backend *backend, const arn_pattern *pattern,
                  arn_amg *amg);
void arn_amg_release(arn_amg *amg);

/* Whether arn_amg_setup would read the matrix. With one level there is nothing worth keeping. */
static inline bool arn_amg_needs_matrix(const arn_amg *amg, arn_amg_update update)
{
    return update != ARN_AMG_KEEP || amg->level_count <= 1;
}

/* `diagonal` is by node and `entries` by AT(slot, lane). The first set-up is always a rebuild. */
arn_status arn_amg_setup(arn_amg *amg, const double *diagonal, const double *entries,
                         arn_amg_update update);

/* Which sweeps the finest level gets. The last two are each other's transposes, and suit a cycle
 * that is only one stage of a preconditioner. */
typedef enum arn_amg_sweeps {
    ARN_AMG_SWEEP_TWICE,
    ARN_AMG_SWEEP_BEFORE,
    ARN_AMG_SWEEP_AFTER
} arn_amg_sweeps;

/* One cycle for A x = b, from zero. */
void arn_amg_cycle(const arn_amg *amg, arn_amg_sweeps sweeps, const float *b, float *x);

#endif
