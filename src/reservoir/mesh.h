/* Cells, wells and their connections, as the nodes and entries of the Jacobian's pattern. */
#ifndef ARN_RESERVOIR_MESH_H
#define ARN_RESERVOIR_MESH_H

#include "core/phases.h"
#include "deck/faces.h"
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
    double *table_ends; /* a vector: the first and the last saturation of the cell's water table */

    /* By AT(slot, lane), and zero where the entry is no face. */
    double *transmissibility;
    double *sensitivity; /* its derivative by the logarithm of the row's own permeability */

    /* Only a match needs these and the sensitivity, so they are NULL until a multiplier is set. */
    int face_count;
    arn_face *faces;
} arn_mesh;

arn_status arn_mesh_create(arn_arena *arena, const arn_model *model, arn_mesh *mesh);

/* `log_multiplier` is by active cell. */
arn_status arn_mesh_scale_permeability(arn_arena *arena, arn_mesh *mesh,
                                       const double *log_multiplier);

static inline int arn_mesh_node_of_cell(const arn_mesh *mesh, int cell)
{
    return mesh->node_of_active[mesh->model->grid.active_of_cell[cell]];
}

/* With the cell's permeability multiplier. */
static inline double arn_mesh_well_index(const arn_mesh *mesh, const arn_connection *connection)
{
    const int node = arn_mesh_node_of_cell(mesh, connection->cell);
    return connection->factor *
           (connection->follows_permeability ? mesh->permeability_multiplier[node] : 1);
}

/* The link for connection number `connection` of a setting of the well. */
int arn_mesh_find_link(const arn_mesh *mesh, int well, const arn_well_setting *setting,
                       int connection);

#endif
