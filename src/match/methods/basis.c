#include "match/methods/basis.h"

#include "match/methods/dense.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A step must keep what earlier ones have fitted, so their guides count too, though less. */
static const double FADING = 0.7;

typedef struct arn_ranked {
    double weight;
    int index;
} ranked;

static arn_status allocate(arn_arena *arena, int size, int count, arn_basis *basis)
{
    *basis = arn_whole_basis(size);
    if (count >= size)
        return ARN_OK;
    basis->count = count;
    basis->weight = ARN_NEW(arena, double, size);
    basis->ranking = ARN_NEW(arena, ranked, size);
    basis->rest = ARN_NEW(arena, double, size);
    basis->work = ARN_NEW(arena, double, size);
    return arn_arena_status(arena);
}

arn_status arn_basis_of_data(arn_arena *arena, const arn_observations *observations,
                             arn_wavelet_kind kind, int count, arn_basis *basis)
{
    int *series = ARN_NEW(arena, int, observations->count);
    ARN_TRY(allocate(arena, observations->count, count, basis));
    for (int vector = 0; series && vector < observations->vector_count; vector++) {
        int shape[3] = {0, 1, 1};
        for (int k = 0; k < observations->count; k++)
            if (observations->items[k].vector == vector)
                series[shape[0]++] = k;
        ARN_TRY(arn_wavelets_add(arena, &basis->wavelets, kind, shape, series, 0));
    }
    return arn_arena_status(arena);
}

arn_status arn_basis_of_noise(arn_arena *arena, const arn_prior *prior, arn_wavelet_kind kind,
                              int count, arn_basis *basis)
{
    const arn_parameters *parameters = prior->parameters;
    ARN_TRY(allocate(arena, prior->noise_size, count, basis));
    for (int b = 0; b < parameters->block_count; b++)
        if (parameters->blocks[b].is_field)
            ARN_TRY(arn_wavelets_add(arena, &basis->wavelets, kind, parameters->model->grid.shape,
                                     parameters->model->grid.active_of_cell,
                                     parameters->blocks[b].first));
    return ARN_OK;
}

static int heavier_first(const void *left, const void *right)
{
    const ranked *a = left, *b = right;
    return a->weight != b->weight ? (a->weight < b->weight) * 2 - 1 : a->index - b->index;
}

void arn_basis_choose(const arn_basis *basis, const double *guide)
{
    if (arn_basis_is_whole(basis))
        return;
    double *rest = basis->rest;
    memcpy(rest, guide, basis->size * sizeof(double));
    arn_to_wavelets(&basis->wavelets, rest);
    const double square = arn_sum_of_squares(basis->size, rest);
    for (int k = 0; k < basis->size; k++) {
        const double share = square > 0 ? rest[k] * rest[k] / square : 0;
        basis->weight[k] = FADING * basis->weight[k] + share;
        basis->ranking[k] = (ranked){basis->weight[k], k};
    }
    qsort(basis->ranking, basis->size, sizeof(ranked), heavier_first);

    for (int k = 0; k < basis->count - 1; k++)
        rest[basis->ranking[k].index] = 0;
    const double length = sqrt(arn_sum_of_squares(basis->size, rest));
    for (int k = 0; length > 0 && k < basis->size; k++)
        rest[k] /= length;
}

void arn_basis_reduce(const arn_basis *basis, const double *whole, double *reduced)
{
    if (arn_basis_is_whole(basis)) {
        memcpy(reduced, whole, basis->size * sizeof(double));
        return;
    }
    const int last = basis->count - 1;
    memcpy(basis->work, whole, basis->size * sizeof(double));
    arn_to_wavelets(&basis->wavelets, basis->work);
    for (int k = 0; k < last; k++)
        reduced[k] = basis->work[basis->ranking[k].index];
    reduced[last] = 0;
    for (int k = 0; k < basis->size; k++)
        reduced[last] += basis->rest[k] * basis->work[k];
}

void arn_basis_expand(const arn_basis *basis, const double *reduced, double *whole)
{
    if (arn_basis_is_whole(basis)) {
        memcpy(whole, reduced, basis->size * sizeof(double));
        return;
    }
    const int last = basis->count - 1;
    for (int k = 0; k < basis->size; k++)
        whole[k] = reduced[last] * basis->rest[k];
    for (int k = 0; k < last; k++)
        whole[basis->ranking[k].index] = reduced[k];
    arn_from_wavelets(&basis->wavelets, whole);
}
