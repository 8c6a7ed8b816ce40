/* A few orthonormal vectors that stand for a whole space: the wavelets that have mattered most, and
 * one vector for all that they miss of the latest guide. So the guide always lies in their span. */
#ifndef ARN_MATCH_METHODS_BASIS_H
#define ARN_MATCH_METHODS_BASIS_H

#include "match/methods/wavelets.h"
#include "match/observed/observations.h"
#include "match/parameters/prior.h"

typedef struct arn_basis {
    int size, count; /* if they are equal, it is the identity */
    arn_wavelets wavelets;
    double *weight; /* by coefficient: its share of the guides so far */
    struct arn_ranked *ranking;
    double *rest; /* the last vector's coefficients */
    double *work;
} arn_basis;

static inline arn_basis arn_whole_basis(int size)
{
    return (arn_basis){.size = size, .count = size};
}

static inline bool arn_basis_is_whole(const arn_basis *basis)
{
    return basis->count == basis->size;
}

/* With a transform of each observed vector's series in time. */
arn_status arn_basis_of_data(arn_arena *arena, const arn_observations *observations,
                             arn_wavelet_kind kind, int count, arn_basis *basis);

/* With a transform of each field of the prior's noise. */
arn_status arn_basis_of_noise(arn_arena *arena, const arn_prior *prior, arn_wavelet_kind kind,
                              int count, arn_basis *basis);

/* Picks the vectors anew, for a guide of `size` numbers. Call it before reducing or expanding. */
void arn_basis_choose(const arn_basis *basis, const double *guide);

/* From `size` numbers to `count`, and the transpose. */
void arn_basis_reduce(const arn_basis *basis, const double *whole, double *reduced);
void arn_basis_expand(const arn_basis *basis, const double *reduced, double *whole);

#endif
