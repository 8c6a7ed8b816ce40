#ifndef ARN_RESERVOIR_AQUIFER_KERNELS_H
#define ARN_RESERVOIR_AQUIFER_KERNELS_H

#include "backend/launch.h"
#include "reservoir/system.kernels.h"

/* Within a time step a cell gains conductance (outside - its water's pressure). */
typedef struct arn_influx {
    long node; /* -1 on another rank */
    double conductance, outside;
    double rate, slope[ARN_PHASES]; /* at the latest assembly, and by the cell's unknowns */
} arn_influx;

/* The items are links. */
/* clang-format off */
#define assemble_influxes_ARGS(VAL, IN, OUT) \
    CELLS_ARGS(VAL, IN) VAL(int, count) OUT(arn_influx, links) OUT(double, residual) \
    OUT(double, diagonal)
DECLARE_KERNEL(assemble_influxes);
/* clang-format on */

#endif
