#ifndef ARN_RESERVOIR_STATE_KERNELS_H
#define ARN_RESERVOIR_STATE_KERNELS_H

#include "backend/launch.h"
#include "reservoir/properties.h"

/* clang-format off */
#define MOVE_ARGS(VAL, IN) VAL(int, slices) FLUID_ARGS(VAL, IN) IN(double, table_ends)

#define update_state_ARGS(VAL, IN, OUT) \
    MOVE_ARGS(VAL, IN) VAL(double, relaxation) VAL(double, max_pressure_change) \
    VAL(double, max_saturation_change) IN(double, correction) OUT(double, state)
DECLARE_KERNEL(update_state);

/* In this step Rs may rise by `rs_rise`: everywhere, or only beside free gas. */
#define extrapolate_state_ARGS(VAL, IN, OUT) \
    MOVE_ARGS(VAL, IN) IN(double, latest) IN(double, earlier) IN(double, earliest) \
    VAL(double, pressure_ratio) VAL(double, saturation_ratio) VAL(double, last_ratio) \
    VAL(double, reach) VAL(double, rs_rise) VAL(int, limits_all_rs) OUT(double, state)
DECLARE_KERNEL(extrapolate_state);

#define measure_surprise_ARGS(VAL, IN, OUT) \
    VAL(int, slices) VAL(int, phase_set) IN(double, latest) IN(double, earlier) VAL(double, ratio) \
    IN(double, pore_volume) IN(double, state) OUT(double, partials)
DECLARE_KERNEL(measure_surprise);
/* clang-format on */

#endif
