/* The cells' state, properties and equations, as wells and boundaries see them on the host. */
#ifndef ARN_RESERVOIR_CELLS_H
#define ARN_RESERVOIR_CELLS_H

#include "linalg/formats/sliced.h"
#include "reservoir/mesh.h"
#include "reservoir/properties.h"

/* Vectors have a component for each unknown, or for each phase's equation. */
typedef struct arn_cells {
    arn_mesh mesh;
    arn_curves curves;
    double *state;
    double *values;        /* of the properties at `state` */
    double *volume_factor; /* B at `state` */
    double *residual;      /* in surface volumes a second */
    arn_sliced jacobian;
} arn_cells;

/* A cell's properties as last evaluated, with their slopes. */
static inline void arn_cell_phases(const arn_cells *cells, int node, phase_state phases[ARN_PHASES])
{
    const arn_mesh *mesh = &cells->mesh;
    const arn_properties stored = {
        mesh->slices,      cells->curves, mesh->pvt_region, mesh->saturation_region,
        mesh->pore_volume, cells->state,  cells->values};
    load_cell(stored, node, true, phases);
}

/* BLOCK_AT of element (a, b), for a place that is given as AT(slot, lane) or as a node. */
static inline long arn_block_place(int place, int a, int b)
{
    return arn_place_in_block(ARN_BLOCK, place, a, b);
}

/* The place of one of a node's components in a vector. */
static inline size_t arn_cell_index(const arn_cells *cells, int node, int component)
{
    return (size_t)component * cells->mesh.nodes + node;
}

static inline void arn_cell_add_outflow(arn_cells *cells, int node, int phase, dual rate)
{
    cells->residual[arn_cell_index(cells, node, phase)] += rate.value;
    FOR_BLOCK (b)
        cells->jacobian.diagonal[arn_block_place(node, phase, b)] += rate.slope[b];
}

#endif
