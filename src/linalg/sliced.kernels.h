#ifndef ARN_LINALG_SLICED_KERNELS_H
#define ARN_LINALG_SLICED_KERNELS_H

#include "backend/launch.h"
#include "linalg/layout.h"

/* clang-format off */
#define MATRIX_ARGS(VAL, IN) PATTERN_ARGS(VAL, IN) IN(double, diagonal) IN(double, blocks)

#define matrix_multiply_ARGS(VAL, IN, OUT) \
    MATRIX_ARGS(VAL, IN) IN(double, x) IN(double, other) OUT(double, y) OUT(double, partials)
DECLARE_KERNEL(matrix_multiply);

#define matrix_transpose_ARGS(VAL, IN, OUT) \
    VAL(int, slices) IN(int, slot_start) IN(int, mirror) IN(double, diagonal) IN(double, blocks) \
    OUT(double, new_diagonal) OUT(double, new_blocks)
DECLARE_KERNEL(matrix_transpose);
/* clang-format on */

#endif
