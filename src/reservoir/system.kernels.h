#ifndef ARN_RESERVOIR_SYSTEM_KERNELS_H
#define ARN_RESERVOIR_SYSTEM_KERNELS_H

#include "backend/launch.h"
#include "reservoir/properties.h"

/* The reductions of measure_residual: a sum for each phase, then this maximum. */
#define RESIDUAL_LARGEST ARN_PHASES
#define RESIDUAL_MEASURES (ARN_PHASES + 1)

/* The reductions of sum_field: an amount for each phase, then these. */
enum {
    FIELD_PORE_VOLUME = ARN_PHASES,
    FIELD_WEIGHT,
    FIELD_WEIGHTED_PRESSURE,
    FIELD_SUMS
};

/* clang-format off */
#define evaluate_cells_ARGS(VAL, IN, OUT) \
    VAL(int, slices) STATE_ARGS(IN) OUT(double, values) OUT(double, volume_factor)
DECLARE_KERNEL(evaluate_cells);

#define FACES_ARGS(VAL, IN) \
    PATTERN_ARGS(VAL, IN) STATE_ARGS(IN) IN(double, values) IN(double, transmissibility) \
    IN(double, g_depth)

#define assemble_cells_ARGS(VAL, IN, OUT) \
    FACES_ARGS(VAL, IN) IN(int, mirror) IN(double, old_amount) VAL(double, per_step) \
    VAL(int, with_slopes) OUT(double, residual) OUT(double, diagonal) OUT(double, blocks)
DECLARE_KERNEL(assemble_cells);

#define CELLS_ARGS(VAL, IN) \
    VAL(int, slices) STATE_ARGS(IN) IN(double, values) IN(double, volume_factor)
#define VOLUMES_ARGS(VAL, IN) VAL(int, slices) IN(double, pore_volume) IN(double, volume_factor)

#define soften_rigid_cells_ARGS(VAL, IN, OUT) \
    VAL(int, slices) STATE_ARGS(IN) IN(double, values) VAL(double, softness) \
    VAL(double, lift) OUT(double, diagonal)
DECLARE_KERNEL(soften_rigid_cells);

#define restrain_saturations_ARGS(VAL, IN, OUT) \
    VOLUMES_ARGS(VAL, IN) IN(double, residual) VAL(double, max_change) OUT(double, diagonal)
DECLARE_KERNEL(restrain_saturations);

#define measure_residual_ARGS(VAL, IN, OUT) \
    VOLUMES_ARGS(VAL, IN) VAL(double, least_volume) IN(double, residual) OUT(double, partials)
DECLARE_KERNEL(measure_residual);

#define sum_field_ARGS(VAL, IN, OUT) \
    CELLS_ARGS(VAL, IN) OUT(double, amount) OUT(double, partials)
DECLARE_KERNEL(sum_field);
/* clang-format on */

#endif
