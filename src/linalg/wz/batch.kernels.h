#ifndef ARN_LINALG_WZ_BATCH_KERNELS_H
#define ARN_LINALG_WZ_BATCH_KERNELS_H

#include "backend/launch.h"

/* A lane is a system. Row k of a slice's systems is at AT(slice order + k, lane). */
/* clang-format off */
#define solve_batch_ARGS(VAL, IN, OUT) \
    VAL(int, slices) VAL(int, order) IN(double, a) IN(double, b) IN(double, c) \
    OUT(double, factors) OUT(double, x)
DECLARE_KERNEL(solve_batch);
/* clang-format on */

#endif
