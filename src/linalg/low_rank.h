/* A sum of a few terms u v', with sparse u and v, that is added to an operator on the host. It is
 * for couplings that would spoil a matrix's pattern. */
#ifndef ARN_LINALG_LOW_RANK_H
#define ARN_LINALG_LOW_RANK_H

#include "linalg/operator.h"

typedef struct arn_sparse_entry {
    size_t index;
    double value;
} arn_sparse_entry;

/* Term t has its u from entry start[2 t] on, and its v from start[2 t + 1] up to start[2 t + 2]. An
 * index may come more than once. */
typedef struct arn_low_rank {
    int terms;
    int *start;
    arn_sparse_entry *entries;
} arn_low_rank;

typedef struct arn_low_rank_sum {
    arn_operator base;
    const arn_low_rank *added; /* may be NULL */
    bool transposed;           /* adds v u' */
} arn_low_rank_sum;

arn_operator arn_low_rank_operator(const arn_low_rank_sum *sum);

#endif
