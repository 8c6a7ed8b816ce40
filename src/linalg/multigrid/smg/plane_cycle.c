#include "linalg/multigrid/smg/plane.h"

#include "linalg/multigrid/smg/plane.kernels.h"
#include <math.h>

enum {
    COARSEST_SWEEPS = 2, /* each forward and back */
    LEAST_SHARED = 1000  /* cells of a grid whose lines are worth sharing among threads */
};

/* A thread then takes about 4 length / parts + 2 parts steps in a row, in place of 2 length. */
int arn_line_parts(int length)
{
    const int shortest = 24, most = ARN_GROUP / ARN_PANEL;
    return length < shortest ? 1 : (int)fmin(sqrt(2.0 * length), most);
}

int arn_planes_batches(const arn_planes *planes, const arn_plane_grid *grid, int tiles, int lines,
                       bool whole_lines)
{
    int wanted = 1;
    if (planes->backend->device) {
        const int workers = ARN_GROUP / (planes->shape.width > 1 ? ARN_PANEL : 1);
        wanted = whole_lines ? (lines + workers - 1) / workers : lines;
    } else if (grid->length >= LEAST_SHARED) {
        const int threads = arn_team_size(planes->backend->team);
        wanted = tiles % threads == 0 ? 1 : threads;
    }
    return wanted < 1 ? 1 : wanted;
}

/* A wave's view of one grid. */
typedef struct visit {
    const arn_planes *planes;
    const arn_plane_grid *grid;
    int first, count;
    arn_plane_smoothing smoothing;
    const real *b;
    real *x;
} visit;

static const real *own_records(const visit *at)
{
    const int size = record_size(at->grid != at->planes->grids);
    return arn_planes_from(at->planes, at->grid, at->grid->records, size * at->first);
}

#define OWN(at, array) arn_planes_from((at)->planes, (at)->grid, (at)->grid->array, (at)->first)
#define STENCIL_VALUES(at) \
    .is_coarse = (at)->grid != (at)->planes->grids, .records = own_records(at)
#define RELAX_VALUES(at, which, pivots) \
    STENCIL_VALUES(at), .inverses = OWN(at, pivots), .colour = (which), .b = (at)->b, .x = (at)->x

/* Returns false, and does nothing, where the lines are better solved whole. */
static bool relax_in_parts(const visit *at, bool along_y, int colour, bool from_zero)
{
    const arn_planes *planes = at->planes;
    const arn_plane_grid *grid = at->grid;
    const int parts = planes->carries ? arn_line_parts(along_y ? grid->ny : grid->nx) : 1;
    if (parts == 1)
        return false;
    const int lines = coarser(along_y ? grid->nx : grid->ny);
    const int in_group = ARN_GROUP / (planes->shape.width > 1 ? ARN_PANEL : 1) / parts;
    const int batches = (lines + in_group - 1) / in_group;
    ARN_LAUNCH_AS(planes->backend, relax_lines_in_parts, planes->shape, at->count * batches,
                  .nx = grid->nx, .ny = grid->ny, .batches = batches, .apart = grid->apart,
                  STENCIL_VALUES(at),
                  .inverses = along_y ? OWN(at, y_inverses) : OWN(at, x_inverses), .colour = colour,
                  .b = at->b, .x = at->x, .from_zero = from_zero, .along_y = along_y,
                  .parts = parts, .room = planes->carry_room, .carries = planes->carries);
    return true;
}

static void relax_along_x(const visit *at, int colour, bool from_zero)
{
    if (relax_in_parts(at, false, colour, from_zero))
        return;
    ARN_LAUNCH_PLANES(at->planes, at->grid, relax_x_lines, at->count, coarser(at->grid->ny), true,
                      RELAX_VALUES(at, colour, x_inverses), .from_zero = from_zero);
}

static void relax_along_y(const visit *at, int colour)
{
    if (relax_in_parts(at, true, colour, false))
        return;
    ARN_LAUNCH_PLANES(at->planes, at->grid, relax_y_lines, at->count, coarser(at->grid->nx), true,
                      RELAX_VALUES(at, colour, y_inverses));
}

static void clear(const visit *at)
{
    const arn_planes *planes = at->planes;
    arn_backend_clear(planes->backend, at->x,
                      arn_planes_offset(planes, at->grid, at->count) *
                          arn_real_size(planes->shape.precise));
}

static void solve_coarsest(const visit *at, bool from_zero)
{
    static const int THERE_AND_BACK[] = {1, 2, 3, 2, 1, 0};
    const arn_planes *planes = at->planes;
    if (from_zero)
        clear(at);
    const bool is_one_cell = at->grid->nx == 1 && at->grid->ny == 1;
    const int steps = is_one_cell ? 0 : COARSEST_SWEEPS * ARN_COUNT_OF(THERE_AND_BACK);
    for (int step = -1; step < steps; step++)
        ARN_LAUNCH_PLANES(
            planes, at->grid, relax_points, at->count, coarser(at->grid->ny), false,
            RELAX_VALUES(at, step < 0 ? 0 : THERE_AND_BACK[step % ARN_COUNT_OF(THERE_AND_BACK)],
                         x_inverses));
}

static void cycle_from(const visit *at, bool from_zero)
{
    const arn_planes *planes = at->planes;
    const arn_plane_grid *grid = at->grid + 1;
    if (grid == planes->grids + planes->grids_in_use) {
        solve_coarsest(at, from_zero);
        return;
    }

    /* The odd y-lines are solved in any case: that is their part of the transfers. */
    if (at->smoothing != ARN_SMOOTH_AFTER) {
        relax_along_x(at, 0, from_zero);
        relax_along_x(at, 1, false);
        relax_along_y(at, 0);
    } else if (from_zero) {
        clear(at);
    }
    relax_along_y(at, 1);

    const visit *coarse =
        &(visit){planes, grid, at->first, at->count, at->smoothing, grid->b, grid->x};
    ARN_LAUNCH_PLANES(planes, at->grid, plane_restrict, at->count, grid->ny, false,
                      STENCIL_VALUES(at), .centres = OWN(at, centres), .coarse_apart = grid->apart,
                      .weights = OWN(coarse, restriction), .b = at->b, .x = at->x,
                      .coarse_b = grid->b);
    cycle_from(coarse, true);
    ARN_LAUNCH_PLANES(planes, at->grid, plane_interpolate, at->count, grid->ny, false,
                      .coarse_apart = grid->apart, .weights = OWN(coarse, interpolation),
                      .coarse_x = grid->x, .x = at->x);

    relax_along_y(at, 1);
    if (at->smoothing != ARN_SMOOTH_BEFORE) {
        relax_along_y(at, 0);
        relax_along_x(at, 1, false);
        relax_along_x(at, 0, false);
    }
}

void arn_planes_cycle(const arn_planes *planes, int first, int count, arn_plane_smoothing smoothing,
                      bool from_zero, const real *b, real *x)
{
    const arn_plane_grid *finest = planes->grids;
    cycle_from(&(visit){planes, finest, first, count, smoothing,
                        arn_planes_from(planes, finest, b, first),
                        arn_planes_from(planes, finest, x, first)},
               from_zero);
}
