#ifndef ARN_MATCH_DERIVATIVES_SLOPES_KERNELS_H
#define ARN_MATCH_DERIVATIVES_SLOPES_KERNELS_H

#include "reservoir/system.kernels.h"

/* A cell hands on these outputs, which depend on these inputs. Amounts and unknowns come first, and
 * are numbered as the components of a vector are. */
enum {
    OUTPUT_MEAN = ARN_PHASES, /* its share of each of the field's means */
    OUTPUT_FELT_RS = OUTPUT_MEAN + MEANS,
    CELL_OUTPUTS
};

enum {
    INPUT_POROSITY = ARN_PHASES, /* its logarithm */
    INPUT_RS_LIMIT,
    CELL_INPUTS
};

/* These need `slices`, and `components` or `present`. */
#define SLOPE_AT(output, input, node) \
    (AT(((output)*CELL_INPUTS + (input)) * (long)slices, 0) + (node))
#define FLUX_AT(slot, component, lane) AT((long)(slot)*components + (component), lane)

/* clang-format off */
/* With `by_limit` it sets only the slopes by INPUT_RS_LIMIT, and otherwise all the others. */
#define find_cell_slopes_ARGS(VAL, IN, OUT) \
    CELLS_ARGS(VAL, IN) MEANS_ARGS(VAL) VAL(double, whole_weight) OUT(double, slopes)
DECLARE_KERNEL(find_cell_slopes);

/* Each face's rates out of its row's cell, at a transmissibility of 1. */
#define find_unit_fluxes_ARGS(VAL, IN, OUT) FACES_ARGS(VAL, IN) OUT(double, unit_flux)
DECLARE_KERNEL(find_unit_fluxes);

/* Adds `factor` times each cell's felt Rs to the gas's component of a vector. */
#define add_felt_rs_ARGS(VAL, IN, OUT) CELLS_ARGS(VAL, IN) VAL(double, factor) OUT(double, sum)
DECLARE_KERNEL(add_felt_rs);
/* clang-format on */

#endif
