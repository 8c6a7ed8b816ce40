#include "linalg/krylov/bicgstab.kernels.h"

/* Whether a vector's product with the shadow residual is lost in rounding. */
INLINE bool vanishes(GLOBAL const double *scalars, arn_tile tile, double product, double square)
{
    return isfinite(square) && fabs(product) <= 1e-16 * sqrt(square) * SCALAR(BICGSTAB_SHADOW_NORM);
}

/* p = r + beta (p - omega v) */
INLINE void choose_direction(GLOBAL double *scalars, arn_tile tile, double square, double rho)
{
    const double omega = SCALAR(BICGSTAB_OMEGA);
    if (IS_RUNNING)
        end_iteration(scalars, tile, sqrt(square));
    const bool runs =
        break_down_if(scalars, tile, omega == 0 || vanishes(scalars, tile, rho, square));
    const double beta = runs ? (rho / SCALAR(BICGSTAB_RHO)) * (SCALAR(BICGSTAB_ALPHA) / omega) : 0;
    SCALAR(BICGSTAB_RHO) = rho;
    SCALAR(BICGSTAB_P_FACTORS) = beta;
    SCALAR(BICGSTAB_P_FACTORS + 1) = 1;
    SCALAR(BICGSTAB_P_FACTORS + 2) = -beta * omega;
}

KERNEL(bicgstab_step)
{
    EACH_COLUMN {
        if (step == BICGSTAB_START) {
            SCALAR(BICGSTAB_SHADOW_NORM) = SCALAR(NORM);
            SCALAR(BICGSTAB_RHO) = SCALAR(NORM) * SCALAR(NORM);
            SCALAR(BICGSTAB_X_FACTORS) = SCALAR(BICGSTAB_S_FACTORS) = 1;
        } else if (step == BICGSTAB_LENGTH) {
            const bool runs =
                break_down_if(scalars, tile, vanishes(scalars, tile, TOTAL(0), TOTAL(1)));
            SCALAR(BICGSTAB_ALPHA) = runs ? SCALAR(BICGSTAB_RHO) / TOTAL(0) : 0;
            SCALAR(BICGSTAB_S_FACTORS + 1) = -SCALAR(BICGSTAB_ALPHA);
        } else if (step == BICGSTAB_HALF_WAY) {
            if (IS_RUNNING)
                end_iteration(scalars, tile, sqrt(TOTAL(0)));
        } else if (step == BICGSTAB_STABILISE) {
            SCALAR(BICGSTAB_OMEGA) = IS_RUNNING && TOTAL(1) != 0 ? TOTAL(0) / TOTAL(1) : 0;
        } else {
            choose_direction(scalars, tile, TOTAL(0), TOTAL(1));
        }
    }
}

/* x += alpha p^ + omega s^ and r -= omega t, with r . r and r . shadow */
KERNEL(bicgstab_finish)
{
    vsum square = empty_sum(), overlap = empty_sum();
    CHUNK_ENTRIES (i) {
        const vdouble alpha = SHARED(scalars, BICGSTAB_ALPHA),
                      omega = SHARED(scalars, BICGSTAB_OMEGA);
        const vdouble residual = load(ENTRY(r, i)) - omega * load(ENTRY(t, i));
        store(ENTRY(x, i),
              load(ENTRY(x, i)) + alpha * load(ENTRY(p_hat, i)) + omega * load(ENTRY(s_hat, i)));
        store(ENTRY(r, i), residual);
        ADD_TO(square, residual * residual);
        ADD_TO(overlap, residual * load(ENTRY(shadow, i)));
    }
    PUBLISH(partials, 2, 0, square);
    PUBLISH(partials, 2, 1, overlap);
}
