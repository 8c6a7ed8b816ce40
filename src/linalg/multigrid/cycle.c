#include "linalg/multigrid/amg.h"

#include "linalg/multigrid/amg.kernels.h"

#define SWEEP_VALUES(level, colour)                                                 \
    .parts = arn_pattern_parts(&(level)->pattern, colour),                          \
    .slot_start = (level)->pattern.slot_start, .columns = (level)->pattern.columns, \
    .entries = (level)->entries, .inverse_diagonal = (level)->inverse_diagonal

static void sweep_forward(const arn_amg_level *level, const float *b, float *x)
{
    for (int colour = 0; colour < level->pattern.order.colour_count; colour++)
        ARN_LAUNCH(&level->backend, amg_sweep_forward,
                   arn_pattern_part_count(&level->pattern, colour), SWEEP_VALUES(level, colour),
                   .b = b, .x = x);
}

static void sweep_backward(const arn_amg_level *level, const float *b, float *x)
{
    for (int colour = level->pattern.order.colour_count - 1; colour >= 0; colour--)
        ARN_LAUNCH(&level->backend, amg_sweep_backward,
                   arn_pattern_part_count(&level->pattern, colour), SWEEP_VALUES(level, colour),
                   .b = b, .x = x);
}

static void transfer(const arn_amg_level *level, const arn_transfer *matrix, bool adds,
                     const float *x, float *y)
{
    const int slices = matrix->rows.rows / ARN_SLICE;
    ARN_LAUNCH(&level->backend, amg_transfer, ARN_CHUNKS(slices), .slices = slices,
               .slot_start = matrix->slot_start, .columns = matrix->columns,
               .entries = matrix->entries, .adds = adds, .x = x, .y = y);
}

static void solve_last(const arn_amg *amg, const float *b, float *x)
{
    if (amg->coarsest.size > 0) {
        arn_coarsest_solve(&amg->coarsest, b, x);
    } else {
        sweep_forward(&amg->levels[amg->level_count - 1], b, x);
        sweep_backward(&amg->levels[amg->level_count - 1], b, x);
    }
}

static void cycle_from(const arn_amg *amg, int depth, arn_amg_sweeps sweeps, const float *b,
                       float *x)
{
    const arn_amg_level *level = &amg->levels[depth], *coarse = level + 1;
    if (depth == amg->level_count - 1) {
        solve_last(amg, b, x);
        return;
    }

    const bool sweeps_before = sweeps != ARN_AMG_SWEEP_AFTER;
    if (sweeps_before) {
        sweep_forward(level, b, x);
        ARN_LAUNCH(&level->backend, amg_residual, arn_pattern_chunks(&level->pattern),
                   ARN_PATTERN_VALUES(&level->pattern), .entries = level->entries, .x = x,
                   .r = level->r);
    }

    /* x += P Ac^-1 P' (b - A x) */
    transfer(level, &level->restriction, false, sweeps_before ? level->r : b, coarse->b);
    cycle_from(amg, depth + 1, ARN_AMG_SWEEP_TWICE, coarse->b, coarse->x);
    transfer(level, &level->interpolation, sweeps_before, coarse->x, x);

    if (sweeps != ARN_AMG_SWEEP_BEFORE)
        sweep_backward(level, b, x);
}

void arn_amg_cycle(const arn_amg *amg, arn_amg_sweeps sweeps, const float *b, float *x)
{
    cycle_from(amg, 0, sweeps, b, x);
}
