#ifndef ARN_MATCH_ADJOINT_KERNELS_H
#define ARN_MATCH_ADJOINT_KERNELS_H

#include "reservoir/system.kernels.h"

/* clang-format off */
#define seed_cells_ARGS(VAL, IN, OUT) \
    CELLS_ARGS(VAL, IN) VAL(double, per_next_step) IN(double, next_multiplier) \
    VAL(double, mean_pressure) VAL(double, by_weighted_pressure) OUT(double, by_state)
DECLARE_KERNEL(seed_cells);

#define add_face_gradient_ARGS(VAL, IN, OUT) \
    FACES_ARGS(VAL, IN) IN(double, resistance) IN(double, permeability_multiplier) \
    IN(double, multiplier) OUT(double, gradient)
DECLARE_KERNEL(add_face_gradient);
/* clang-format on */

#endif
