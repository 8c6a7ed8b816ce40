/* Incomplete elimination, row by row, that drops what is small and keeps the largest of the rest.
 *
 * Only the first `pivots` indices are eliminated. The rows after them are left with their part of
 * the Schur complement, in `upper` and `diagonal`. */
#ifndef ARN_LINALG_PRECOND_THRESHOLD_H
#define ARN_LINALG_PRECOND_THRESHOLD_H

#include "linalg/csr.h"

/* A = (I + lower) diagonal (I + upper) */
typedef struct arn_threshold_factors {
    int pivots;
    arn_csr lower, upper;
    double *diagonal; /* once scaled back, a pivot is inverted */

    double drop_tolerance;
    int fill;
    double *row; /* work space */
    int *heap, *later, *earlier;
    bool *is_present;
} arn_threshold_factors;

/* The work space lies in `scratch`. */
arn_status arn_threshold_create(arn_arena *arena, arn_arena *scratch, int rows, int pivots,
                                double drop_tolerance, int fill, arn_threshold_factors *factors);

/* For rows whose largest magnitudes are about 1. It allocates nothing, so any thread may
 * call it. */
void arn_threshold_factor(const arn_csr *matrix, const arn_threshold_factors *factors);

/* Makes them the factors of the matrix whose row i is `sizes[i]` times as large. Unless
 * `signs` is NULL, every pivot gets the sign of its entry there. */
void arn_threshold_scale_back(const arn_threshold_factors *factors, const double *sizes,
                              const double *signs);

/* Which product of the factors a solve inverts. */
typedef enum arn_threshold_form {
    ARN_AS_FACTORED,
    ARN_AS_TRANSPOSED,
    ARN_AS_SYMMETRIC /* (I + upper)' diagonal (I + upper) */
} arn_threshold_form;

/* The two halves of a solve, on `width` interleaved columns. Between them, the entries beyond the
 * pivots must be solved for. */
void arn_threshold_forward(const arn_threshold_factors *factors, arn_threshold_form form, int width,
                           double *y);
void arn_threshold_backward(const arn_threshold_factors *factors, arn_threshold_form form,
                            int width, double *y);

#endif
