/* Cells, wells and their connections, as the nodes and entries of the Jacobian's pattern. */
#ifndef ARN_RESERVOIR_MESH_H
#define ARN_RESERVOIR_MESH_H

#include "core/phases.h"
#include "linalg/numbering.h"
#include "reservoir/rock.h"

/* What kernels read of a mesh. */
typedef struct arn_mesh_arrays {
    /* By node. Wells and spare lanes have no pore volume. */
    double *pore_volume;
    double *g_depth; /* g z */
    int *pvt_region, *saturation_region;
    double *table_ends; /* a vector: the first and the last saturation of the cell's water table */

    /* By AT(slot, lane), and zero where the entry is no face. */
    double *transmissibility;
} arn_mesh_arrays;

/* In a split model, the pattern and the arrays have only this rank's cells and their neighbours. */
typedef struct arn_mesh {
    const arn_backend *backend;
    const arn_model *model;
    arn_pattern pattern;     /* the whole's vertices are the active cells, then the wells */
    arn_numbering numbering; /* of those */
    int slices, nodes;
    const int *node_of_active, *node_of_well; /* -1 where the rank has none */
    arn_mesh_arrays on_host, on_backend;

    /* A link joins a well to a cell that it is connected to at any time. Well w has the links
     * from link_start[w] up to link_start[w + 1]. */
    int *link_start, *link_cell;

    /* Only a match needs these, so they are NULL until the mesh is made changeable. */
    const arn_rock *rock;
    double *changes;
} arn_mesh;

/* The active cells that have a node. */
/* NOLINTBEGIN(bugprone-macro-parentheses): declares a name */
#define MESH_CELLS(active, mesh)                                              \
    for (int active = 0; active < (mesh)->model->grid.active_count; active++) \
        if ((mesh)->node_of_active[active] >= 0)
/* NOLINTEND(bugprone-macro-parentheses) */

arn_status arn_mesh_create(arn_arena *arena, const arn_backend *backend, const arn_model *model,
                           arn_mesh *mesh);

/* Adds `rock`, and `changes` that are all zero, unless it has them. */
arn_status arn_mesh_make_changeable(arn_arena *arena, arn_mesh *mesh);

/* Makes a mesh that borrows all that no change can touch from a changeable one. Both are on
 * the host, and whole. */
arn_status arn_mesh_create_beside(arn_arena *arena, const arn_backend *backend,
                                  const arn_mesh *first, arn_mesh *mesh);

/* Sets the pore volumes, transmissibilities and well indices of a changeable mesh. */
void arn_mesh_change(arn_mesh *mesh, const double *changes);

/* Sets `table_ends`, on the host and on the back end, with any end-point scaling. */
void arn_mesh_set_table_ends(arn_mesh *mesh, arn_saturation_table *const tables[ARN_PHASES]);

static inline int arn_mesh_node_of_cell(const arn_mesh *mesh, int cell)
{
    return mesh->node_of_active[mesh->model->grid.active_of_cell[cell]];
}

/* The node of a vertex of the whole, or -1 if another rank owns it. */
static inline int arn_mesh_own_node(const arn_mesh *mesh, int vertex)
{
    return arn_numbering_owns(&mesh->numbering, vertex) ? mesh->node_of_active[vertex] : -1;
}

static inline int arn_pvt_region_of(const arn_grid *grid, int cell)
{
    return grid->pvt_region ? grid->pvt_region[cell] : 0;
}

/* The connection's factor, with a match's changes. */
double arn_mesh_well_index(const arn_mesh *mesh, int well, const arn_connection *connection);

/* The link for connection number `connection` of a setting of the well. */
int arn_mesh_find_link(const arn_mesh *mesh, int well, const arn_well_setting *setting,
                       int connection);

#endif
