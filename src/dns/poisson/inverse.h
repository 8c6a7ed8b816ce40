/* A factorised sparse approximate inverse G' G for each problem of a section. G has the pattern of
 * the matrix's lower triangle within the rank, and G A is the transposed factor's on
 * that pattern. */
#ifndef ARN_DNS_POISSON_INVERSE_H
#define ARN_DNS_POISSON_INVERSE_H

#include "dns/poisson/section.h"

typedef struct arn_dns_triangle {
    int *start, *others, *places;
} arn_dns_triangle;

typedef struct arn_dns_inverse {
    arn_dns_triangle triangles[2]; /* G, and its transpose */
    float *factors;
} arn_dns_inverse;

/* It lies in the back end's memory. A failure stays in the arena. */
void arn_dns_approximate_inverse(arn_arena *arena, const arn_dns_section *section,
                                 arn_dns_inverse *inverse);

#endif
