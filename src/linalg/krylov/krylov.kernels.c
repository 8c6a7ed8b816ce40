#include "linalg/krylov/krylov.kernels.h"

#define PROGRESS 0.999 /* of the best norm, for a restart to count as useful */
#define MOST_FUTILE_RESTARTS 3

INLINE int judge(GLOBAL const double *scalars, arn_tile tile)
{
    if (!isfinite(SCALAR(NORM)))
        return IS_NOT_FINITE;
    if (SCALAR(NORM) <= SCALAR(TARGET))
        return IS_CONVERGED;
    if (SCALAR(FUTILE_RESTARTS) >= MOST_FUTILE_RESTARTS)
        return SCALAR(STATE) == BROKEN ? IS_BREAKDOWN : IS_STAGNATION;
    if (SCALAR(ITERATIONS) >= SCALAR(MAX_ITERATIONS))
        return IS_OUT_OF_ITERATIONS;
    return RUNNING;
}

INLINE void start_from(GLOBAL double *scalars, arn_tile tile, double norm)
{
    SCALAR(NORM) = SCALAR(FIRST_NORM) = SCALAR(BEST_NORM) = norm;
    SCALAR(FUTILE_RESTARTS) = 0;
    SCALAR(STATE) = judge(scalars, tile);
}

INLINE void end_cycle(GLOBAL double *scalars, arn_tile tile, double norm)
{
    SCALAR(NORM) = norm;
    SCALAR(FUTILE_RESTARTS) += 1;
    if (norm < PROGRESS * SCALAR(BEST_NORM)) {
        SCALAR(BEST_NORM) = norm;
        SCALAR(FUTILE_RESTARTS) = 0;
    }
    SCALAR(STATE) = judge(scalars, tile);
}

KERNEL(krylov_step)
{
    EACH_COLUMN {
        if (step == KRYLOV_BEGIN || step == KRYLOV_RESUME) {
            if (step == KRYLOV_BEGIN)
                SCALAR(ITERATIONS) = 0;
            SCALAR(MAX_ITERATIONS) = max_iterations;
            SCALAR(B_NORM) = sqrt(TOTAL(0));
            SCALAR(TARGET) = reduction * SCALAR(B_NORM);
            SCALAR(EASY_TARGET) = easy_reduction * SCALAR(B_NORM);
            start_from(scalars, tile, SCALAR(B_NORM));
        } else if (step == KRYLOV_SCALE_GUESS) {
            /* The smallest residual along the guess, so that a poor guess does no harm. */
            const double best = TOTAL(0) / TOTAL(1), scale = isfinite(best) ? best : 0;
            SCALAR(GUESS_FACTORS) = scale;
            SCALAR(GUESS_FACTORS + 1) = -scale;
            SCALAR(GUESS_FACTORS + 2) = 1;
        } else if (step == KRYLOV_TAKE_GUESS) {
            start_from(scalars, tile, sqrt(TOTAL(0)));
        } else if (SCALAR(STATE) < FIRST_VERDICT) {
            end_cycle(scalars, tile, step == KRYLOV_CONFIRM ? sqrt(TOTAL(0)) : SCALAR(NORM));
        }
    }
}

/* x += alpha p and r -= alpha q, with r . r */
KERNEL(krylov_advance)
{
    vsum square = empty_sum();
    CHUNK_ENTRIES (i) {
        const vdouble residual = load(ENTRY(r, i)) - SHARED(alpha, 0) * load(ENTRY(q, i));
        store(ENTRY(x, i), load(ENTRY(x, i)) + SHARED(alpha, 0) * load(ENTRY(p, i)));
        store(ENTRY(r, i), residual);
        ADD_TO(square, residual * residual);
    }
    PUBLISH(partials, 1, 0, square);
}

KERNEL(richardson_step)
{
    EACH_COLUMN {
        if (step == RICHARDSON_CHECK && IS_RUNNING)
            end_iteration(scalars, tile, sqrt(TOTAL(0)));
        SCALAR(RICHARDSON_ALPHA) = IS_RUNNING;
    }
}
