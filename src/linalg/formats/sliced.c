#include "linalg/formats/sliced.h"

#include "linalg/formats/sliced.kernels.h"

static size_t diagonal_size(const arn_pattern *pattern)
{
    return (size_t)pattern->order.nodes * pattern->block * pattern->block;
}

static size_t blocks_size(const arn_pattern *pattern)
{
    return AT(pattern->slots, 0) * pattern->block * pattern->block;
}

arn_status arn_sliced_create(arn_arena *arena, const arn_backend *backend,
                             const arn_pattern *pattern, arn_sliced *matrix)
{
    matrix->pattern = pattern;
    matrix->diagonal = ARN_NEW_ON(arena, backend, double, diagonal_size(pattern));
    matrix->blocks = ARN_NEW_ON(arena, backend, double, blocks_size(pattern));
    return arn_arena_status(arena);
}

typedef struct fill_task {
    const arn_csr *blocks;
    double scale;
    const arn_sliced *matrix;
} fill_task;

static inline void fill_node(const fill_task *task, int block, int node)
{
    const arn_csr *blocks = task->blocks;
    const arn_sliced *matrix = task->matrix;
    const arn_ordering *order = &matrix->pattern->order;
    const int vertex = order->vertex_of_node[node];
    if (vertex < 0) {
        for (int a = 0; a < block; a++)
            matrix->diagonal[arn_place_in_block(block, node, a, a)] = 1;
        return;
    }
    arn_row_walk walk = arn_walk_from(matrix->pattern, node);
    for (long k = blocks->start[vertex]; k < blocks->start[vertex + 1]; k++) {
        const double *values = blocks->value + k * block * block;
        const int neighbour = order->node_of_vertex[blocks->column[k]];
        if (neighbour == node)
            arn_put_block(block, task->scale, values, matrix->diagonal, node);
        else
            arn_put_block(block, task->scale, values, matrix->blocks,
                          arn_walk_to(&walk, neighbour));
    }
}

/* A scalar matrix is filled twice as fast if the compiler knows it for one. */
static void fill_nodes(const void *arguments, int begin, int end)
{
    const fill_task task = *(const fill_task *)arguments;
    const int block = task.matrix->pattern->block;
    for (int node = begin; node < end; node++)
        if (block == 1)
            fill_node(&task, 1, node);
        else
            fill_node(&task, block, node);
}

arn_status arn_sliced_from_blocks(arn_arena *arena, const arn_backend *backend,
                                  const arn_pattern *pattern, const arn_csr *blocks, double scale,
                                  arn_sliced *matrix)
{
    ARN_TRY(arn_sliced_create(arena, &(arn_backend){0}, pattern, matrix));
    arn_team_run(backend->team, fill_nodes, pattern->order.nodes,
                 &(fill_task){blocks, scale, matrix});
    matrix->diagonal = ARN_MOVE(arena, backend, matrix->diagonal, diagonal_size(pattern));
    matrix->blocks = ARN_MOVE(arena, backend, matrix->blocks, blocks_size(pattern));
    return arn_arena_status(arena);
}

static void multiply_chunks(const arn_sliced *matrix, const arn_space *space, int first, int end,
                            const double *x, double *y, const double *other)
{
    ARN_LAUNCH_AS(space->backend, sliced_multiply, arn_space_shape(space), end - first,
                  ARN_MATRIX_VALUES(matrix), .first_chunk = first,
                  ARN_PRODUCT_VALUES(space, x, y, other));
}

/* The ghosts of x are only copies, so renewing them does not count as a change. They travel while
 * the rows that need none are multiplied. */
static void multiply(const void *self, const arn_space *space, const double *x, double *y,
                     const double *other)
{
    const arn_sliced *matrix = self;
    const arn_halo *halo = matrix->pattern->halo;
    const arn_ordering *order = &matrix->pattern->order;
    const int inner = halo ? order->first_hub / ARN_GROUP : arn_own_chunks(order);
    const arn_shape shape = {space->components, space->width, true};
    arn_halo_send(halo, shape, x);
    multiply_chunks(matrix, space, 0, inner, x, y, other);
    if (halo) {
        arn_halo_receive(halo, shape, (double *)x);
        multiply_chunks(matrix, space, inner, arn_own_chunks(order), x, y, other);
    }
}

arn_operator arn_sliced_operator(const arn_sliced *matrix)
{
    return (arn_operator){matrix, multiply};
}

void arn_sliced_transpose(const arn_backend *backend, const arn_sliced *matrix,
                          arn_sliced *transposed)
{
    const arn_pattern *pattern = matrix->pattern;
    ARN_LAUNCH_AS(backend, sliced_transpose, (arn_shape){.block = pattern->block},
                  arn_pattern_chunks(pattern), .slices = pattern->order.slices,
                  .slot_start = pattern->slot_start, .mirror = pattern->mirror,
                  .diagonal = matrix->diagonal, .blocks = matrix->blocks,
                  .new_diagonal = transposed->diagonal, .new_blocks = transposed->blocks);
}
