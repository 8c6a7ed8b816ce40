/* The direct solver of the coarsest level: dense LU, in double precision because this level holds
 * the nearly singular mode of a closed reservoir. */
#ifndef ARN_LINALG_MULTIGRID_COARSEST_H
#define ARN_LINALG_MULTIGRID_COARSEST_H

#include "linalg/pattern.h"

enum {
    ARN_COARSEST_SIZE = 100
};

typedef struct arn_coarsest {
    const arn_ordering *order;
    int size;                        /* in vertices; at most ARN_COARSEST_SIZE */
    double (*lu)[ARN_COARSEST_SIZE]; /* by rows, with the inverse of each pivot */
} arn_coarsest;

/* `matrix` is numbered by the nodes of `order`. */
void arn_coarsest_factor(arn_coarsest *coarsest, const arn_csr *matrix);
void arn_coarsest_solve(const arn_coarsest *coarsest, const float *b, float *x);

#endif
