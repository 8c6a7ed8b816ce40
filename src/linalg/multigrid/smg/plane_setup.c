#include "linalg/multigrid/smg/plane.h"

#include "linalg/multigrid/smg/plane.kernels.h"

static real *new_reals(arn_arena *arena, const arn_planes *planes, const arn_plane_grid *grid,
                       int tiles)
{
    return arn_backend_allocate(arena, planes->backend, arn_planes_offset(planes, grid, tiles),
                                arn_real_size(planes->shape.precise));
}

arn_status arn_planes_create(arn_arena *arena, const arn_backend *backend, arn_shape shape, int nx,
                             int ny, int tiles, bool is_symmetric, arn_planes *planes)
{
    const int threads = arn_team_size(backend->team);
    *planes =
        (arn_planes){backend, shape, tiles, backend->device || threads > tiles ? tiles : threads,
                     .is_symmetric = is_symmetric};
    if (backend->device) {
        planes->carry_room = CARRIES * ((long)coarser(ny) * arn_line_parts(nx) +
                                        (long)coarser(nx) * arn_line_parts(ny));
        planes->carries = arn_backend_allocate(
            arena, backend, planes->carry_room * tiles * shape.width, arn_real_size(shape.precise));
    }
    for (;; nx = coarser(nx), ny = coarser(ny)) {
        arn_plane_grid *grid = &planes->grids[planes->grid_count++];
        *grid =
            (arn_plane_grid){nx, ny, plane_length(nx, ny), .apart = plane_length(nx, ny) * tiles};
        grid->records = new_reals(arena, planes, grid, record_size(grid != planes->grids) * tiles);
        grid->centres = new_reals(arena, planes, grid, tiles);
        grid->x_inverses = new_reals(arena, planes, grid, tiles);
        grid->y_inverses = new_reals(arena, planes, grid, tiles);
        if (grid != planes->grids) {
            grid->interpolation = new_reals(arena, planes, grid, 2 * tiles);
            grid->restriction =
                is_symmetric ? grid->interpolation : new_reals(arena, planes, grid, 2 * tiles);
            grid->b = new_reals(arena, planes, grid, planes->wave);
            grid->x = new_reals(arena, planes, grid, planes->wave);
        }
        if (nx == 1 && ny == 1)
            return arn_arena_status(arena);
    }
}

void arn_planes_pack(const arn_planes *planes, const arn_plane_grid *grid, const double *fields,
                     int count, real *records)
{
    ARN_LAUNCH_PLANES(planes, grid, pack_records, planes->tiles, grid->ny, false, .fields = fields,
                      .count = count, .records = records);
}

/* A grid's stencil in double precision, which only the set-up keeps. */
typedef struct exact_grid {
    arn_planes *planes;
    const arn_plane_grid *grid;
    const double *stencil, *scale;
} exact_grid;

#define EXACT_VALUES(exact) \
    .has_corners = (exact)->grid != (exact)->planes->grids, .stencil = (exact)->stencil

static arn_status is_dominant(arn_arena *scratch, const exact_grid *exact, bool *answer)
{
    const arn_planes *planes = exact->planes;
    const arn_plane_grid *grid = exact->grid;
    const size_t count = (size_t)planes->tiles * planes->shape.width *
                         arn_planes_batches(planes, grid, planes->tiles, grid->ny, false);
    double *partials = ARN_NEW_ON(scratch, planes->backend, double, count);
    double *seen = arn_backend_shadow(scratch, planes->backend, partials, count * sizeof(double));
    ARN_TRY(arn_arena_status(scratch));
    ARN_LAUNCH_PLANES(planes, grid, count_weak_diagonals, planes->tiles, grid->ny, false,
                      EXACT_VALUES(exact), .partials = partials);
    arn_backend_download(planes->backend, seen, partials, count * sizeof(double));
    *answer = true;
    for (size_t k = 0; k < count; k++)
        *answer &= seen[k] == 0;
    return ARN_OK;
}

static void factor(const exact_grid *exact, int kind)
{
    const arn_plane_grid *grid = exact->grid;
    ARN_LAUNCH_PLANES(exact->planes, grid, factor_lines, exact->planes->tiles,
                      kind == Y_LINES ? grid->nx : grid->ny, true, EXACT_VALUES(exact),
                      .scale = exact->scale, .kind = kind,
                      .inverses = kind == Y_LINES ? grid->y_inverses : grid->x_inverses);
}

static void store_stencil(const exact_grid *exact)
{
    const arn_planes *planes = exact->planes;
    const arn_plane_grid *grid = exact->grid;
    const size_t field = arn_planes_offset(planes, grid, planes->tiles);
    arn_planes_pack(planes, grid, exact->stencil, 1, grid->centres);
    arn_planes_pack(planes, grid, exact->stencil + WEST * field, record_size(grid != planes->grids),
                    grid->records);
}

static void weigh(const exact_grid *exact, bool transposed, double *line_weights,
                  double *all_weights)
{
    const arn_plane_grid *grid = exact->grid, *coarse = grid + 1;
    for (int kind = X_LINES; kind <= Y_LINES; kind++)
        ARN_LAUNCH_PLANES(exact->planes, grid, weigh_lines, exact->planes->tiles,
                          kind == Y_LINES ? coarse->nx : coarse->ny, true, EXACT_VALUES(exact),
                          .scale = exact->scale, .kind = kind, .transposed = transposed,
                          .line_weights = line_weights);
    ARN_LAUNCH_PLANES(exact->planes, exact->grid, plane_weigh, exact->planes->tiles, coarse->ny,
                      false, EXACT_VALUES(exact), .transposed = transposed,
                      .line_weights = line_weights, .coarse_apart = coarse->apart,
                      .all_weights = all_weights,
                      .weights = transposed ? coarse->restriction : coarse->interpolation);
}

static arn_status find_transfers(arn_context *context, const exact_grid *exact,
                                 double *interpolation, double *restriction)
{
    const arn_planes *planes = exact->planes;
    arn_arena scratch = {.context = context};
    double *line_weights =
        ARN_NEW_ON(&scratch, planes->backend, double,
                   (LINE_RATIO + 1) * arn_planes_offset(planes, exact->grid, planes->tiles));
    if (line_weights)
        weigh(exact, false, line_weights, interpolation);
    if (line_weights && !planes->is_symmetric)
        weigh(exact, true, line_weights, restriction);
    arn_arena_release(&scratch);
    return line_weights ? ARN_OK : ARN_NO_MEMORY;
}

/* Moves `exact` on to the next grid. */
static arn_status coarsen(arn_arena *scratch, exact_grid *exact)
{
    const arn_planes *planes = exact->planes;
    const arn_backend *backend = planes->backend;
    const arn_plane_grid *coarse = exact->grid + 1;
    const size_t field = arn_planes_offset(planes, coarse, planes->tiles);
    double *stencil = ARN_NEW_ON(scratch, backend, double, NINE_POINTS *field);
    double *scale = ARN_NEW_ON(scratch, backend, double, field);
    double *interpolation = ARN_NEW_ON(scratch, backend, double, NINE_POINTS *field);
    double *restriction = planes->is_symmetric
                              ? interpolation
                              : ARN_NEW_ON(scratch, backend, double, NINE_POINTS *field);
    ARN_TRY(arn_arena_status(scratch));

    ARN_TRY(find_transfers(scratch->context, exact, interpolation, restriction));
    ARN_LAUNCH_PLANES(planes, exact->grid, plane_galerkin, planes->tiles, coarse->ny, false,
                      EXACT_VALUES(exact), .scale = exact->scale, .coarse_apart = coarse->apart,
                      .interpolation = interpolation, .restriction = restriction,
                      .coarse_stencil = stencil, .coarse_scale = scale);
    *exact = (exact_grid){exact->planes, coarse, stencil, scale};
    store_stencil(exact);
    return ARN_OK;
}

static arn_status set_up(arn_arena *scratch, exact_grid *exact)
{
    arn_planes *planes = exact->planes;
    store_stencil(exact);
    for (planes->grids_in_use = 1; planes->grids_in_use < planes->grid_count;
         planes->grids_in_use++) {
        bool is_coarsest = false;
        ARN_TRY(is_dominant(scratch, exact, &is_coarsest));
        if (is_coarsest)
            break;
        factor(exact, X_LINES);
        factor(exact, Y_LINES);
        ARN_TRY(coarsen(scratch, exact));
    }
    factor(exact, SINGLE_POINTS);
    return ARN_OK;
}

arn_status arn_planes_setup(arn_context *context, arn_planes *planes, const double *stencil,
                            const double *scale)
{
    arn_arena scratch = {.context = context};
    const arn_status status =
        set_up(&scratch, &(exact_grid){planes, planes->grids, stencil, scale});
    arn_arena_release(&scratch);
    return status;
}
