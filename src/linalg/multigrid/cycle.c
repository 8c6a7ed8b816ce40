#include "linalg/multigrid/amg.h"

#include "linalg/multigrid/amg.kernels.h"
#include "linalg/multigrid/precision.h"

#define SWEEP_VALUES(level, colour)                                                     \
    ARN_PART_VALUES(&(level)->pattern, colour),                                         \
        .slot_start = (level)->pattern.slot_start, .columns = (level)->pattern.columns, \
        .entries = (level)->entries, .inverse_diagonal = (level)->inverse_diagonal

static void sweep_forward(const arn_amg_level *level, arn_shape shape, const real *b, real *x)
{
    for (int colour = 0; colour < level->pattern.order.colour_count; colour++)
        ARN_LAUNCH_AS(&level->backend, amg_sweep_forward, shape,
                      arn_pattern_part_count(&level->pattern, colour), SWEEP_VALUES(level, colour),
                      .b = b, .x = x);
}

static void sweep_backward(const arn_amg_level *level, arn_shape shape, const real *b, real *x)
{
    for (int colour = level->pattern.order.colour_count - 1; colour >= 0; colour--)
        ARN_LAUNCH_AS(&level->backend, amg_sweep_backward, shape,
                      arn_pattern_part_count(&level->pattern, colour), SWEEP_VALUES(level, colour),
                      .b = b, .x = x);
}

static void transfer(const arn_amg_level *level, arn_shape shape, const arn_transfer *matrix,
                     bool adds, const real *x, real *y)
{
    const int slices = matrix->slices;
    ARN_LAUNCH_AS(&level->backend, amg_transfer, shape, ARN_CHUNKS(slices), .slices = slices,
                  .slot_start = matrix->slot_start, .columns = matrix->columns,
                  .entries = matrix->entries, .adds = adds, .x = x, .y = y);
}

static void solve_last(const arn_amg *amg, arn_shape shape, const real *b, real *x)
{
    const arn_amg_level *level = &amg->levels[amg->level_count - 1];
    if (amg->coarsest.order) {
        arn_coarsest_solve(&amg->coarsest, &level->backend, shape, b, x);
    } else {
        sweep_forward(level, shape, b, x);
        sweep_backward(level, shape, b, x);
    }
}

/* Returns the next vector of the work, which is one for `level`. */
static real *take_vector(real **work, const arn_amg_level *level, arn_shape shape)
{
    real *vector = *work;
    *work = arn_reals_from(vector, shape.precise, (size_t)level->pattern.order.nodes * shape.width);
    return vector;
}

static void cycle_from(const arn_amg *amg, int depth, arn_amg_sweeps sweeps, arn_shape shape,
                       real *work, const real *b, real *x)
{
    const arn_amg_level *level = &amg->levels[depth], *coarse = level + 1;
    if (depth == amg->level_count - 1) {
        solve_last(amg, shape, b, x);
        return;
    }

    real *r = take_vector(&work, level, shape);
    const bool sweeps_before = sweeps != ARN_AMG_SWEEP_AFTER;
    if (sweeps_before) {
        sweep_forward(level, shape, b, x);
        ARN_LAUNCH_AS(&level->backend, amg_residual, shape, arn_pattern_chunks(&level->pattern),
                      ARN_PATTERN_VALUES(&level->pattern), .entries = level->entries, .x = x,
                      .r = r);
    }

    /* x += P Ac^-1 P' (b - A x) */
    real *coarse_b = take_vector(&work, coarse, shape);
    real *coarse_x = take_vector(&work, coarse, shape);
    transfer(level, shape, &level->restriction, false, sweeps_before ? r : b, coarse_b);
    cycle_from(amg, depth + 1, ARN_AMG_SWEEP_TWICE, shape, work, coarse_b, coarse_x);
    transfer(level, shape, &level->interpolation, sweeps_before, coarse_x, x);

    if (sweeps != ARN_AMG_SWEEP_BEFORE)
        sweep_backward(level, shape, b, x);
}

void arn_amg_cycle(const arn_amg *amg, arn_amg_sweeps sweeps, int width, real *work, const real *b,
                   real *x)
{
    cycle_from(amg, 0, sweeps, (arn_shape){1, width, amg->precise}, work, b, x);
}

static void apply(const void *self, const arn_space *space, void *work, const double *r, double *z)
{
    const arn_amg *amg = self;
    const arn_shape shape = {1, space->width, amg->precise};
    real *b = take_vector(&work, amg->levels, shape);
    real *x = take_vector(&work, amg->levels, shape);
    arn_narrow(amg->backend, amg->precise, space->length, r, b);
    cycle_from(amg, 0, ARN_AMG_SWEEP_TWICE, shape, work, b, x);
    arn_widen(amg->backend, amg->precise, space->length, x, z);
}

arn_preconditioner arn_amg_preconditioner(const arn_amg *amg)
{
    const size_t reals = 2L * amg->pattern->order.nodes + amg->work_length;
    return (arn_preconditioner){amg, apply, reals * arn_real_size(amg->precise)};
}
