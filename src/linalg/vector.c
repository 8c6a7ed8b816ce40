#include "linalg/vector.h"

#include "linalg/vector.kernels.h"

#include <math.h>

arn_status arn_space_create(arn_arena *arena, const arn_backend *backend, int slices,
                            int components, arn_space *space)
{
    *space = (arn_space){
        .backend = backend,
        .slices = slices,
        .components = components,
        .length = (size_t)slices * ARN_SLICE * components,
        .partials = ARN_NEW(arena, double, (size_t)ARN_CHUNKS(slices) * ARN_MAX_DOTS * ARN_SLICE),
    };
    return arn_arena_status(arena);
}

double arn_space_sum(const arn_space *space, int count, int which)
{
    return arn_partials_sum(space->partials, ARN_CHUNKS(space->slices), count, which);
}

void arn_vector_copy(const arn_space *space, double factor, const double *x, double *y)
{
    ARN_LAUNCH(space->backend, vector_copy, ARN_CHUNKS(space->slices), ARN_SPACE_VALUES(space),
               .factor = factor, .x = x, .y = y);
}

void arn_vector_zero(const arn_space *space, double *y)
{
    arn_vector_copy(space, 0, NULL, y);
}

void arn_vector_dots(const arn_space *space, int count, const double *basis, const double *x,
                     double *dots)
{
    if (count == 0)
        return;
    ARN_LAUNCH(space->backend, vector_dots, ARN_CHUNKS(space->slices), ARN_SPACE_VALUES(space),
               .count = count, .basis = basis, .x = x, .partials = space->partials);
    for (int k = 0; k < count; k++)
        dots[k] = arn_space_sum(space, count, k);
}

double arn_vector_norm(const arn_space *space, const double *x)
{
    double square = 0;
    arn_vector_dots(space, 1, x, x, &square);
    return sqrt(square);
}

double arn_vector_combine(const arn_space *space, int count, const double *factors,
                          const double *basis, double keep, double *y)
{
    ARN_LAUNCH(space->backend, vector_combine, ARN_CHUNKS(space->slices), ARN_SPACE_VALUES(space),
               .count = count, .keep = keep, .factors = factors, .basis = basis, .y = y,
               .partials = space->partials);
    return sqrt(arn_space_sum(space, 1, 0));
}

double arn_vector_add(const arn_space *space, double factor, const double *x, double keep,
                      double *y)
{
    return arn_vector_combine(space, 1, &factor, x, keep, y);
}
