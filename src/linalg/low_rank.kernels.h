#ifndef ARN_LINALG_LOW_RANK_KERNELS_H
#define ARN_LINALG_LOW_RANK_KERNELS_H

#include "linalg/vector.kernels.h"

/* clang-format off */
#define SPOTS_ARGS(VAL, IN) SPACE_ARGS(VAL) VAL(int, spots) IN(int, nodes)

/* A row is a term. */
#define low_rank_project_ARGS(VAL, IN, OUT) \
    SPOTS_ARGS(VAL, IN) IN(double, right) IN(double, x) OUT(double, factors)
DECLARE_KERNEL(low_rank_project);

/* There is one row. The first chunk's share of the product's sums takes up the change. */
#define low_rank_expand_ARGS(VAL, IN, OUT) \
    SPOTS_ARGS(VAL, IN) VAL(int, terms) IN(double, left) IN(double, factors) VAL(int, with_sums) \
    IN(double, other) OUT(double, y) OUT(double, partials)
DECLARE_KERNEL(low_rank_expand);
/* clang-format on */

#endif
