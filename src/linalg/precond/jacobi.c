#include "linalg/precond/jacobi.h"

#include "linalg/formats/sliced.h"
#include "linalg/precond/jacobi.kernels.h"

/* A vector's components are taken `block` at a time: all at once, or one by one. */
typedef struct jacobi {
    int block;
    double *inverses;
} jacobi;

static void apply(const void *self, const arn_space *space, void *work, const double *r, double *z)
{
    const jacobi *diagonal = self;
    (void)work;
    ARN_LAUNCH_AS(space->backend, jacobi_apply, ((arn_shape){diagonal->block, space->width, true}),
                  ARN_CHUNKS(space->slices), .slices = space->slices,
                  .components = space->components, .inverses = diagonal->inverses, .r = r, .z = z);
}

static void copy_diagonal(const arn_csr *blocks, double scale, const arn_numbering *numbering,
                          bool as_blocks, double *diagonal)
{
    const int block = numbering->block;
    for (int vertex = 0; vertex < blocks->rows; vertex++)
        for (long k = blocks->start[vertex]; k < blocks->start[vertex + 1]; k++) {
            if (blocks->column[k] != vertex)
                continue;
            const double *values = blocks->value + k * block * block;
            if (as_blocks)
                arn_put_block(block, scale, values, diagonal,
                              arn_numbering_node(numbering, vertex));
            for (int a = 0; !as_blocks && a < block; a++)
                diagonal[arn_numbering_entry(numbering, vertex * block + a)] =
                    scale * values[a * block + a];
        }
}

arn_status arn_jacobi_create(arn_arena *arena, const arn_backend *backend, const arn_csr *blocks,
                             double scale, const arn_numbering *numbering, bool inverts_blocks,
                             arn_preconditioner *result)
{
    const int block = inverts_blocks ? numbering->block : 1;
    const int slices = numbering->slices * (numbering->block / block);
    const size_t size = arn_numbering_length(numbering) * block;
    jacobi *diagonal = ARN_NEW(arena, jacobi, 1);
    double *values = ARN_NEW(arena, double, size);
    ARN_TRY(arn_arena_status(arena));

    copy_diagonal(blocks, scale, numbering, inverts_blocks, values);
    *diagonal = (jacobi){block, ARN_MOVE(arena, backend, values, size)};
    ARN_TRY(arn_arena_status(arena));
    ARN_LAUNCH_AS(backend, invert_blocks, (arn_shape){.block = block}, ARN_CHUNKS(slices),
                  .slices = slices, .blocks = diagonal->inverses);
    *result = (arn_preconditioner){diagonal, apply, 0};
    return ARN_OK;
}
