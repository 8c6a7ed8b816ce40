#include "linalg/krylov/bicg.kernels.h"

/* theta = |r| / tau, c^2 = 1 / (1 + theta^2), and then tau becomes tau theta c. */
INLINE void weigh_iterate(GLOBAL double *scalars, arn_tile tile, double norm)
{
    const double theta = IS_RUNNING ? norm / SCALAR(QMR_TAU) : 0;
    const double weight = IS_RUNNING ? 1 / (1 + theta * theta) : 0;
    SCALAR(QMR_FACTORS) = weight * SCALAR(QMR_THETA_SQUARED);
    SCALAR(QMR_FACTORS + 1) = weight * SCALAR(BICG_ALPHA);
    SCALAR(QMR_FACTORS + 2) = weight;
    SCALAR(QMR_THETA_SQUARED) = theta * theta;
    SCALAR(QMR_TAU) *= theta * sqrt(weight);
}

KERNEL(bicg_step)
{
    EACH_COLUMN {
        if (step == BICG_FIRST_DIRECTION) {
            SCALAR(QMR_TAU) = SCALAR(NORM);
            SCALAR(QMR_THETA_SQUARED) = 0;
        }
        if (step == BICG_FIRST_DIRECTION || step == BICG_DIRECTION) {
            const bool runs = break_down_if(scalars, tile, TOTAL(0) == 0);
            SCALAR(BICG_P_FACTORS) =
                runs && step == BICG_DIRECTION ? TOTAL(0) / SCALAR(BICG_RHO) : 0;
            SCALAR(BICG_P_FACTORS + 1) = runs;
            SCALAR(BICG_RHO) = TOTAL(0);
        } else if (step == BICG_LENGTH) {
            const bool runs = break_down_if(scalars, tile, TOTAL(0) == 0);
            SCALAR(BICG_ALPHA) = runs ? SCALAR(BICG_RHO) / TOTAL(0) : 0;
            SCALAR(BICG_R_FACTORS) = 1;
            SCALAR(BICG_R_FACTORS + 1) = -SCALAR(BICG_ALPHA);
        } else if (step == QMR_WEIGH) {
            weigh_iterate(scalars, tile, sqrt(TOTAL(0)));
        } else if (IS_RUNNING) {
            end_iteration(scalars, tile, sqrt(TOTAL(0)));
        }
    }
}

/* x moves by d, the share c^2 of the way to BiCG's iterate, and its residual s likewise to r. With
 * s . s */
KERNEL(qmr_smooth)
{
    vsum square = empty_sum();
    CHUNK_ENTRIES (i) {
        const vdouble keep = SHARED(factors, 0), before = load(ENTRY(s, i));
        const vdouble move = choose(keep == 0, splat(0), keep * load(ENTRY(d, i))) +
                             SHARED(factors, 1) * load(ENTRY(p, i));
        const vdouble residual = before + SHARED(factors, 2) * (load(ENTRY(r, i)) - before);
        store(ENTRY(d, i), move);
        store(ENTRY(x, i), load(ENTRY(x, i)) + move);
        store(ENTRY(s, i), residual);
        ADD_TO(square, residual * residual);
    }
    PUBLISH(partials, 1, 0, square);
}
