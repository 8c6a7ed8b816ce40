/* The dense algebra of the methods, by BLAS and LAPACK. */
#ifndef ARN_MATCH_METHODS_DENSE_H
#define ARN_MATCH_METHODS_DENSE_H

#include "core/arena.h"

/* Stored by rows. */
typedef struct arn_dense {
    int rows, columns;
    double *values;
    bool is_transposed; /* it stands for the transpose of what is stored */
} arn_dense;

/* ARN_UNAVAILABLE, with what to install, if this build has no LAPACK. */
arn_status arn_dense_check(arn_context *context);

static inline arn_dense arn_dense_create(arn_arena *arena, int rows, int columns)
{
    return (arn_dense){rows, columns, ARN_NEW(arena, double, (size_t)rows *columns), false};
}

static inline arn_dense arn_as_row(int count, double *values)
{
    return (arn_dense){1, count, values, false};
}

static inline arn_dense arn_transposed(arn_dense a)
{
    a.is_transposed = !a.is_transposed;
    return a;
}

static inline double *arn_dense_row(arn_dense a, int row)
{
    return a.values + (size_t)row * a.columns;
}

static inline double arn_sum_of_squares(int count, const double *values)
{
    double sum = 0;
    for (int k = 0; k < count; k++)
        sum += values[k] * values[k];
    return sum;
}

/* c = scale a b + keep c */
void arn_dense_multiply(double scale, arn_dense a, arn_dense b, double keep, arn_dense c);

/* p = (g g' + damping I)^-1 g, which is also g (g' g + damping I)^-1. It factors the smaller. */
arn_status arn_damped_inverse(arn_context *context, arn_dense g, double damping, arn_dense p);

#endif
