#include "linalg/krylov/cg.kernels.h"

KERNEL(cg_step)
{
    EACH_COLUMN {
        if (step == CG_FIRST_DIRECTION || step == CG_DIRECTION) {
            /* beta = z . (r - old r) / old rho, which tolerates noise in the preconditioner */
            const bool runs = break_down_if(scalars, tile, TOTAL(0) == 0);
            SCALAR(CG_P_FACTORS) =
                runs && step == CG_DIRECTION ? -SCALAR(CG_ALPHA) * TOTAL(1) / SCALAR(CG_RHO) : 0;
            SCALAR(CG_P_FACTORS + 1) = runs;
            SCALAR(CG_RHO) = TOTAL(0);
        } else if (step == CG_LENGTH) {
            const bool runs = break_down_if(scalars, tile, TOTAL(0) == 0);
            SCALAR(CG_ALPHA) = runs ? SCALAR(CG_RHO) / TOTAL(0) : 0;
        } else if (IS_RUNNING) {
            end_iteration(scalars, tile, sqrt(TOTAL(0)));
        }
    }
}
