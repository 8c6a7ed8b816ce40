#ifndef ARN_MATCH_DERIVATIVES_SLOPES_KERNELS_H
#define ARN_MATCH_DERIVATIVES_SLOPES_KERNELS_H

#include "reservoir/system.kernels.h"

/* A cell hands on these outputs, which depend on these inputs. Amounts and unknowns come first, and
 * are numbered as the components of a vector are. */
enum {
    OUTPUT_MEAN = ARN_PHASES, /* its share of each of the field's means */
    OUTPUT_MEMORY = OUTPUT_MEAN + MEANS,
    CELL_OUTPUTS = OUTPUT_MEMORY + MEMORIES
};

enum {
    INPUT_POROSITY = ARN_PHASES, /* its logarithm */
    INPUT_MEMORY,
    CELL_INPUTS = INPUT_MEMORY + MEMORIES
};

/* The place of memory k among those of a set. With MEMORIES for k, it is their number. */
#define MEMORY_PLACE(set, k) \
    (((k) > 0 && ((set)&1)) + ((k) > 1 && ((set)&2)) + ((k) > 2 && ((set)&4)))

/* These need `slices`, and `components` or `present`. */
#define SLOPE_AT(output, input, node) \
    (AT(((output)*CELL_INPUTS + (input)) * (long)slices, 0) + (node))
#define FLUX_AT(slot, component, lane) AT((long)(slot)*components + (component), lane)

/* clang-format off */
/* With `by_memory` it sets only the slopes by that, and otherwise those by no memory. `memories`
 * has a bit for each that the model needs. */
#define find_cell_slopes_ARGS(VAL, IN, OUT) \
    CELLS_ARGS(VAL, IN) MEANS_ARGS(VAL) VAL(double, whole_weight) VAL(int, memories) \
    OUT(double, slopes)
DECLARE_KERNEL(find_cell_slopes);

/* Each face's rates out of its row's cell, at a transmissibility of 1. */
#define find_unit_fluxes_ARGS(VAL, IN, OUT) FACES_ARGS(VAL, IN) OUT(double, unit_flux)
DECLARE_KERNEL(find_unit_fluxes);

/* Adds `factor` times a memory of the next step to the last component of a vector. */
#define add_next_memory_ARGS(VAL, IN, OUT) \
    CELLS_ARGS(VAL, IN) VAL(int, memory) VAL(double, factor) OUT(double, sum)
DECLARE_KERNEL(add_next_memory);
/* clang-format on */

#endif
