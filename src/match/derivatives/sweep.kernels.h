#ifndef ARN_MATCH_DERIVATIVES_SWEEP_KERNELS_H
#define ARN_MATCH_DERIVATIVES_SWEEP_KERNELS_H

#include "match/derivatives/slopes.kernels.h"

/* Each kernel that pulls is the transpose of the one that pushes. The tiles hold small changes of
 * what they name, or on the way back the derivatives by that. */

/* clang-format off */
#define SLOPES_ARGS(VAL, IN) VAL(int, slices) VAL(int, components) IN(double, slopes)

#define FLUXES_ARGS(VAL, IN) \
    SLOPES_ARGS(VAL, IN) IN(int, slot_start) IN(double, unit_flux) VAL(double, per_step)

#define push_equations_ARGS(VAL, IN, OUT) \
    FLUXES_ARGS(VAL, IN) IN(double, amount) IN(double, porosity) IN(double, transmissibility) \
    OUT(double, right_side)
DECLARE_KERNEL(push_equations);

/* It sets the amounts, and adds to the others. */
#define pull_equations_ARGS(VAL, IN, OUT) \
    FLUXES_ARGS(VAL, IN) IN(double, right_side) OUT(double, amount) OUT(double, porosity) \
    OUT(double, transmissibility)
DECLARE_KERNEL(pull_equations);

/* `memory` has a vector for each of `memories`, end to end, of which the last component counts. They
 * go in as this step's and come out as the next one's. */
#define OUTPUTS_ARGS(VAL, IN) SLOPES_ARGS(VAL, IN) VAL(int, mean_count) VAL(int, memories)

#define push_outputs_ARGS(VAL, IN, OUT) \
    OUTPUTS_ARGS(VAL, IN) IN(double, unknown) IN(double, porosity) OUT(double, amount) \
    OUT(double, memory) OUT(double, partials)
DECLARE_KERNEL(push_outputs);

#define pull_outputs_ARGS(VAL, IN, OUT) \
    OUTPUTS_ARGS(VAL, IN) IN(double, amount) IN(double, means) OUT(double, unknown) \
    OUT(double, porosity) OUT(double, memory)
DECLARE_KERNEL(pull_outputs);

/* `slopes` has `count` single vectors end to end, and `changes` an entry for each. */
#define TABLES_ARGS(VAL, IN) SLOPES_ARGS(VAL, IN) VAL(int, count)

#define push_tables_ARGS(VAL, IN, OUT) TABLES_ARGS(VAL, IN) IN(double, changes) OUT(double, y)
DECLARE_KERNEL(push_tables);

#define pull_tables_ARGS(VAL, IN, OUT) TABLES_ARGS(VAL, IN) IN(double, y) OUT(double, partials)
DECLARE_KERNEL(pull_tables);
/* clang-format on */

#endif
