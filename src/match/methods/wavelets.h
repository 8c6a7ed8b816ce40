/* Orthogonal wavelet transforms of numbers that lie on a line or in a box, of any size and with
 * gaps.
 *
 * A transform is a list of plane rotations, so it is orthogonal whatever is missing. Away from gaps
 * and edges it is the textbook one. Near them the angles change, so that a constant still has just
 * one coefficient. */
#ifndef ARN_MATCH_METHODS_WAVELETS_H
#define ARN_MATCH_METHODS_WAVELETS_H

#include "core/arena.h"

typedef enum arn_wavelet_kind {
    ARN_NO_WAVELETS,
    ARN_HAAR,
    ARN_DAUBECHIES /* of four taps */
} arn_wavelet_kind;

typedef struct arn_rotation {
    int first, second;
    double cosine, sine;
} arn_rotation;

/* Zero is the identity. */
typedef struct arn_wavelets {
    size_t count;
    arn_rotation *rotations;
} arn_wavelets;

/* Adds the transform of one box. By its cells, with the first axis fastest, `places` has each
 * number's index in the vector less `offset`, or -1 for a gap. */
arn_status arn_wavelets_add(arn_arena *arena, arn_wavelets *wavelets, arn_wavelet_kind kind,
                            const int shape[3], const int *places, int offset);

/* Both work in place. */
void arn_to_wavelets(const arn_wavelets *wavelets, double *values);
void arn_from_wavelets(const arn_wavelets *wavelets, double *values);

#endif
