#ifndef ARN_LINALG_PRECOND_JACOBI_KERNELS_H
#define ARN_LINALG_PRECOND_JACOBI_KERNELS_H

#include "linalg/vector.kernels.h"

/* clang-format off */
#define invert_blocks_ARGS(VAL, IN, OUT) VAL(int, slices) OUT(double, blocks)
DECLARE_KERNEL(invert_blocks);

#define jacobi_apply_ARGS(VAL, IN, OUT) \
    SPACE_ARGS(VAL) IN(double, inverses) IN(double, r) OUT(double, z)
DECLARE_KERNEL(jacobi_apply);
/* clang-format on */

#endif
