#include "linalg/picks.h"

#include "linalg/picks.kernels.h"

arn_status arn_picks_create(arn_arena *arena, const arn_backend *backend, int stride, int numbers,
                            int count, const int *nodes, arn_picks *picks)
{
    int *copy = arn_arena_copy(arena, nodes, count, sizeof *nodes);
    *picks = (arn_picks){arn_backend_alone(backend), count, stride,
                         .nodes = ARN_MOVE(arena, backend, copy, count)};
    if (backend->device)
        picks->staged = ARN_NEW_ON(arena, backend, double, (numbers * (size_t)count));
    return arn_arena_status(arena);
}

#define LAUNCH_ON_PICKS(name, ...)                                                       \
    ARN_LAUNCH_AS(&picks->backend, name, shape, ARN_ITEM_ROWS(picks->count),             \
                  .count = picks->count, .nodes = picks->nodes, .stride = picks->stride, \
                  .components = shape.block, .columns = shape.width, __VA_ARGS__)

void arn_pick(const arn_picks *picks, arn_shape shape, const real *x, real *packed)
{
    real *to = picks->staged ? picks->staged : packed;
    LAUNCH_ON_PICKS(pick_entries, .x = x, .packed = to);
    arn_backend_download(&picks->backend, packed, to, picks->count * arn_picked_bytes(shape));
}

void arn_pick_from_all(const arn_picks *picks, arn_shape shape, const real *x, real *packed)
{
    arn_pick(picks, shape, x, packed);
    arn_split_merge(picks->backend.split, packed, picks->count * arn_picked_bytes(shape));
}

void arn_put(const arn_picks *picks, arn_shape shape, const real *packed, bool adds, real *x)
{
    if (picks->staged)
        arn_backend_upload(&picks->backend, picks->staged, packed,
                           picks->count * arn_picked_bytes(shape));
    LAUNCH_ON_PICKS(put_entries, .packed = picks->staged ? picks->staged : packed, .adds = adds,
                    .x = x);
}
