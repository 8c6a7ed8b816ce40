#ifndef ARN_LINALG_FORMATS_SLICED_KERNELS_H
#define ARN_LINALG_FORMATS_SLICED_KERNELS_H

#include "backend/launch.h"
#include "linalg/formats/product.h"
#include "linalg/layout.h"

/* clang-format off */
#define MATRIX_ARGS(VAL, IN) PATTERN_ARGS(VAL, IN) IN(double, diagonal) IN(double, blocks)

#define sliced_multiply_ARGS(VAL, IN, OUT) \
    MATRIX_ARGS(VAL, IN) VAL(int, first_chunk) PRODUCT_ARGS(VAL, IN, OUT)
DECLARE_KERNEL(sliced_multiply);

/* Here a slot is a piece of a diagonal, and `columns` has only the column of its first lane. */
#define diagonal_multiply_ARGS sliced_multiply_ARGS
DECLARE_KERNEL(diagonal_multiply);

/* In transpose.kernels.c. */
#define sliced_transpose_ARGS(VAL, IN, OUT) \
    VAL(int, slices) IN(int, slot_start) IN(int, mirror) IN(double, diagonal) IN(double, blocks) \
    OUT(double, new_diagonal) OUT(double, new_blocks)
DECLARE_KERNEL(sliced_transpose);
/* clang-format on */

#endif
