#ifndef ARN_LINALG_PRECOND_ILU_KERNELS_H
#define ARN_LINALG_PRECOND_ILU_KERNELS_H

#include "backend/launch.h"
#include "linalg/layout.h"

/* A row of these kernels is one of `parts`. */

/* clang-format off */
#define ilu_factor_ARGS(VAL, IN, OUT) \
    IN(int, parts) IN(int, slot_start) IN(int, mirror) IN(double, diagonal) IN(double, blocks) \
    OUT(float, factors) OUT(float, inverse_pivots) OUT(float, first_columns)
DECLARE_KERNEL(ilu_factor);

#define ilu_forward_ARGS(VAL, IN, OUT) \
    PATTERN_ARGS(VAL, IN) IN(int, parts) IN(float, factors) IN(float, inverse_pivots) \
    IN(float, first_columns) IN(double, r) VAL(int, has_guess) IN(float, guess) OUT(float, y)
DECLARE_KERNEL(ilu_forward);

#define ilu_backward_ARGS(VAL, IN, OUT) \
    PATTERN_ARGS(VAL, IN) IN(int, parts) IN(float, factors) VAL(int, has_guess) IN(float, guess) \
    OUT(float, y) OUT(double, z)
DECLARE_KERNEL(ilu_backward);
/* clang-format on */

#endif
