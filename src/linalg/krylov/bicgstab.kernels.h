#ifndef ARN_LINALG_KRYLOV_BICGSTAB_KERNELS_H
#define ARN_LINALG_KRYLOV_BICGSTAB_KERNELS_H

#include "linalg/krylov/scalars.h"

enum {
    BICGSTAB_RHO = COMMON_SCALARS,
    BICGSTAB_SHADOW_NORM,
    BICGSTAB_X_FACTORS, /* 1, alpha and omega */
    BICGSTAB_ALPHA,
    BICGSTAB_OMEGA,
    BICGSTAB_S_FACTORS,                          /* two */
    BICGSTAB_P_FACTORS = BICGSTAB_S_FACTORS + 2, /* three */
    BICGSTAB_SCALARS = BICGSTAB_P_FACTORS + 3
};

enum {
    BICGSTAB_START,
    BICGSTAB_LENGTH,    /* v . shadow and v . v */
    BICGSTAB_HALF_WAY,  /* s . s */
    BICGSTAB_STABILISE, /* t . s and t . t */
    BICGSTAB_DIRECTION  /* r . r and r . shadow */
};

/* clang-format off */
#define bicgstab_step_ARGS STEP_ARGS
DECLARE_KERNEL(bicgstab_step);

#define bicgstab_finish_ARGS(VAL, IN, OUT) \
    SPACE_ARGS(VAL) IN(double, scalars) IN(double, p_hat) IN(double, s_hat) IN(double, t) \
    IN(double, shadow) OUT(double, x) OUT(double, r) OUT(double, partials)
DECLARE_KERNEL(bicgstab_finish);
/* clang-format on */

#endif
