#include "linalg/vector.h"

#include "linalg/vector.kernels.h"

arn_status arn_space_create(arn_arena *arena, const arn_backend *backend, int slices,
                            int components, int width, int most_sums, arn_space *space)
{
    const size_t sums = (size_t)most_sums * width;
    *space = (arn_space){.backend = backend,
                         .slices = slices,
                         .components = components,
                         .own_chunks = ARN_CHUNKS(slices)};
    space->partials = ARN_NEW_ON(arena, backend, double, ARN_CHUNKS(slices) * sums);
    space->totals = ARN_NEW_ON(arena, backend, double, sums);
    space->host_totals = arn_backend_shadow(arena, backend, space->totals, sums * sizeof(double));
    *space = arn_space_narrowed(space, width);
    return arn_arena_status(arena);
}

arn_space arn_space_narrowed(const arn_space *space, int width)
{
    arn_space narrowed = *space;
    narrowed.width = width;
    narrowed.length = (size_t)space->slices * ARN_SLICE * space->components * width;
    return narrowed;
}

arn_status arn_sums_create(arn_arena *arena, const arn_backend *backend, int rows, int most_sums,
                           arn_space *space)
{
    return arn_space_create(arena, backend, rows * ARN_CHUNK, 1, 1, most_sums, space);
}

void arn_space_total_into(const arn_space *space, int count, int maxima, double *totals)
{
    const arn_backend alone = arn_backend_alone(space->backend);
    ARN_LAUNCH_AS(&alone, total_partials, arn_space_shape(space), count,
                  .chunks = space->own_chunks, .count = count, .maxima = maxima,
                  .partials = space->partials, .totals = totals);
}

void arn_space_total(const arn_space *space, int count, int first)
{
    arn_space_total_into(space, count, 0, space->totals + (size_t)first * space->width);
}

void arn_space_bring(const arn_space *space, int count, int maxima, double *sums)
{
    const size_t numbers = (size_t)count * space->width;
    arn_backend_download(space->backend, sums, space->totals, numbers * sizeof(double));
    arn_split_sum(space->backend->split, sums, numbers, maxima * space->width);
}

void arn_space_share(const arn_space *space, int count)
{
    if (!space->backend->split)
        return;
    arn_space_bring(space, count, 0, space->host_totals);
    arn_backend_upload(space->backend, space->totals, space->host_totals,
                       sizeof(double) * count * space->width);
}

void arn_space_fetch(const arn_space *space, int count, int maxima, double *sums)
{
    arn_space_total_into(space, count, maxima, space->totals);
    arn_space_bring(space, count, maxima, sums);
}

void arn_vector_add(const arn_space *space, double factor, const double *x, double keep, double *y)
{
    ARN_LAUNCH_OVER(space, vector_add, .factor = factor, .x = x, .keep = keep, .y = y,
                    .partials = space->partials);
}

void arn_vector_copy(const arn_space *space, const double *x, double *y)
{
    arn_vector_add(space, 1, x, 0, y);
}

void arn_vector_zero(const arn_space *space, double *y)
{
    arn_vector_add(space, 0, NULL, 0, y);
}

void arn_vector_combine(const arn_space *space, int count, const double *factors,
                        const double *basis, double *y)
{
    ARN_LAUNCH_OVER(space, vector_combine, .count = count, .factors = factors, .basis = basis,
                    .y = y, .partials = space->partials);
}

void arn_vector_dots(const arn_space *space, int count, const double *basis, const double *x)
{
    if (count > 0)
        ARN_LAUNCH_OVER(space, vector_dots, .count = count, .basis = basis, .x = x,
                        .partials = space->partials);
}
