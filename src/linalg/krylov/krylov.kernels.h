#ifndef ARN_LINALG_KRYLOV_KRYLOV_KERNELS_H
#define ARN_LINALG_KRYLOV_KRYLOV_KERNELS_H

#include "linalg/krylov/scalars.h"

/* The steps of krylov_step, with the sums that each one reads. */
enum {
    KRYLOV_BEGIN,       /* b . b */
    KRYLOV_RESUME,      /* the same */
    KRYLOV_SCALE_GUESS, /* A x . b and A x . A x */
    KRYLOV_TAKE_GUESS,  /* r . r */
    KRYLOV_CONFIRM,     /* r . r, after a cycle */
    KRYLOV_TRUST        /* none, after a cycle */
};

enum {
    RICHARDSON_ALPHA = COMMON_SCALARS,
    RICHARDSON_SCALARS
};

enum {
    RICHARDSON_START,
    RICHARDSON_CHECK /* r . r */
};

/* clang-format off */
#define richardson_step_ARGS STEP_ARGS
DECLARE_KERNEL(richardson_step);

#define krylov_step_ARGS(VAL, IN, OUT) \
    STEP_ARGS(VAL, IN, OUT) VAL(double, reduction) VAL(double, easy_reduction) VAL(int, max_iterations)
DECLARE_KERNEL(krylov_step);

#define krylov_advance_ARGS(VAL, IN, OUT) \
    SPACE_ARGS(VAL) IN(double, alpha) IN(double, p) IN(double, q) OUT(double, x) OUT(double, r) \
    OUT(double, partials)
DECLARE_KERNEL(krylov_advance);
/* clang-format on */

#endif
