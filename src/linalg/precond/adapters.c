#include "linalg/precond/adapters.h"

#include "linalg/vector.kernels.h"

static void copy(const void *self, const arn_space *space, void *work, const double *r, double *z)
{
    (void)self;
    (void)work;
    arn_vector_copy(space, r, z);
}

arn_preconditioner arn_no_preconditioner(void)
{
    return (arn_preconditioner){NULL, copy, 0};
}

typedef struct renumbered {
    arn_preconditioner inner;
    int slices, components; /* of its vectors */
    int *inward, *outward;  /* for each entry, its source */
} renumbered;

/* The work holds the inner r, the inner z, a slice that stays zero, and the inner work. */
static void apply_renumbered(const void *self, const arn_space *space, void *work, const double *r,
                             double *z)
{
    const renumbered *adapter = self;
    arn_space inner = {space->backend, adapter->slices, adapter->components, .width = 0};
    inner = arn_space_narrowed(&inner, space->width);
    double *inner_r = work, *inner_z = inner_r + inner.length;
    ARN_LAUNCH_OVER(&inner, vector_renumber, .source = adapter->inward, .x = r, .y = inner_r);
    adapter->inner.apply(adapter->inner.self, &inner,
                         inner_z + inner.length + (size_t)ARN_SLICE * space->width, inner_r,
                         inner_z);
    ARN_LAUNCH_OVER(space, vector_renumber, .source = adapter->outward, .x = inner_z, .y = z);
}

arn_status arn_renumber_preconditioner(arn_arena *arena, const arn_backend *backend,
                                       const arn_numbering *own, const arn_numbering *wanted,
                                       arn_preconditioner *preconditioner)
{
    const size_t own_length = arn_numbering_length(own),
                 wanted_length = arn_numbering_length(wanted);
    renumbered *adapter = ARN_NEW(arena, renumbered, 1);
    int *inward = ARN_NEW(arena, int, own_length); /* entry 0 of a natural numbering is spare */
    int *outward = ARN_NEW(arena, int, wanted_length);
    ARN_TRY(arn_arena_status(arena));

    for (size_t entry = 0; entry < wanted_length; entry++)
        outward[entry] = (int)own_length;
    for (int row = 0; row < own->vertices * own->block; row++) {
        const size_t inner = arn_numbering_entry(own, row),
                     outer = arn_numbering_entry(wanted, row);
        inward[inner] = (int)outer;
        outward[outer] = (int)inner;
    }
    *adapter = (renumbered){*preconditioner, own->slices, own->block, NULL, NULL};
    adapter->inward = ARN_MOVE(arena, backend, inward, own_length);
    adapter->outward = ARN_MOVE(arena, backend, outward, wanted_length);
    *preconditioner = (arn_preconditioner){adapter, apply_renumbered,
                                           (2 * own_length + ARN_SLICE) * sizeof(double) +
                                               adapter->inner.work_size};
    return arn_arena_status(arena);
}
