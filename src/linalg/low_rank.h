/* A sum of a few terms u v' that is added to an operator. It is for couplings that would spoil a
 * matrix's pattern. All u and v are zero but at the same few nodes, the spots. */
#ifndef ARN_LINALG_LOW_RANK_H
#define ARN_LINALG_LOW_RANK_H

#include "linalg/operator.h"

/* The arrays are in the back end's memory. */
typedef struct arn_low_rank {
    int terms, spots;
    const int *nodes; /* by spot: none twice, and -1 for that of another rank */
    double *u, *v;    /* by term, spot and component */
    arn_space sums;   /* has v' x for each term */
} arn_low_rank;

/* For tiles of up to a panel. It keeps `nodes`, and starts with no terms. */
arn_status arn_low_rank_create(arn_arena *arena, const arn_backend *backend, int most_terms,
                               int spots, const int *nodes, int components, arn_low_rank *low_rank);

typedef struct arn_low_rank_sum {
    arn_operator base;
    const arn_low_rank *added; /* may be NULL */
    bool transposed;           /* adds v u' */
} arn_low_rank_sum;

/* `sum` must last as long as the operator is used. */
arn_operator arn_low_rank_operator(const arn_low_rank_sum *sum);

#endif
