/* Sparse factors L D L' from CHOLMOD, for many matrices of one pattern. They are copied out of the
 * library, so that they share their pattern, and any thread can solve with them. */
#ifndef ARN_DNS_POISSON_CHOLESKY_H
#define ARN_DNS_POISSON_CHOLESKY_H

#include "core/arena.h"

/* A symmetric matrix by its whole rows. */
typedef struct arn_dns_pattern {
    int order;
    int *start, *columns;
} arn_dns_pattern;

typedef struct arn_dns_cholesky {
    arn_dns_pattern matrix;
    int *permutation;
    long entries;      /* of a factor */
    int *start, *rows; /* of its columns, which begin with D; known after the first factorisation */
} arn_dns_cholesky;

arn_status arn_dns_analyse(arn_arena *arena, const arn_dns_pattern *matrix,
                           arn_dns_cholesky *cholesky);

/* `factor` gets the entries. */
arn_status arn_dns_factorise(arn_arena *arena, arn_dns_cholesky *cholesky, const double *values,
                             double *factor);

/* `work` has room for the order. */
void arn_dns_substitute(const arn_dns_cholesky *cholesky, const double *factor, double *work,
                        double *x);

#endif
