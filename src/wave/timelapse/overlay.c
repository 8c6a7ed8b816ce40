/* A node takes the mean of 1 / v^2 around it: exactly in depth, so that a layer far thinner than
 * the spacing has its true effect, and at two points along each of x and y. */
#include "wave/timelapse/timelapse.h"

#include <math.h>

/* In spacings from a node. They are a little uneven, so as to miss the cells' edges. */
static const double X_OFFSETS[] = {-0.2500314, 0.2499686}, Y_OFFSETS[] = {-0.2500173, 0.2499827};

typedef struct mixture {
    float share, sum; /* of the reservoir around a node, and of its 1 / v^2 times that */
} mixture;

static double least(const double corners[4])
{
    return fmin(fmin(corners[0], corners[1]), fmin(corners[2], corners[3]));
}

static double most(const double corners[4])
{
    return fmax(fmax(corners[0], corners[1]), fmax(corners[2], corners[3]));
}

/* The top and the bottom are two triangles each. Returns false beside the cell. */
static bool pierce(const arn_reservoir_cell *cell, double x, double y, double *top, double *bottom)
{
    for (int apex = 0; apex < 4; apex += 3) {
        const double x1 = cell->x[1] - cell->x[apex], y1 = cell->y[1] - cell->y[apex];
        const double x2 = cell->x[2] - cell->x[apex], y2 = cell->y[2] - cell->y[apex];
        const double dx = x - cell->x[apex], dy = y - cell->y[apex], area = x1 * y2 - x2 * y1;
        const double a = (dx * y2 - x2 * dy) / area, b = (x1 * dy - dx * y1) / area;
        if (a >= 0 && b >= 0 && a + b <= 1) {
            *top = (1 - a - b) * cell->top[apex] + a * cell->top[1] + b * cell->top[2];
            *bottom = (1 - a - b) * cell->bottom[apex] + a * cell->bottom[1] + b * cell->bottom[2];
            return true;
        }
    }
    return false;
}

/* The nodes within half a spacing of a stretch. */
static arn_span nodes_near(const arn_wave_grid *grid, int axis, double low, double high)
{
    const double first = round((low - grid->origin[axis]) / grid->spacing[axis]);
    const double last = round((high - grid->origin[axis]) / grid->spacing[axis]);
    const double count = grid->shape[axis];
    return (arn_span){(long)fmin(fmax(first, 0), count), (long)fmax(fmin(last + 1, count), 0)};
}

static void add_to_column(const arn_wave_grid *grid, const arn_reservoir_cell *cell, int vintage,
                          double x, double y, mixture *column)
{
    const double h = grid->spacing[ARN_Z];
    double top, bottom;
    if (!pierce(cell, x, y, &top, &bottom))
        return;
    const arn_span nodes = nodes_near(grid, ARN_Z, top, bottom);
    for (long k = nodes.begin; k < nodes.end; k++) {
        const double z = grid->origin[ARN_Z] + (double)k * h;
        const double thickness = fmax(fmin(bottom, z + h / 2) - fmax(top, z - h / 2), 0);
        const double share = cell->net_to_gross * thickness / h / 4;
        column[k].share += (float)share;
        column[k].sum += (float)(share * cell->slowness_squared[vintage]);
    }
}

static void add_cell(const arn_wave_grid *grid, const arn_reservoir_cell *cell, int vintage,
                     double x, mixture *plane)
{
    if (x < least(cell->x) || x > most(cell->x))
        return;
    const arn_span rows = nodes_near(grid, ARN_Y, least(cell->y), most(cell->y));
    for (long j = rows.begin; j < rows.end; j++)
        for (int side = 0; side < 2; side++) {
            const double offset = Y_OFFSETS[side] * (grid->is_flat ? 1e-4 : 1);
            add_to_column(grid, cell, vintage, x,
                          grid->origin[ARN_Y] + ((double)j + offset) * grid->spacing[ARN_Y],
                          plane + j * grid->shape[ARN_Z]);
        }
}

arn_status arn_timelapse_overlay(arn_context *context, const arn_timelapse *timelapse, int vintage,
                                 const arn_wave_grid *grid, int i, float *velocities)
{
    const long count = (long)grid->shape[ARN_Y] * grid->shape[ARN_Z];
    arn_arena work = {.context = context};
    mixture *plane = ARN_NEW(&work, mixture, count);
    if (!plane)
        return ARN_NO_MEMORY;
    for (long n = 0; n < timelapse->cell_count; n++)
        for (int side = 0; side < 2; side++)
            add_cell(grid, &timelapse->cells[n], vintage,
                     grid->origin[ARN_X] + (i + X_OFFSETS[side]) * grid->spacing[ARN_X], plane);
    for (long node = 0; node < count; node++) {
        const double share = plane[node].share, around = velocities[node];
        if (share > 0)
            velocities[node] = (float)(1 / sqrt(fmax(1 - share, 0) / (around * around) +
                                                plane[node].sum / fmax(share, 1)));
    }
    arn_arena_release(&work);
    return ARN_OK;
}

arn_status arn_timelapse_check_place(arn_context *context, const arn_timelapse *timelapse,
                                     const arn_wave_grid *grid)
{
    double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (long n = 0; n < timelapse->cell_count; n++) {
        const arn_reservoir_cell *cell = &timelapse->cells[n];
        const double from[3] = {least(cell->x), least(cell->y), least(cell->top)};
        const double to[3] = {most(cell->x), most(cell->y), most(cell->bottom)};
        bool is_inside = true;
        FOR_AXES (axis) {
            const arn_span nodes = nodes_near(grid, axis, from[axis], to[axis]);
            is_inside &= nodes.begin < nodes.end;
            low[axis] = fmin(low[axis], from[axis]);
            high[axis] = fmax(high[axis], to[axis]);
        }
        if (is_inside)
            return ARN_OK;
    }
    return ARN_FAIL(
        context, ARN_BAD_INPUT,
        "the reservoir lies outside the grid, at x %g to %g, y %g to %g and z %g to %g; "
        "move it with shift, or the grid with origin",
        low[0], high[0], low[1], high[1], low[2], high[2]);
}
