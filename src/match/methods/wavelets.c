#include "match/methods/wavelets.h"

#include <math.h>

/* Daubechies' filter of four taps is two layers of rotations: this one between the pairs, and then
 * one within them. Haar's is the second layer alone. */
static const double DAUBECHIES_ANGLE = M_PI / 6;

typedef struct slot {
    int index;       /* -1 for a gap */
    double constant; /* what the rotations so far have made of a vector of ones */
} slot;

/* Every so many slots of the box. */
typedef struct band {
    slot *origin;
    int shape[3];
    size_t stride[3];
} band;

typedef struct builder {
    arn_arena *arena;
    arn_wavelets *wavelets;
    arn_wavelet_kind kind;
} builder;

static void rotate_pair(double cosine, double sine, double *first, double *second)
{
    const double turned = cosine * *first + sine * *second;
    *second = cosine * *second - sine * *first;
    *first = turned;
}

static void add_rotation(const builder *b, slot *first, slot *second, double angle)
{
    arn_wavelets *all = b->wavelets;
    arn_rotation *rotations =
        arn_arena_grow(b->arena, all->rotations, all->count + 1, sizeof *rotations);
    if (!rotations)
        return;
    all->rotations = rotations;
    rotations[all->count++] = (arn_rotation){first->index, second->index, cos(angle), sin(angle)};
    rotate_pair(cos(angle), sin(angle), &first->constant, &second->constant);
}

/* Leaves the smooth part in the even slots, and the details in the odd ones. */
static void split_line(const builder *b, slot *line, int length, size_t stride)
{
    for (int k = 1; b->kind == ARN_DAUBECHIES && k + 1 < length; k += 2) {
        slot *odd = line + k * stride, *next = odd + stride;
        if (odd->index >= 0 && next->index >= 0)
            add_rotation(b, odd, next, DAUBECHIES_ANGLE);
    }
    for (int k = 0; k + 1 < length; k += 2) {
        slot *even = line + k * stride, *odd = even + stride;
        if (even->index < 0) {
            *even = *odd;
            odd->index = -1;
        } else if (odd->index >= 0) {
            add_rotation(b, even, odd, atan2(odd->constant, even->constant));
            odd->constant =
                even->constant; /* so that it is split in the same way along other axes */
        }
    }
}

/* Splits a band into itself, now the smooth half, and the half that it returns. */
static band split_band(const builder *b, band *whole, int axis)
{
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    for (int j = 0; j < whole->shape[v]; j++)
        for (int i = 0; i < whole->shape[u]; i++)
            split_line(b, whole->origin + i * whole->stride[u] + j * whole->stride[v],
                       whole->shape[axis], whole->stride[axis]);
    band details = *whole;
    details.origin += whole->stride[axis];
    details.shape[axis] /= 2;
    whole->shape[axis] -= details.shape[axis];
    details.stride[axis] = whole->stride[axis] *= 2;
    return details;
}

/* Mallat's scheme: a level makes up to eight bands, and the smoothest goes on to the next. */
static void split_level(const builder *b, band *smooth)
{
    band bands[8] = {*smooth};
    int count = 1;
    for (int axis = 0; axis < 3; axis++) {
        if (bands[0].shape[axis] == 1)
            continue;
        for (int k = 0; k < count; k++)
            bands[count + k] = split_band(b, &bands[k], axis);
        count *= 2;
    }
    *smooth = bands[0];
}

arn_status arn_wavelets_add(arn_arena *arena, arn_wavelets *wavelets, arn_wavelet_kind kind,
                            const int shape[3], const int *places, int offset)
{
    const size_t plane = (size_t)shape[0] * shape[1], size = plane * shape[2];
    slot *slots = ARN_NEW(arena, slot, size);
    ARN_TRY(arn_arena_status(arena));
    for (size_t k = 0; k < size; k++)
        slots[k] = (slot){places[k] < 0 ? -1 : places[k] + offset, 1};

    const builder b = {arena, wavelets, kind};
    band smooth = {slots, {shape[0], shape[1], shape[2]}, {1, shape[0], plane}};
    while (smooth.shape[0] > 1 || smooth.shape[1] > 1 || smooth.shape[2] > 1)
        split_level(&b, &smooth);
    arn_arena_free(arena, slots);
    return arn_arena_status(arena);
}

void arn_to_wavelets(const arn_wavelets *wavelets, double *values)
{
    for (size_t k = 0; k < wavelets->count; k++) {
        const arn_rotation *turn = &wavelets->rotations[k];
        rotate_pair(turn->cosine, turn->sine, &values[turn->first], &values[turn->second]);
    }
}

void arn_from_wavelets(const arn_wavelets *wavelets, double *values)
{
    for (size_t k = wavelets->count; k-- > 0;) {
        const arn_rotation *turn = &wavelets->rotations[k];
        rotate_pair(turn->cosine, -turn->sine, &values[turn->first], &values[turn->second]);
    }
}
