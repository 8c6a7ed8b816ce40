#ifndef ARN_LINALG_VECTOR_KERNELS_H
#define ARN_LINALG_VECTOR_KERNELS_H

#include "backend/launch.h"

/* clang-format off */
#define SPACE_ARGS(VAL) VAL(int, slices) VAL(int, components)

#define vector_copy_ARGS(VAL, IN, OUT) SPACE_ARGS(VAL) VAL(double, factor) IN(double, x) OUT(double, y)
DECLARE_KERNEL(vector_copy);

#define vector_dots_ARGS(VAL, IN, OUT) \
    SPACE_ARGS(VAL) VAL(int, count) IN(double, basis) IN(double, x) OUT(double, partials)
DECLARE_KERNEL(vector_dots);

#define vector_combine_ARGS(VAL, IN, OUT) \
    SPACE_ARGS(VAL) VAL(int, count) VAL(double, keep) IN(double, factors) IN(double, basis) \
    OUT(double, y) OUT(double, partials)
DECLARE_KERNEL(vector_combine);

#define bicgstab_finish_ARGS(VAL, IN, OUT) \
    SPACE_ARGS(VAL) VAL(double, alpha) VAL(double, omega) IN(double, p_hat) IN(double, s_hat) \
    IN(double, t) IN(double, shadow) OUT(double, x) OUT(double, r) OUT(double, partials)
DECLARE_KERNEL(bicgstab_finish);
/* clang-format on */

#endif
