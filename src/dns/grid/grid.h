/* One rank's block of the mesh, and all that the operators need for it. */
#ifndef ARN_DNS_GRID_GRID_H
#define ARN_DNS_GRID_GRID_H

#include "dns/grid/blocks.h"
#include "dns/grid/transfer.h"
#include "dns/mesh/obstacles.h"

/* A box of nodes that one launch takes, by their indices in the block. */
typedef struct arn_dns_region {
    arn_index_box box;
    int band, rows, first_row;
} arn_dns_region;

/* The interior needs nothing from other ranks. Up to six shells follow it. */
typedef struct arn_dns_sweep {
    int count, rows;
    arn_dns_region regions[7];
} arn_dns_sweep;

/* What fills the halos of an array: other ranks, and then the sides, axis by axis. */
typedef struct arn_dns_ghosts {
    arn_dns_transfer exchange;
    arn_dns_moves sides[3];
} arn_dns_ghosts;

typedef enum arn_dns_halo {
    ARN_DNS_OF_STATE,
    ARN_DNS_OF_NORMALS, /* each velocity along its own axis, for the divergence */
    ARN_DNS_OF_PRESSURE,
    ARN_DNS_HALOS
} arn_dns_halo;

/* What the kernels, which know of no obstacle or outlet, leave out of each operator. */
typedef struct arn_dns_corrections {
    arn_dns_sums convection, diffusion, forces, divergence, gradient, laplacian, centring;
    arn_dns_moves solid_state, solid_pressure;
} arn_dns_corrections;

/* The faces of the outflow sides, with the normals pointing out. */
typedef struct arn_dns_outlets {
    double inflow, area; /* over all ranks */
    arn_dns_sums flux, shift;
} arn_dns_outlets;

typedef struct arn_dns_grid {
    const arn_dns_problem *problem;
    arn_backend backend; /* without a team if the block is small */
    arn_team *team;
    arn_dns_blocks blocks;
    arn_index_box own;
    int velocities, fields; /* that are computed, and that a state has room for */

    /* An array has `lead` values before its first node. In a flat grid `plane` is 0. */
    long pitch, plane, lead, field_size, table_pitch;
    double *tables, *constants;

    arn_dns_sweep cells, nodes; /* the second has the faces of outlets at high sides too */
    double *partials, *host_partials;

    arn_dns_ghosts ghosts[ARN_DNS_HALOS];
    arn_dns_corrections corrections;
    arn_dns_outlets outlets;
} arn_dns_grid;

/* Both are for all ranks. The first takes next to no memory. The grid must then stay in
 * its place. */
arn_status arn_dns_lay_out(arn_arena *arena, const arn_backend *backend,
                           const arn_dns_problem *problem, const arn_dns_sharing *sharing,
                           arn_dns_grid *grid);
arn_status arn_dns_prepare_grid(arn_arena *arena, arn_dns_grid *grid);

/* So many fields of zeros, from the first node on. */
double *arn_dns_new_fields(arn_arena *arena, const arn_dns_grid *grid, int count);

static inline bool arn_dns_has_field(const arn_dns_grid *grid, int field)
{
    return field == ARN_DNS_HEAT ? grid->problem->has_heat : field < grid->velocities;
}

/* A field of this rank's block. The pressure is an array of its own. */
static inline arn_dns_piece arn_dns_own_piece(const arn_dns_grid *grid, int field)
{
    const long offset = field == ARN_DNS_PRESSURE ? 0 : field * grid->field_size;
    return (arn_dns_piece){grid->own, {offset, {1, grid->pitch, grid->plane}}, field};
}

/* A node, by its indices in the whole mesh. */
static inline long arn_dns_offset(const arn_dns_grid *grid, int field, const int node[3])
{
    const arn_dns_piece piece = arn_dns_own_piece(grid, field);
    return arn_dns_view_from(&piece, node).offset;
}

/* A block, with the faces on the high sides of the mesh if it has those of a `field`. */
arn_index_box arn_dns_nodes_of(const arn_dns_problem *problem, arn_index_box block, int field);

/* Whether a node is not on a side of the mesh. It may be solid. */
bool arn_dns_is_unknown(const arn_dns_problem *problem, int field, const int node[3]);

arn_dns_region arn_dns_region_of(const arn_dns_grid *grid, arn_index_box box);

/* The parts of arn_dns_prepare_grid(). */
void arn_dns_fill_tables(arn_arena *arena, arn_dns_grid *grid);
void arn_dns_plan_ghosts(arn_arena *arena, arn_dns_grid *grid);
void arn_dns_find_corrections(arn_arena *arena, arn_dns_grid *grid);

#endif
