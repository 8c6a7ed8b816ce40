#include "match/prior.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A smooth or uniform field says nothing of how wrong it may be. */
static const double LEAST_DEVIATION = 0.7, MOST_DEVIATION = 1.5;

static int stride_of(const arn_grid *grid, int axis)
{
    return axis == 0 ? 1 : axis == 1 ? grid->shape[0] : grid->shape[0] * grid->shape[1];
}

/* ---- Estimating ---- */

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
    const int stride = stride_of(grid, axis);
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

arn_status arn_prior_estimate(arn_context *context, const arn_model *model, arn_prior_shape *shape)
{
    const arn_grid *grid = &model->grid;
    arn_arena scratch = {.context = context};
    double *field = ARN_NEW(&scratch, double, grid->cell_count);
    if (!field)
        return ARN_NO_MEMORY;

    const double variance = centred_logarithm(grid, field);
    if (shape->deviation == 0)
        shape->deviation = fmin(fmax(sqrt(variance), LEAST_DEVIATION), MOST_DEVIATION);
    for (int axis = 0; axis < 3; axis++)
        if (shape->range[axis] == 0)
            shape->range[axis] = estimate_range(grid, field, variance, axis);
    arn_arena_release(&scratch);
    return ARN_OK;
}

/* ---- Smoothing ---- */

/* to = the taps, raised to `power`, convolved with `from` along an axis */
static void convolve(const arn_prior *prior, int axis, int power, const double *from, double *to)
{
    const arn_grid *grid = prior->grid;
    const long stride = stride_of(grid, axis), block = stride * grid->shape[axis];
    memset(to, 0, grid->cell_count * sizeof(double));
    for (int lag = -prior->radius[axis]; lag <= prior->radius[axis]; lag++) {
        const double tap = pow(prior->taps[axis][abs(lag)], power);
        const long shift = lag * stride;
        const long begin = shift < 0 ? -shift : 0, end = shift > 0 ? block - shift : block;
        for (long first = 0; first < grid->cell_count; first += block)
            for (long cell = first + begin; cell < first + end; cell++)
                to[cell] += tap * from[cell + shift];
    }
}

/* Smooths values by active cell. The operation is symmetric, and may work in place. */
static void smooth(const arn_prior *prior, int power, const double *from, double *to)
{
    const arn_grid *grid = prior->grid;
    for (int cell = 0; cell < grid->cell_count; cell++)
        prior->box[0][cell] =
            grid->active_of_cell[cell] >= 0 ? from[grid->active_of_cell[cell]] : 0;
    for (int axis = 0; axis < 3; axis++)
        convolve(prior, axis, power, prior->box[axis % 2], prior->box[1 - axis % 2]);
    for (int active = 0; active < grid->active_count; active++)
        to[active] = prior->box[1][grid->cell_of_active[active]];
}

arn_status arn_prior_create(arn_arena *arena, const arn_grid *grid, const arn_prior_shape *shape,
                            arn_prior *prior)
{
    *prior = (arn_prior){.grid = grid};
    prior->scale = ARN_NEW(arena, double, grid->active_count);
    for (int k = 0; k < 2; k++)
        prior->box[k] = ARN_NEW(arena, double, grid->cell_count);
    for (int axis = 0; axis < 3; axis++) {
        prior->radius[axis] = (int)fmin(ceil(shape->range[axis]), grid->shape[axis] - 1);
        prior->taps[axis] = ARN_NEW(arena, double, prior->radius[axis] + 1);
    }
    ARN_TRY(arn_arena_status(arena));

    /* Taps exp(-d / l) give the correlation (1 + d / l) exp(-d / l), which is 5% at d = 4.74 l.
     * Unlike a Gaussian's, it leaves room for the sharp changes that the data ask for. */
    for (int axis = 0; axis < 3; axis++)
        for (int lag = 0; lag <= prior->radius[axis]; lag++)
            prior->taps[axis][lag] = exp(-4.74 * lag / shape->range[axis]);

    /* A cell's variance is the sum of its squared weights, which is less near an edge. */
    for (int active = 0; active < grid->active_count; active++)
        prior->scale[active] = 1;
    smooth(prior, 2, prior->scale, prior->scale);
    for (int active = 0; active < grid->active_count; active++)
        prior->scale[active] = shape->deviation / sqrt(prior->scale[active]);
    return ARN_OK;
}

void arn_prior_apply(const arn_prior *prior, const double *noise, double *field)
{
    smooth(prior, 1, noise, field);
    for (int active = 0; active < prior->grid->active_count; active++)
        field[active] *= prior->scale[active];
}

void arn_prior_apply_transposed(const arn_prior *prior, const double *by_field, double *by_noise)
{
    for (int active = 0; active < prior->grid->active_count; active++)
        by_noise[active] = prior->scale[active] * by_field[active];
    smooth(prior, 1, by_noise, by_noise);
}
