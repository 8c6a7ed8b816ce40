/* Operations on the vectors of one size. Sums do not depend on the number of threads. */
#ifndef ARN_LINALG_VECTOR_H
#define ARN_LINALG_VECTOR_H

#include "backend/backend.h"

enum {
    ARN_MAX_DOTS = 32
};

typedef struct arn_space {
    const arn_backend *backend;
    int slices, components;
    size_t length;    /* numbers in a vector; a basis is vectors end to end */
    double *partials; /* room for ARN_MAX_DOTS reductions by chunk */
} arn_space;

#define ARN_SPACE_VALUES(space) .slices = (space)->slices, .components = (space)->components

arn_status arn_space_create(arn_arena *arena, const arn_backend *backend, int slices,
                            int components, arn_space *space);

/* The sum of reduction number `which` of the `count` that the last kernel left in `partials`. */
double arn_space_sum(const arn_space *space, int count, int which);

/* y = factor x */
void arn_vector_copy(const arn_space *space, double factor, const double *x, double *y);
void arn_vector_zero(const arn_space *space, double *y);

/* dots[k] = basis_k . x */
void arn_vector_dots(const arn_space *space, int count, const double *basis, const double *x,
                     double *dots);
double arn_vector_norm(const arn_space *space, const double *x);

/* y = keep y + sum of factors[k] basis_k. Returns the norm of y. */
double arn_vector_combine(const arn_space *space, int count, const double *factors,
                          const double *basis, double keep, double *y);

/* y = keep y + factor x. Returns the norm of y. */
double arn_vector_add(const arn_space *space, double factor, const double *x, double keep,
                      double *y);

#endif
