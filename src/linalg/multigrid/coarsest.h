/* The direct solver of the coarsest level. It is a dense inverse, which a device applies in one
 * step, and in double precision because this level holds the nearly singular mode of a closed
 * reservoir. */
#ifndef ARN_LINALG_MULTIGRID_COARSEST_H
#define ARN_LINALG_MULTIGRID_COARSEST_H

#include "linalg/pattern.h"

enum {
    ARN_COARSEST_SIZE = 100
};

typedef struct arn_coarsest {
    const arn_ordering *order; /* of at most ARN_COARSEST_SIZE vertices, or NULL for no solver */
    double *square;            /* by vertices */
    double *staged;            /* the host's view of `inverse` */

    /* In the back end's memory. The inverse has a column of nodes for each vertex. */
    double *inverse;
    int *node_of_vertex;
} arn_coarsest;

arn_status arn_coarsest_create(arn_arena *arena, const arn_backend *backend,
                               const arn_ordering *order, arn_coarsest *coarsest);

/* Inverts `scale` times the matrix. Its rows are nodes if `by_nodes`, and else vertices. */
void arn_coarsest_factor(const arn_coarsest *coarsest, const arn_backend *backend,
                         const arn_csr *matrix, double scale, bool by_nodes);
void arn_coarsest_solve(const arn_coarsest *coarsest, const arn_backend *backend, arn_shape shape,
                        const real *b, real *x);

#endif
