#include "linalg/sliced.h"

#include "linalg/sliced.kernels.h"

arn_status arn_sliced_create(arn_arena *arena, const arn_pattern *pattern, arn_sliced *matrix)
{
    matrix->pattern = pattern;
    matrix->diagonal = ARN_NEW(arena, double, BLOCK_AT(pattern->order.slices, 0, 0, 0));
    matrix->blocks = ARN_NEW(arena, double, BLOCK_AT(pattern->slots, 0, 0, 0));
    return arn_arena_status(arena);
}

void arn_sliced_multiply(const arn_space *space, const arn_sliced *matrix, const double *x,
                         double *y, const double *other, double dots[2])
{
    ARN_LAUNCH(space->backend, matrix_multiply, arn_pattern_chunks(matrix->pattern),
               ARN_MATRIX_VALUES(matrix), .x = x, .other = other, .y = y,
               .partials = space->partials);
    for (int which = 0; which < 2; which++)
        dots[which] = arn_space_sum(space, 2, which);
}

void arn_sliced_transpose(const arn_backend *backend, const arn_sliced *matrix,
                          arn_sliced *transposed)
{
    const arn_pattern *pattern = matrix->pattern;
    ARN_LAUNCH(backend, matrix_transpose, arn_pattern_chunks(pattern),
               .slices = pattern->order.slices, .slot_start = pattern->slot_start,
               .mirror = pattern->mirror, .diagonal = matrix->diagonal, .blocks = matrix->blocks,
               .new_diagonal = transposed->diagonal, .new_blocks = transposed->blocks);
}
