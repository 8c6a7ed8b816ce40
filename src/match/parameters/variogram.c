#include "match/parameters/variogram.h"

#include "deck/box.h"

#include <math.h>

/* A smooth or uniform field says nothing of how wrong it may be. */
static const double LEAST_DEVIATION = 0.7, MOST_DEVIATION = 1.5;

/* Sets ln kx less its mean, or NAN where a cell has none, and returns its variance. */
static double centred_logarithm(const arn_grid *grid, double *field)
{
    double sum = 0, square = 0;
    int count = 0;
    for (int cell = 0; cell < grid->cell_count; cell++) {
        const bool known = grid->active_of_cell[cell] >= 0 && grid->permeability[0][cell] > 0;
        field[cell] = known ? log(grid->permeability[0][cell]) : NAN;
        sum += known ? field[cell] : 0;
        count += known;
    }
    for (int cell = 0; cell < grid->cell_count; cell++) {
        field[cell] -= sum / count;
        square += isnan(field[cell]) ? 0 : field[cell] * field[cell];
    }
    return count > 0 ? square / count : 0;
}

/* Half the mean squared difference at a distance; NAN if no two cells lie so. */
static double variogram(const arn_grid *grid, const double *field, int axis, int lag)
{
    const int stride = arn_cell_stride(grid, axis);
    double sum = 0, count = 0;
    for (int cell = 0; cell < grid->cell_count; cell++) {
        if (cell / stride % grid->shape[axis] + lag >= grid->shape[axis])
            continue;
        const double difference = field[cell + lag * stride] - field[cell];
        sum += isnan(difference) ? 0 : difference * difference;
        count += !isnan(difference);
    }
    return sum / (2 * count);
}

/* Three times the distance at which the correlation falls to 1/e, as for an exponential. A match
 * must be able to tell one side of the field from the other, which bounds the range. */
static double estimate_range(const arn_grid *grid, const double *field, double variance, int axis)
{
    const double longest = axis == 2 ? 2.0 * grid->shape[axis] : fmax(grid->shape[axis] / 2.0, 3);
    const double shortest = axis == 2 ? 1 : fmax(grid->shape[axis] / 10.0, 3);
    const double threshold = (1 - exp(-1)) * variance;
    double before = 0;
    for (int lag = 1; 3 * (lag - 1) < longest && variance > 1e-6; lag++) {
        const double now = variogram(grid, field, axis, lag);
        if (now >= threshold)
            return fmin(fmax(3 * (lag - (now - threshold) / (now - before)), shortest), longest);
        before = isnan(now) ? before : now;
    }
    return longest;
}

arn_status arn_estimate_prior(arn_context *context, const arn_grid *grid, double *deviation,
                              arn_correlation *correlation)
{
    arn_arena scratch = {.context = context};
    double *field = ARN_NEW(&scratch, double, grid->cell_count);
    if (!field)
        return ARN_NO_MEMORY;

    const double variance = centred_logarithm(grid, field);
    *deviation = fmin(fmax(sqrt(variance), LEAST_DEVIATION), MOST_DEVIATION);
    correlation->angle = 0;
    for (int axis = 0; axis < 3; axis++)
        correlation->range[axis] = estimate_range(grid, field, variance, axis);
    arn_arena_release(&scratch);
    return ARN_OK;
}
