#ifndef ARN_LINALG_FORMATS_ROWS_KERNELS_H
#define ARN_LINALG_FORMATS_ROWS_KERNELS_H

#include "backend/launch.h"
#include "linalg/formats/product.h"
#include "linalg/layout.h"

/* clang-format off */
#define rows_multiply_ARGS(VAL, IN, OUT) \
    VAL(int, slices) IN(int, start) IN(int, columns) IN(double, values) PRODUCT_ARGS(VAL, IN, OUT)
DECLARE_KERNEL(rows_multiply);

/* In triples.kernels.c. The entries are sorted by row, and chunk c has those from start[c] on. */
#define triples_multiply_ARGS(VAL, IN, OUT) \
    VAL(int, slices) IN(int, start) IN(int, rows) IN(int, columns) IN(double, values) \
    VAL(int, adds) PRODUCT_ARGS(VAL, IN, OUT)
DECLARE_KERNEL(triples_multiply);
/* clang-format on */

#endif
