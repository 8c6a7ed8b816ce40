#include "linalg/low_rank.h"

#include "linalg/low_rank.kernels.h"

arn_status arn_low_rank_create(arn_arena *arena, const arn_backend *backend, int most_terms,
                               int spots, const int *nodes, int components, arn_low_rank *low_rank)
{
    const size_t numbers = (size_t)most_terms * spots * components;
    *low_rank = (arn_low_rank){.spots = spots,
                               .nodes = nodes,
                               .u = ARN_NEW_ON(arena, backend, double, numbers),
                               .v = ARN_NEW_ON(arena, backend, double, numbers)};
    return arn_space_create(arena, backend, 0, 1, ARN_PANEL, most_terms, &low_rank->sums);
}

#define SPOTS_VALUES                                                                 \
    .slices = space->slices, .components = space->components, .spots = added->spots, \
    .nodes = added->nodes

static void multiply(const void *self, const arn_space *space, const double *x, double *y,
                     const double *other)
{
    const arn_low_rank_sum *sum = self;
    const arn_low_rank *added = sum->added;
    const arn_backend alone = arn_backend_alone(space->backend);
    const arn_space sums = arn_space_narrowed(&added->sums, space->width);
    sum->base.multiply(sum->base.self, space, x, y, other);
    ARN_LAUNCH_AS(&alone, low_rank_project, arn_space_shape(space), added->terms, SPOTS_VALUES,
                  .right = sum->transposed ? added->u : added->v, .x = x, .factors = sums.totals);
    arn_space_share(&sums, added->terms);
    ARN_LAUNCH_AS(&alone, low_rank_expand, arn_space_shape(space), added->spots > 0, SPOTS_VALUES,
                  .terms = added->terms, .left = sum->transposed ? added->v : added->u,
                  .factors = sums.totals, .with_sums = other != NULL, .other = other, .y = y,
                  .partials = space->partials);
}

arn_operator arn_low_rank_operator(const arn_low_rank_sum *sum)
{
    return sum->added && sum->added->terms > 0 ? (arn_operator){sum, multiply} : sum->base;
}
