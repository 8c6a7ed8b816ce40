/* Multigrid in two dimensions, on every plane of a stack at once. A cycle is a V with alternating
 * zebra line relaxation, reversed on the way up. That for A' is the transpose of that for A. */
#ifndef ARN_LINALG_MULTIGRID_SMG_PLANE_H
#define ARN_LINALG_MULTIGRID_SMG_PLANE_H

#include "backend/memory.h"

enum {
    ARN_PLANE_MAX_GRIDS = 32
};

/* One grid for all planes, as in planes.h. */
typedef struct arn_plane_grid {
    int nx, ny;
    long length, apart; /* entries of a tile, and of all tiles */
    real *records, *centres;
    real *x_inverses, *y_inverses; /* of the lines' pivots; the coarsest has its cells' in x */

    /* On all but the finest. The vectors have room for a wave. */
    real *interpolation, *restriction;
    real *b, *x;
} arn_plane_grid;

typedef struct arn_planes {
    const arn_backend *backend;
    arn_shape shape;
    int tiles;
    int wave; /* tiles that cycle together: on the host, one for each thread's cache */
    bool is_symmetric;
    long carry_room;
    real *carries; /* only on a device, for relax_lines_in_parts */
    int grid_count, grids_in_use;
    arn_plane_grid grids[ARN_PLANE_MAX_GRIDS];
} arn_planes;

arn_status arn_planes_create(arn_arena *arena, const arn_backend *backend, arn_shape shape, int nx,
                             int ny, int tiles, bool is_symmetric, arn_planes *planes);

/* From five-point stencils, and the scales of plane.kernels.h. */
arn_status arn_planes_setup(arn_context *context, arn_planes *planes, const double *stencil,
                            const double *scale);

/* When a cycle smooths. The last two are each other's transposes, so together they make a symmetric
 * pair, for little more than the cost of one whole cycle. */
typedef enum arn_plane_smoothing {
    ARN_SMOOTH_TWICE,
    ARN_SMOOTH_BEFORE,
    ARN_SMOOTH_AFTER
} arn_plane_smoothing;

/* One cycle on no more than a wave of tiles. b and x are arrays for all tiles. */
void arn_planes_cycle(const arn_planes *planes, int first, int count, arn_plane_smoothing smoothing,
                      bool from_zero, const real *b, real *x);

/* Copies `count` fields of a grid into records. */
void arn_planes_pack(const arn_planes *planes, const arn_plane_grid *grid, const double *fields,
                     int count, real *records);

/* The parts that a device cuts a line of so many cells into. */
int arn_line_parts(int length);

/* For the launches of a stack's own kernels. */
int arn_planes_batches(const arn_planes *planes, const arn_plane_grid *grid, int tiles, int lines,
                       bool whole_lines);

static inline size_t arn_planes_offset(const arn_planes *planes, const arn_plane_grid *grid,
                                       int tile)
{
    return (size_t)tile * grid->length * planes->shape.width;
}

/* An array of reals, from one of its tiles on. */
static inline real *arn_planes_from(const arn_planes *planes, const arn_plane_grid *grid,
                                    const real *array, int tile)
{
    return arn_reals_from((real *)array, planes->shape.precise,
                          arn_planes_offset(planes, grid, tile));
}

/* Launches a kernel that takes PLANE_ARGS, on `count` tiles. */
#define ARN_LAUNCH_PLANES(planes, grid, name, count, lines, whole_lines, ...)                      \
    do {                                                                                           \
        const int batches = arn_planes_batches(planes, grid, count, lines, whole_lines);           \
        ARN_LAUNCH_AS((planes)->backend, name, (planes)->shape, (count)*batches, .nx = (grid)->nx, \
                      .ny = (grid)->ny, .batches = batches, .apart = (grid)->apart, __VA_ARGS__);  \
    } while (0)

#endif
