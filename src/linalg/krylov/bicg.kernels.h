#ifndef ARN_LINALG_KRYLOV_BICG_KERNELS_H
#define ARN_LINALG_KRYLOV_BICG_KERNELS_H

#include "linalg/krylov/scalars.h"

enum {
    BICG_RHO = COMMON_SCALARS,
    BICG_ALPHA,
    BICG_P_FACTORS,                      /* two */
    BICG_R_FACTORS = BICG_P_FACTORS + 2, /* two */
    QMR_TAU = BICG_R_FACTORS + 2,
    QMR_THETA_SQUARED,
    QMR_FACTORS, /* of d, of p, and the new iterate's weight */
    BICG_SCALARS = QMR_FACTORS + 3
};

enum {
    BICG_FIRST_DIRECTION, /* z . shadow r */
    BICG_DIRECTION,       /* the same */
    BICG_LENGTH,          /* q . shadow p */
    QMR_WEIGH,            /* r . r of BiCG */
    BICG_CHECK            /* r . r of the method itself */
};

/* clang-format off */
#define bicg_step_ARGS STEP_ARGS
DECLARE_KERNEL(bicg_step);

#define qmr_smooth_ARGS(VAL, IN, OUT) \
    SPACE_ARGS(VAL) IN(double, factors) IN(double, p) IN(double, r) OUT(double, d) OUT(double, x) \
    OUT(double, s) OUT(double, partials)
DECLARE_KERNEL(qmr_smooth);
/* clang-format on */

#endif
