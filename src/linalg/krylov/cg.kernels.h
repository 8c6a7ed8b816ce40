#ifndef ARN_LINALG_KRYLOV_CG_KERNELS_H
#define ARN_LINALG_KRYLOV_CG_KERNELS_H

#include "linalg/krylov/scalars.h"

enum {
    CG_RHO = COMMON_SCALARS,
    CG_ALPHA,
    CG_P_FACTORS, /* two */
    CG_SCALARS = CG_P_FACTORS + 2
};

enum {
    CG_FIRST_DIRECTION, /* r . z */
    CG_DIRECTION,       /* r . z and q . z */
    CG_LENGTH,          /* q . p */
    CG_CHECK            /* r . r */
};

#define cg_step_ARGS STEP_ARGS
DECLARE_KERNEL(cg_step);

#endif
