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
    FIELD_WEIGHTED, /* one for each of the means */
    FIELD_SUMS = FIELD_WEIGHTED + MEANS
};

/* clang-format off */
/* Without gas, `partial_volumes` is not written: they are the volume factors. */
#define evaluate_cells_ARGS(VAL, IN, OUT) \
    VAL(int, first_chunk) VAL(int, slices) STATE_ARGS(VAL, IN) OUT(double, values) \
    OUT(double, kept_slopes) OUT(double, volume_factor) OUT(double, partial_volumes)
DECLARE_KERNEL(evaluate_cells);

#define MEANS_ARGS(VAL) VAL(double, mean_pressure) VAL(double, mean_rs) VAL(double, mean_rv)
#define ARN_MEANS_VALUES(mean) \
    .mean_pressure = (mean)[MEAN_PRESSURE], .mean_rs = (mean)[MEAN_RS], .mean_rv = (mean)[MEAN_RV]

#define CELLS_ARGS(VAL, IN) \
    VAL(int, slices) STATE_ARGS(VAL, IN) IN(double, values) IN(double, kept_slopes)

#define FACES_ARGS(VAL, IN) \
    CELLS_ARGS(VAL, IN) IN(int, slot_start) IN(int, columns) IN(double, transmissibility) \
    IN(double, g_depth)

#define assemble_cells_ARGS(VAL, IN, OUT) \
    FACES_ARGS(VAL, IN) IN(int, mirror) IN(double, old_amount) VAL(double, per_step) \
    VAL(int, with_slopes) OUT(double, residual) OUT(double, diagonal) OUT(double, blocks)
DECLARE_KERNEL(assemble_cells);

#define measure_residual_ARGS(VAL, IN, OUT) \
    CELLS_ARGS(VAL, IN) IN(double, volume_factor) VAL(double, least_volume) IN(double, residual) \
    OUT(double, partials)
DECLARE_KERNEL(measure_residual);

#define sum_field_ARGS(VAL, IN, OUT) CELLS_ARGS(VAL, IN) OUT(double, amount) OUT(double, partials)
DECLARE_KERNEL(sum_field);

/* In damping.kernels.c. */
#define soften_rigid_cells_ARGS(VAL, IN, OUT) \
    CELLS_ARGS(VAL, IN) VAL(double, softness) VAL(double, lift) OUT(double, diagonal)
DECLARE_KERNEL(soften_rigid_cells);

#define restrain_saturations_ARGS(VAL, IN, OUT) \
    CELLS_ARGS(VAL, IN) IN(double, volume_factor) IN(double, partial_volumes) IN(double, residual) \
    VAL(double, max_change) OUT(double, diagonal)
DECLARE_KERNEL(restrain_saturations);
/* clang-format on */

#endif
