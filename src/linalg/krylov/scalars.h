/* A solve's scalars are a tile in the back end's memory: each column has its own, and small kernels
 * do the arithmetic on them. A column that has stopped gets factors that leave its x alone. */
#ifndef ARN_LINALG_KRYLOV_SCALARS_H
#define ARN_LINALG_KRYLOV_SCALARS_H

#include "backend/launch.h"
#include "linalg/vector.kernels.h"

enum {
    STATE,
    ITERATIONS,
    NORM, /* of the residual */
    B_NORM,
    FIRST_NORM,
    TARGET,
    WATCHED_SCALARS, /* the host sees those above */

    MAX_ITERATIONS = WATCHED_SCALARS,
    EASY_TARGET, /* for a long solve */
    BEST_NORM,   /* at a restart */
    FUTILE_RESTARTS,
    GUESS_FACTORS,                     /* three: the scale, its negative, and 1 */
    COMMON_SCALARS = GUESS_FACTORS + 3 /* a method's own follow */
};

enum {
    RUNNING,
    WAITING, /* for the end of the cycle */
    BROKEN,  /* waiting, after a breakdown */
    FIRST_VERDICT,
    IS_CONVERGED = FIRST_VERDICT, /* in the order of arn_outcome */
    IS_OUT_OF_ITERATIONS,
    IS_BREAKDOWN,
    IS_STAGNATION,
    IS_NOT_FINITE
};

#define LONG_SOLVE 5 /* iterations */

/* A kernel on scalars has one row. `step` says where the method stands. */
#define STEP_ARGS(VAL, IN, OUT) VAL(int, step) IN(double, totals) OUT(double, scalars)

#ifdef ARN_VARIANT

#include "backend/kernel.h"

#ifndef ARN_ON_DEVICE
#include <math.h>
#endif

/* Inside EACH_COLUMN. */
#define SCALAR(k) (*ENTRY(scalars, k))
#define TOTAL(k) (*ENTRY(totals, k))
#define IS_RUNNING (SCALAR(STATE) == RUNNING)

/* A recurrence that has gained more than 16 digits in one cycle says nothing of the true residual,
 * and would run on until it underflows. */
INLINE void end_iteration(GLOBAL double *scalars, arn_tile tile, double norm)
{
    SCALAR(NORM) = norm;
    SCALAR(ITERATIONS) += 1;
    if (SCALAR(ITERATIONS) >= LONG_SOLVE && SCALAR(EASY_TARGET) > SCALAR(TARGET))
        SCALAR(TARGET) = SCALAR(EASY_TARGET);
    const bool is_small = norm <= SCALAR(TARGET) || norm <= 1e-16 * SCALAR(BEST_NORM);
    if (!isfinite(norm) || is_small || SCALAR(ITERATIONS) >= SCALAR(MAX_ITERATIONS))
        SCALAR(STATE) = WAITING;
}

/* Returns whether the column is still running. */
INLINE bool break_down_if(GLOBAL double *scalars, arn_tile tile, bool is_broken)
{
    if (IS_RUNNING && is_broken)
        SCALAR(STATE) = BROKEN;
    return IS_RUNNING;
}

#endif

#endif
