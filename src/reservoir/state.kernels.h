#ifndef ARN_RESERVOIR_STATE_KERNELS_H
#define ARN_RESERVOIR_STATE_KERNELS_H

#include "backend/launch.h"
#include "reservoir/dual.h"

/* clang-format off */
#define update_state_ARGS(VAL, IN, OUT) \
    VAL(int, slices) VAL(double, relaxation) VAL(double, max_pressure_change) \
    VAL(double, max_saturation_change) IN(double, table_ends) IN(double, correction) \
    OUT(double, state)
DECLARE_KERNEL(update_state);

#define HISTORY_ARGS(VAL, IN) VAL(int, slices) IN(double, latest) IN(double, earlier)

#define extrapolate_state_ARGS(VAL, IN, OUT) \
    HISTORY_ARGS(VAL, IN) IN(double, earliest) VAL(double, pressure_ratio) \
    VAL(double, saturation_ratio) VAL(double, last_ratio) VAL(double, reach) \
    IN(double, table_ends) OUT(double, state)
DECLARE_KERNEL(extrapolate_state);

#define measure_surprise_ARGS(VAL, IN, OUT) \
    HISTORY_ARGS(VAL, IN) VAL(double, ratio) IN(double, pore_volume) IN(double, state) \
    OUT(double, partials)
DECLARE_KERNEL(measure_surprise);
/* clang-format on */

#endif
