/* The cells' state, properties and equations. */
#ifndef ARN_RESERVOIR_CELLS_H
#define ARN_RESERVOIR_CELLS_H

#include "linalg/formats/sliced.h"
#include "reservoir/curves.h"
#include "reservoir/mesh.h"
#include "reservoir/properties.h"

/* Vectors have a component for each phase that is present, but the state has those of fluid.h.
 * They lie in the back end's memory. */
typedef struct arn_cells {
    arn_mesh mesh;
    arn_saturation_table *tables[ARN_PHASES]; /* the model's, with a match's changes */
    int present;                              /* the set of phases */
    arn_curve_copies curves;
    double surface_unit[ARN_PHASES]; /* in m3, of the simulator's surface volumes */
    double *state;
    int state_components;
    int by_memory;                 /* as in cell_state */
    double reluctance[ARN_PHASES]; /* of this time step */

    /* At that state. */
    double *values;
    double *kept_slopes;
    double *volume_factor, *partial_volumes;
    double *residual; /* in surface volumes a second */
    arn_sliced jacobian;
} arn_cells;

/* The values for a kernel's FLUID_ARGS, and for those that include them. */
#define ARN_FLUID_VALUES(cells)                                                                   \
    .slices = (cells)->mesh.slices, .phase_set = (cells)->present,                                \
    .segments = (cells)->curves.on_backend.segments,                                              \
    .buckets = (cells)->curves.on_backend.buckets, .effects = (cells)->curves.on_backend.effects, \
    .stretches = (cells)->curves.on_backend.stretches,                                            \
    .thresholds = (cells)->curves.on_backend.thresholds,                                          \
    .oil_reluctance = (cells)->reluctance[ARN_OIL],                                               \
    .gas_reluctance = (cells)->reluctance[ARN_GAS],                                               \
    .pvt_region = (cells)->mesh.on_backend.pvt_region,                                            \
    .saturation_region = (cells)->mesh.on_backend.saturation_region,                              \
    .pore_volume = (cells)->mesh.on_backend.pore_volume
#define ARN_CELLS_VALUES(cells)                                                        \
    ARN_FLUID_VALUES(cells), .state = (cells)->state, .by_memory = (cells)->by_memory, \
                             .values = (cells)->values, .kept_slopes = (cells)->kept_slopes
#define ARN_FACES_VALUES(cells)                                                             \
    ARN_CELLS_VALUES(cells), .slot_start = (cells)->mesh.pattern.slot_start,                \
                             .columns = (cells)->mesh.pattern.columns,                      \
                             .transmissibility = (cells)->mesh.on_backend.transmissibility, \
                             .g_depth = (cells)->mesh.on_backend.g_depth

/* Of `values`. A phase has its place by its number, so oil and gas leave a gap for the water. */
static inline int arn_value_components(int present)
{
    return (ARN_HAS_PHASE(present, ARN_GAS) ? ARN_PHASES : 2) * PHASE_PROPERTIES;
}

/* Sets the curves, and an initial state on the host, from the saturation tables. All ranks call it
 * together. */
arn_status arn_cells_take_tables(arn_arena *arena, arn_cells *cells, double *initial_state);

/* The physics of fluid.h and pvt.h, compiled once for host code. An absent phase has zeros. */
void arn_evaluate_state(const arn_cells *cells, int node, cell_state state,
                        phase_state phases[ARN_PHASES]);
phase_pvt arn_pvt_at(arn_curves curves, int phase, int region, dual pressure, dual solute);
dual arn_saturated_solute(arn_curves curves, int phase, int region, dual pressure);

void arn_partial_volumes(arn_curves curves, int region, dual pressure,
                         const dual solute[ARN_PHASES], dual volumes[ARN_PHASES]);

dual arn_reservoir_volume(arn_curves curves, int region, dual pressure, const dual most[ARN_PHASES],
                          const dual surface[ARN_PHASES]);

#endif
