#include "linalg/formats/formats.h"

#include "linalg/formats/rows.kernels.h"

typedef struct stored_rows {
    int *start, *columns;
    double *values;
} stored_rows;

static void multiply(const void *self, const arn_space *space, const double *x, double *y,
                     const double *other)
{
    const stored_rows *matrix = self;
    ARN_LAUNCH_AS(space->backend, rows_multiply, arn_space_shape(space), ARN_CHUNKS(space->slices),
                  .slices = space->slices, .start = matrix->start, .columns = matrix->columns,
                  .values = matrix->values, ARN_PRODUCT_VALUES(space, x, y, other));
}

arn_status arn_store_rows(const arn_format_source *source, arn_operator *product)
{
    arn_arena *arena = source->arena;
    const arn_csr *blocks = source->blocks;
    const int nodes = arn_natural_slices(blocks->rows) * ARN_SLICE, count = arn_csr_entries(blocks);
    const size_t numbers = (size_t)count * source->block * source->block;
    stored_rows *matrix = ARN_NEW(arena, stored_rows, 1);
    int *start = ARN_NEW(arena, int, nodes + 1);
    int *columns = ARN_NEW(arena, int, count);
    double *values = ARN_NEW(arena, double, numbers);
    ARN_TRY(arn_arena_status(arena));

    for (int vertex = 0; ARN_FIRST_NODE + vertex <= nodes; vertex++)
        start[ARN_FIRST_NODE + vertex] = vertex < blocks->rows ? blocks->start[vertex] : count;
    for (int k = 0; k < count; k++)
        columns[k] = ARN_FIRST_NODE + blocks->column[k];
    for (size_t k = 0; k < numbers; k++)
        values[k] = source->scale * blocks->value[k];

    matrix->start = ARN_MOVE(arena, source->backend, start, nodes + 1);
    matrix->columns = ARN_MOVE(arena, source->backend, columns, count);
    matrix->values = ARN_MOVE(arena, source->backend, values, numbers);
    *product = (arn_operator){matrix, multiply};
    return arn_arena_status(arena);
}
