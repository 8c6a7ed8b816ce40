#include "match/parameters/smoother.h"

#include "deck/box.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Taps exp(-d / l) give the correlation (1 + d / l) exp(-d / l), which is 5% at d = 4.74 l. Unlike
 * a Gaussian's, it leaves room for the sharp changes that the data ask for. */
static const double LENGTHS_IN_RANGE = 4.74;

/* to = the taps of a pass, raised to `power`, convolved with `from` */
static void convolve(const arn_smoother *smoother, int pass, int power, const double *from,
                     double *to)
{
    const arn_grid *grid = smoother->grid;
    memset(to, 0, grid->cell_count * sizeof(double));
    for (int t = 0; t < smoother->tap_count[pass]; t++) {
        const arn_tap *tap = &smoother->taps[pass][t];
        const double weight = pow(tap->weight, power);
        const int shift = arn_cell_at(grid, tap->offset[0], tap->offset[1], tap->offset[2]);
        int begin[3], end[3];
        for (int axis = 0; axis < 3; axis++) {
            begin[axis] = tap->offset[axis] < 0 ? -tap->offset[axis] : 0;
            end[axis] = grid->shape[axis] - (tap->offset[axis] > 0 ? tap->offset[axis] : 0);
        }
        for (int k = begin[2]; k < end[2]; k++)
            for (int j = begin[1]; j < end[1]; j++) {
                const int row = arn_cell_at(grid, 0, j, k);
                for (int i = begin[0]; i < end[0]; i++)
                    to[row + i] += weight * from[row + i + shift];
            }
    }
}

/* Each pass is symmetric, so the transpose takes them backwards. */
static void run_passes(const arn_smoother *smoother, bool backwards, int power, double *work,
                       double *field)
{
    const arn_grid *grid = smoother->grid;
    double *box[2] = {work, work + grid->cell_count};
    for (int cell = 0; cell < grid->cell_count; cell++)
        box[0][cell] = grid->active_of_cell[cell] >= 0 ? field[grid->active_of_cell[cell]] : 0;
    for (int done = 0; done < 3; done++)
        convolve(smoother, backwards ? 2 - done : done, power, box[done % 2], box[1 - done % 2]);
    for (int active = 0; active < grid->active_count; active++)
        field[active] = box[1][grid->cell_of_active[active]];
}

/* A line that moves `shear` cells along the other level axis for each along its own. */
static void lay_taps(arn_arena *arena, arn_smoother *smoother, int pass, int axis, double range,
                     double shear)
{
    const int radius = (int)fmin(ceil(range), smoother->grid->shape[axis] - 1);
    arn_tap *taps = smoother->taps[pass] = ARN_NEW(arena, arn_tap, 2 * radius + 1);
    for (int lag = -radius; taps && lag <= radius; lag++) {
        arn_tap *tap = &taps[smoother->tap_count[pass]++];
        tap->offset[axis == 0 ? 1 : 0] = (int)lround(shear * lag);
        tap->offset[axis] = lag;
        tap->weight = lag == 0 ? 1 : exp(-LENGTHS_IN_RANGE * abs(lag) / range);
    }
}

/* The ellipse of the two level ranges is the sum of a line along one axis and a sheared one, as in
 * the Cholesky factors of its matrix. */
static void lay_level_taps(arn_arena *arena, arn_smoother *smoother,
                           const arn_correlation *correlation)
{
    const double c = cos(correlation->angle * M_PI / 180), s = sin(correlation->angle * M_PI / 180);
    const double along = pow(correlation->range[0], 2), across = pow(correlation->range[1], 2);
    const double square[2] = {c * c * along + s * s * across, s * s * along + c * c * across};
    const double cross = c * s * (along - across);
    const int longer = square[1] >= square[0];
    const double shear = cross == 0 ? 0 : cross / square[longer];
    lay_taps(arena, smoother, 0, 1 - longer, sqrt(fmax(square[1 - longer] - shear * cross, 0)), 0);
    lay_taps(arena, smoother, 1, longer, sqrt(square[longer]), shear);
}

arn_status arn_smoother_create(arn_arena *arena, const arn_grid *grid,
                               const arn_correlation *correlation, arn_smoother *smoother)
{
    *smoother = (arn_smoother){.grid = grid, .scale = ARN_NEW(arena, double, grid->active_count)};
    lay_level_taps(arena, smoother, correlation);
    lay_taps(arena, smoother, 2, 2, correlation->range[2], 0);
    double *work = ARN_NEW(arena, double, 2 * (size_t)grid->cell_count);
    ARN_TRY(arn_arena_status(arena));

    /* A cell's variance is the sum of its squared weights, which is less near an edge. The passes
     * join two cells by one way only, so their squares multiply. */
    for (int active = 0; active < grid->active_count; active++)
        smoother->scale[active] = 1;
    run_passes(smoother, false, 2, work, smoother->scale);
    for (int active = 0; active < grid->active_count; active++)
        smoother->scale[active] = 1 / sqrt(smoother->scale[active]);
    arn_arena_free(arena, work);
    return ARN_OK;
}

void arn_smooth(const arn_smoother *smoother, double *work, double *field)
{
    run_passes(smoother, false, 1, work, field);
    for (int active = 0; active < smoother->grid->active_count; active++)
        field[active] *= smoother->scale[active];
}

void arn_smooth_transposed(const arn_smoother *smoother, double *work, double *field)
{
    for (int active = 0; active < smoother->grid->active_count; active++)
        field[active] *= smoother->scale[active];
    run_passes(smoother, true, 1, work, field);
}
