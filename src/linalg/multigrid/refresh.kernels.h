#ifndef ARN_LINALG_MULTIGRID_REFRESH_KERNELS_H
#define ARN_LINALG_MULTIGRID_REFRESH_KERNELS_H

#include "backend/launch.h"
#include "linalg/layout.h"

/* clang-format off */
#define amg_take_numbers_ARGS(VAL, IN, OUT) \
    PATTERN_ARGS(VAL, IN) IN(double, diagonal) IN(double, entries) OUT(real, narrowed) \
    OUT(real, inverse_diagonal)
DECLARE_KERNEL(amg_take_numbers);

/* Adds R A P to a matrix whose pattern has room for it. */
#define amg_galerkin_ARGS(VAL, IN, OUT) \
    PATTERN_ARGS(VAL, IN) IN(int, r_start) IN(int, r_columns) IN(real, r_entries) \
    IN(int, a_start) IN(int, a_columns) IN(double, a_diagonal) IN(double, a_entries) \
    IN(int, p_start) IN(int, p_columns) IN(real, p_entries) OUT(double, diagonal) \
    OUT(double, entries)
DECLARE_KERNEL(amg_galerkin);
/* clang-format on */

#endif
