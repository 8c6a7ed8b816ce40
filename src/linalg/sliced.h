/* A sparse matrix of ARN_BLOCK x ARN_BLOCK blocks, in the sliced format of layout.h. */
#ifndef ARN_LINALG_SLICED_H
#define ARN_LINALG_SLICED_H

#include "linalg/pattern.h"
#include "linalg/vector.h"

/* The diagonal block of a spare lane must be the identity. */
typedef struct arn_sliced {
    const arn_pattern *pattern; /* with its mirror */
    double *diagonal, *blocks;
} arn_sliced;

/* The values for a kernel's MATRIX_ARGS. */
#define ARN_MATRIX_VALUES(matrix)                                          \
    ARN_PATTERN_VALUES((matrix)->pattern), .diagonal = (matrix)->diagonal, \
                                           .blocks = (matrix)->blocks

/* All values start as zero. */
arn_status arn_sliced_create(arn_arena *arena, const arn_pattern *pattern, arn_sliced *matrix);

/* y = A x. In the same pass, dots[0] = y . other and dots[1] = y . y. */
void arn_sliced_multiply(const arn_space *space, const arn_sliced *matrix, const double *x,
                         double *y, const double *other, double dots[2]);

/* The two share their pattern. */
void arn_sliced_transpose(const arn_backend *backend, const arn_sliced *matrix,
                          arn_sliced *transposed);

#endif
