#ifndef ARN_MATCH_ADJOINT_KERNELS_H
#define ARN_MATCH_ADJOINT_KERNELS_H

#include "reservoir/system.kernels.h"

/* clang-format off */
/* `by_weighted` has the derivatives by the means, over the sum of the cells' weights. `by_next_limit`
 * may be NULL. */
#define seed_cells_ARGS(VAL, IN, OUT) \
    CELLS_ARGS(VAL, IN) VAL(double, per_next_step) IN(double, next_multiplier) IN(double, means) \
    IN(double, by_weighted) IN(double, by_next_limit) OUT(double, by_state)
DECLARE_KERNEL(seed_cells);

#define add_face_gradient_ARGS(VAL, IN, OUT) \
    FACES_ARGS(VAL, IN) IN(double, sensitivity) \
    IN(double, multiplier) OUT(double, gradient)
DECLARE_KERNEL(add_face_gradient);
/* clang-format on */

#endif
