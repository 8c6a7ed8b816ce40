/* The plain arithmetic by which the suite judges. Results live in the sample's arena, and vectors
 * have its order. */
#ifndef TESTS_LINALG_SUITE_ARITHMETIC_H
#define TESTS_LINALG_SUITE_ARITHMETIC_H

#include "samples.h"

double *zeros(const sample *s, int columns);
double *random_columns(const sample *s, int columns, uint64_t seed);
double *scaled_copy(const sample *s, double factor, const double *x);

/* A x, or with ARN_TRANSPOSED in the flags A' x, triple by triple. */
double *product(const sample *s, int flags, const double *x);

double dot(const sample *s, const double *x, const double *y);

/* Safe from overflow and underflow. */
double norm(const sample *s, const double *x);

/* y = keep y + factor x */
void combine(const sample *s, double keep, double *y, double factor, const double *x);

/* |x - y| / |y|, or |x| if y is zero. */
double distance(const sample *s, const double *x, const double *y);

/* A dense matrix has its columns end to end. */
double *dense_matrix(const sample *s);
double *dense_inverse(const sample *s, const double *matrix);

#endif
