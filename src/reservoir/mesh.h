/* Cells, wells and their connections, as the nodes and entries of the Jacobian's pattern. */
#ifndef ARN_RESERVOIR_MESH_H
#define ARN_RESERVOIR_MESH_H

#include "core/phases.h"
#include "deck/model.h"
#include "linalg/pattern.h"

typedef struct arn_mesh {
    const arn_model *model;
    arn_pattern pattern; /* its vertices are the active cells, then the wells */
    int slices, nodes;
    const int *node_of_active, *node_of_well;

    /* A link joins a well to a cell that it is connected to at any time. Well w has the links
     * from link_start[w] up to link_start[w + 1]. */
    int *link_start, *link_cell;

    /* By node. Wells and spare lanes have no pore volume. */
    double *pore_volume;
    double *g_depth; /* g z */
    double *permeability_multiplier;
    int *pvt_region, *saturation_region;
    double *table_ends; /* a vector: the first and the last saturation of the cell's table */

    /* By AT(slot, lane), and zero where the entry is no face. */
    double *transmissibility;
    double *resistance; /* of the row's own half, at a multiplier of 1; NULL until one is set */
} arn_mesh;

arn_status arn_mesh_create(arn_arena *arena, const arn_model *model, arn_mesh *mesh);

/* `log_multiplier` is by active cell. */
arn_status arn_mesh_scale_permeability(arn_arena *arena, arn_mesh *mesh,
                                       const double *log_multiplier);

static inline int arn_mesh_node_of_cell(const arn_mesh *mesh, int cell)
{
    return mesh->node_of_active[mesh->model->grid.active_of_cell[cell]];
}

/* The link for connection number `connection` of a setting of the well. */
int arn_mesh_find_link(const arn_mesh *mesh, int well, const arn_well_setting *setting,
                       int connection);

#endif
