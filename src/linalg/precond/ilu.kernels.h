/* M = (D + L)(I + G), with L below the diagonal and G above. `factors` holds the two in the places
 * of A's blocks. */
#ifndef ARN_LINALG_PRECOND_ILU_KERNELS_H
#define ARN_LINALG_PRECOND_ILU_KERNELS_H

#include "backend/launch.h"
#include "linalg/layout.h"

/* clang-format off */
/* In factor.kernels.c. To follow triangles it needs the pattern's rows, with each entry's place and
 * its column's rank in the sweep. */
#define ilu_factor_ARGS(VAL, IN, OUT) \
    PART_ARGS(IN) IN(int, slot_start) IN(int, columns) IN(int, mirror) \
    IN(int, row_start) IN(int, upper_start) IN(int, places) IN(int, ranks) \
    IN(double, diagonal) IN(double, blocks) VAL(int, follows_triangles) \
    OUT(real, factors) OUT(real, inverse_pivots) OUT(real, first_columns)
DECLARE_KERNEL(ilu_factor);

#define ilu_forward_ARGS(VAL, IN, OUT) \
    PATTERN_ARGS(VAL, IN) PART_ARGS(IN) IN(real, factors) IN(real, inverse_pivots) \
    IN(real, first_columns) IN(double, r) VAL(int, has_guess) IN(real, guess) OUT(double, y)
DECLARE_KERNEL(ilu_forward);

#define ilu_backward_ARGS(VAL, IN, OUT) \
    PATTERN_ARGS(VAL, IN) PART_ARGS(IN) IN(real, factors) VAL(int, has_guess) IN(real, guess) \
    OUT(double, y) OUT(double, z)
DECLARE_KERNEL(ilu_backward);
/* clang-format on */

#endif
