#ifndef ARN_RESERVOIR_REGIONS_KERNELS_H
#define ARN_RESERVOIR_REGIONS_KERNELS_H

#include "backend/launch.h"
#include "reservoir/system.kernels.h"

enum {
    REGION_PORE_VOLUME,
    REGION_WEIGHT, /* as for the field's means */
    REGION_WEIGHTED_PRESSURE,
    REGION_AMOUNT,                                    /* by phase */
    REGION_IN_OWN_PHASE = REGION_AMOUNT + ARN_PHASES, /* the same */
    REGION_SUMS = REGION_IN_OWN_PHASE + ARN_PHASES
};

/* clang-format off */
/* A row is a batch, of the nodes from nodes[start[row]] up to nodes[start[row + 1]]. */
#define sum_batches_ARGS(VAL, IN, OUT) \
    CELLS_ARGS(VAL, IN) IN(int, start) IN(int, nodes) OUT(double, partials)
DECLARE_KERNEL(sum_batches);

/* A row is a region, of the batches from start[row] up to start[row + 1]. */
#define sum_regions_ARGS(VAL, IN, OUT) IN(int, start) IN(double, partials) OUT(double, totals)
DECLARE_KERNEL(sum_regions);
/* clang-format on */

#endif
