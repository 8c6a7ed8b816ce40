/* The cells' state, properties and equations, as wells and boundaries see them on the host. */
#ifndef ARN_RESERVOIR_CELLS_H
#define ARN_RESERVOIR_CELLS_H

#include "linalg/formats/sliced.h"
#include "reservoir/curves.h"
#include "reservoir/mesh.h"
#include "reservoir/properties.h"

/* Vectors have a component for each phase that is present, but the state has those of fluid.h. */
typedef struct arn_cells {
    arn_mesh mesh;
    arn_saturation_table *tables[ARN_PHASES]; /* the model's, with a match's changes */
    arn_curves curves;
    double surface_unit[ARN_PHASES]; /* in m3, of the simulator's surface volumes */
    double *state;
    bool by_limit; /* as in cell_state */

    /* At that state. */
    double *values;
    double *volume_factor, *partial_volumes;
    double *residual; /* in surface volumes a second */
    arn_sliced jacobian;
} arn_cells;

/* The values for a kernel's FLUID_ARGS, and for those that include them. */
#define ARN_FLUID_VALUES(cells)                                                                   \
    .slices = (cells)->mesh.slices, .phase_set = (cells)->curves.present,                         \
    .segments = (cells)->curves.segments, .buckets = (cells)->curves.buckets,                     \
    .pvt_region = (cells)->mesh.pvt_region, .saturation_region = (cells)->mesh.saturation_region, \
    .pore_volume = (cells)->mesh.pore_volume
#define ARN_CELLS_VALUES(cells)                                                      \
    ARN_FLUID_VALUES(cells), .state = (cells)->state, .by_limit = (cells)->by_limit, \
                             .values = (cells)->values
#define ARN_FACES_VALUES(cells)                                                                   \
    ARN_CELLS_VALUES(cells),                                                                      \
        .slot_start = (cells)->mesh.pattern.slot_start, .columns = (cells)->mesh.pattern.columns, \
        .transmissibility = (cells)->mesh.transmissibility, .g_depth = (cells)->mesh.g_depth

static inline arn_properties arn_cell_properties(const arn_cells *cells)
{
    const arn_mesh *mesh = &cells->mesh;
    return (arn_properties){
        mesh->slices,      cells->curves, mesh->pvt_region, mesh->saturation_region,
        mesh->pore_volume, cells->state,  cells->values,    cells->by_limit};
}

/* A cell's properties as last evaluated, with their slopes. An absent phase has zeros. */
void arn_cell_phases(const arn_cells *cells, int node, phase_state phases[ARN_PHASES]);

/* The derivative of equation a by unknown b, for a place given as AT(slot, lane) or as a node. */
static inline long arn_block_place(const arn_cells *cells, int place, int a, int b)
{
    const int present = cells->curves.present;
    return PHASE_BLOCK_AT(place / ARN_SLICE, a, b, place % ARN_SLICE);
}

/* The place of a node's entry for a phase in a vector. */
static inline size_t arn_cell_index(const arn_cells *cells, int node, int phase)
{
    return (size_t)ARN_COMPONENT(cells->curves.present, phase) * cells->mesh.nodes + node;
}

static inline double *arn_cell_unknown(const arn_cells *cells, int node, int unknown)
{
    return cells->state + (size_t)unknown * cells->mesh.nodes + node;
}

static inline void arn_cell_add_outflow(arn_cells *cells, int node, int phase, dual rate)
{
    cells->residual[arn_cell_index(cells, node, phase)] += rate.value;
    FOR_PHASES (b, cells->curves.present)
        cells->jacobian.diagonal[arn_block_place(cells, node, phase, b)] += rate.slope[b];
}

/* The physics of fluid.h and pvt.h, compiled once for host code. */
void arn_evaluate_state(const arn_cells *cells, int node, cell_state state,
                        phase_state phases[ARN_PHASES]);
phase_pvt arn_pvt_at(arn_curves curves, int phase, int region, dual pressure, dual solute);
dual arn_saturated_solute(arn_curves curves, int phase, int region, dual pressure);

/* The partial volumes of components at a pressure, where oil and gas hold these solutes. */
void arn_partial_volumes(arn_curves curves, int region, dual pressure,
                         const dual solute[ARN_PHASES], dual volumes[ARN_PHASES]);

/* The reservoir volume of a mixture of surface volumes. Oil and gas hold as much of each other as
 * there is, up to `most`. */
dual arn_reservoir_volume(arn_curves curves, int region, dual pressure, const dual most[ARN_PHASES],
                          const dual surface[ARN_PHASES]);

#endif
