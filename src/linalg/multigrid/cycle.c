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
    arn_halo_exchange(level->pattern.halo, shape, x);
    for (int colour = level->pattern.order.colour_count - 1; colour >= 0; colour--)
        ARN_LAUNCH_AS(&level->backend, amg_sweep_backward, shape,
                      arn_pattern_part_count(&level->pattern, colour), SWEEP_VALUES(level, colour),
                      .b = b, .x = x);
}

/* One step of amg_jacobi, which for all but the first reads the ghosts of x. */
static void jacobi(const arn_amg_level *level, arn_shape shape, int step, const real *b, real *x,
                   real *y)
{
    if (x)
        arn_halo_exchange(level->pattern.halo, shape, x);
    ARN_LAUNCH_AS(&level->backend, amg_jacobi, shape, arn_own_chunks(&level->pattern.order),
                  ARN_PATTERN_VALUES(&level->pattern), .entries = level->entries,
                  .inverse_diagonal = level->inverse_diagonal, .step = step, .b = b, .x = x,
                  .y = y);
}

static bool is_swept(const arn_amg_level *level)
{
    return level->pattern.order.kind != ARN_ORDER_GIVEN;
}

static void transfer(const arn_amg_level *level, arn_shape shape, const arn_transfer *matrix,
                     bool adds, const real *x, real *y)
{
    const int slices = matrix->slices;
    ARN_LAUNCH_AS(&level->backend, amg_transfer, shape, ARN_CHUNKS(slices), .slices = slices,
                  .slot_start = matrix->slot_start, .columns = matrix->columns,
                  .entries = matrix->entries, .adds = adds, .x = x, .y = y);
}

static void solve_last(const arn_amg *amg, arn_shape shape, real *work, const real *b, real *x)
{
    const arn_amg_level *level = &amg->levels[amg->level_count - 1];
    if (amg->coarsest.order) {
        arn_coarsest_solve(&amg->coarsest, &level->backend, shape, b, x);
    } else if (amg->boomer) {
        arn_boomer_solve(amg->boomer, shape, b, x);
    } else if (is_swept(level)) {
        sweep_forward(level, shape, b, x);
        sweep_backward(level, shape, b, x);
    } else {
        jacobi(level, shape, JACOBI_FROM_ZERO, b, NULL, work);
        jacobi(level, shape, JACOBI_AGAIN, b, work, x);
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
                       real *work, const real *b, real *x);

/* x = P Ac^-1 P' r, or with `adds` x += that */
static void correct(const arn_amg *amg, int depth, arn_shape shape, real *work, const real *r,
                    bool adds, real *x)
{
    const arn_amg_level *level = &amg->levels[depth];
    real *coarse_b = take_vector(&work, level + 1, shape);
    real *coarse_x = take_vector(&work, level + 1, shape);
    transfer(level, shape, &level->restriction, false, r, coarse_b);
    cycle_from(amg, depth + 1, ARN_AMG_SWEEP_TWICE, shape, work, coarse_b, coarse_x);
    transfer(level, shape, &level->interpolation, adds, coarse_x, x);
}

static void cycle_from(const arn_amg *amg, int depth, arn_amg_sweeps sweeps, arn_shape shape,
                       real *work, const real *b, real *x)
{
    const arn_amg_level *level = &amg->levels[depth];
    if (depth == amg->level_count - 1) {
        solve_last(amg, shape, work, b, x);
        return;
    }

    real *r = take_vector(&work, level, shape);
    if (!is_swept(level)) { /* Jacobi cannot work in place, so x and r trade places until the end */
        jacobi(level, shape, JACOBI_FROM_ZERO, b, NULL, r);
        jacobi(level, shape, JACOBI_RESIDUAL, b, r, x);
        correct(amg, depth, shape, work, x, true, r);
        jacobi(level, shape, JACOBI_AGAIN, b, r, x);
        return;
    }

    const bool sweeps_before = sweeps != ARN_AMG_SWEEP_AFTER;
    if (sweeps_before) {
        sweep_forward(level, shape, b, x);
        arn_halo_exchange(level->pattern.halo, shape, x);
        ARN_LAUNCH_AS(&level->backend, amg_residual, shape, arn_own_chunks(&level->pattern.order),
                      ARN_PATTERN_VALUES(&level->pattern), .entries = level->entries, .x = x,
                      .r = r);
    }
    correct(amg, depth, shape, work, sweeps_before ? r : b, sweeps_before, x);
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
