#include "linalg/precond/ilu.h"

#include "linalg/precond/ilu.kernels.h"

arn_status arn_ilu_create(arn_arena *arena, const arn_backend *backend, const arn_pattern *pattern,
                          arn_ilu *ilu)
{
    const size_t nodes = pattern->order.nodes;
    *ilu = (arn_ilu){.backend = backend, .pattern = pattern};
    ilu->factors = ARN_NEW(arena, float, BLOCK_AT(pattern->slots, 0, 0, 0));
    ilu->inverse_pivots = ARN_NEW(arena, float, ARN_BLOCK_AREA *nodes);
    ilu->first_columns = ARN_NEW(arena, float, ARN_BLOCK *nodes);
    ilu->work = ARN_NEW(arena, float, ARN_BLOCK *nodes);
    return arn_arena_status(arena);
}

void arn_ilu_factor(arn_ilu *ilu, const arn_sliced *matrix)
{
    const arn_pattern *pattern = ilu->pattern;
    for (int colour = 0; colour < pattern->order.colour_count; colour++)
        ARN_LAUNCH(ilu->backend, ilu_factor, arn_pattern_part_count(pattern, colour),
                   .parts = arn_pattern_parts(pattern, colour), .slot_start = pattern->slot_start,
                   .mirror = pattern->mirror, .diagonal = matrix->diagonal,
                   .blocks = matrix->blocks, .factors = ilu->factors,
                   .inverse_pivots = ilu->inverse_pivots, .first_columns = ilu->first_columns);
}

void arn_ilu_apply(const arn_ilu *ilu, const double *r, const float *guess, double *z)
{
    const arn_pattern *pattern = ilu->pattern;
    for (int colour = 0; colour < pattern->order.colour_count; colour++)
        ARN_LAUNCH(ilu->backend, ilu_forward, arn_pattern_part_count(pattern, colour),
                   ARN_PATTERN_VALUES(pattern), .parts = arn_pattern_parts(pattern, colour),
                   .factors = ilu->factors, .inverse_pivots = ilu->inverse_pivots,
                   .first_columns = ilu->first_columns, .r = r, .has_guess = guess != NULL,
                   .guess = guess, .y = ilu->work);
    for (int colour = pattern->order.colour_count - 1; colour >= 0; colour--)
        ARN_LAUNCH(ilu->backend, ilu_backward, arn_pattern_part_count(pattern, colour),
                   ARN_PATTERN_VALUES(pattern), .parts = arn_pattern_parts(pattern, colour),
                   .factors = ilu->factors, .has_guess = guess != NULL, .guess = guess,
                   .y = ilu->work, .z = z);
}
