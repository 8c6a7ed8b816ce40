#include "wave/propagation/grid.h"

#include <math.h>

int arn_wave_layer_width(const arn_wave_grid *grid, int axis, bool is_high)
{
    const bool is_bare =
        (axis == ARN_Y && grid->is_flat) || (axis == ARN_Z && !is_high && grid->has_free_top);
    return is_bare ? 0 : grid->layer;
}

/* A layer acts a radius beyond itself, and must not reach the opposite one. The bottom one ends
 * with a whole run of nodes. */
void arn_wave_extend(arn_wave_grid *grid)
{
    FOR_AXES (axis) {
        const int after = arn_wave_layer_width(grid, axis, true);
        const int least = after > 0 ? grid->stencil.radius + 1 : 1;
        grid->before[axis] = arn_wave_layer_width(grid, axis, false);
        grid->size[axis] =
            grid->before[axis] + (grid->shape[axis] > least ? grid->shape[axis] : least) + after;
    }
    if (grid->layer > 0)
        grid->size[ARN_Z] = arn_rounded_up(grid->size[ARN_Z], ARN_WAVE_RUN);
}

int arn_wave_nearest(const arn_wave_grid *grid, int axis, int node)
{
    return arn_clamped(node - grid->before[axis], 0, grid->shape[axis] - 1);
}

double arn_wave_stable_step(const arn_wave_grid *grid, double fastest)
{
    double sum = 0;
    FOR_AXES (axis)
        if (axis != ARN_Y || !grid->is_flat)
            sum += arn_wave_symbol(&grid->stencil, M_PI) / pow(grid->spacing[axis], 2);
    return 2 / (fastest * sqrt(sum));
}

/* A layer along x must be swept in order, so it lies within one slab, clear of the planes that
 * the slab works out first for its neighbour. */
static int reserved_planes(const arn_wave_grid *grid)
{
    return grid->layer > 0 ? grid->layer + grid->stencil.radius : 0;
}

int arn_wave_most_slabs(const arn_wave_grid *grid)
{
    const int most = (grid->size[ARN_X] - 2 * reserved_planes(grid)) / grid->stencil.radius;
    return most > 1 ? most : 1;
}

static long first_plane(const arn_wave_grid *grid, long which, long count)
{
    const long size = grid->size[ARN_X], radius = grid->stencil.radius;
    if (which == 0 || which == count)
        return which == 0 ? 0 : size;
    return arn_clamped(size * which / count, reserved_planes(grid) + which * radius,
                       size - reserved_planes(grid) - (count - which) * radius);
}

arn_span arn_wave_slab(const arn_wave_grid *grid, int which, int count)
{
    return (arn_span){first_plane(grid, which, count), first_plane(grid, which + 1, count)};
}

/* Under a free surface a point has an image of the opposite sign. */
static double weight_at(const arn_wave_grid *grid, int axis, double place, int node)
{
    const bool has_image = axis == ARN_Z && grid->has_free_top;
    return arn_sinc(node - place, ARN_SINC_IN_SPACE) -
           (has_image ? arn_sinc(node + place, ARN_SINC_IN_SPACE) : 0);
}

arn_footprint arn_wave_footprint(const arn_wave_grid *grid, const double at[3], arn_span planes)
{
    arn_footprint print = {0};
    FOR_AXES (axis) {
        const arn_span range = axis == ARN_X ? planes : (arn_span){0, grid->size[axis]};
        const double place =
            grid->before[axis] + (at[axis] - grid->origin[axis]) / grid->spacing[axis];
        const long below = (long)floor(place);
        int low = arn_clamped(below + 1 - ARN_SINC_IN_SPACE, range.begin, range.end);
        int high = arn_clamped(below + 1 + ARN_SINC_IN_SPACE, low, range.end);
        while (low < high && weight_at(grid, axis, place, low) == 0)
            low++;
        while (low < high && weight_at(grid, axis, place, high - 1) == 0)
            high--;
        for (int node = low; node < high; node++)
            print.weights[axis][node - low] = (float)weight_at(grid, axis, place, node);
        print.box.low[axis] = low;
        print.box.high[axis] = high;
        print.anchor[axis] = arn_clamped(below, range.begin, range.end - 1);
    }
    return print;
}
