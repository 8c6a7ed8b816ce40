/* W' adds up a node's equations with its weights, and E picks out its first unknown. */
#ifndef ARN_LINALG_PRECOND_CPR_KERNELS_H
#define ARN_LINALG_PRECOND_CPR_KERNELS_H

#include "linalg/formats/sliced.kernels.h"

/* clang-format off */
/* These two are in pressure.kernels.c. */
#define cpr_find_weights_ARGS(VAL, IN, OUT) VAL(int, slices) IN(double, diagonal) OUT(double, weights)
DECLARE_KERNEL(cpr_find_weights);

#define cpr_pressure_matrix_ARGS(VAL, IN, OUT) \
    MATRIX_ARGS(VAL, IN) VAL(int, transposed) IN(double, weights) \
    OUT(double, pressure_diagonal) OUT(double, pressure_entries)
DECLARE_KERNEL(cpr_pressure_matrix);

#define cpr_restrict_ARGS(VAL, IN, OUT) \
    VAL(int, slices) IN(double, weights) IN(double, r) OUT(real, pressure_r)
DECLARE_KERNEL(cpr_restrict);

#define cpr_restrict_transposed_ARGS(VAL, IN, OUT) \
    MATRIX_ARGS(VAL, IN) IN(double, r) IN(double, z) OUT(real, pressure_r)
DECLARE_KERNEL(cpr_restrict_transposed);

#define cpr_prolong_transposed_ARGS(VAL, IN, OUT) \
    VAL(int, slices) IN(double, weights) IN(real, pressure_x) OUT(double, z)
DECLARE_KERNEL(cpr_prolong_transposed);
/* clang-format on */

#endif
