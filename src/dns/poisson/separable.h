/* The exact solver for a box without obstacles: transforms along two axes, and banded systems along
 * the third. If all of y and z is periodic, it transforms along all three. */
#ifndef ARN_DNS_POISSON_SEPARABLE_H
#define ARN_DNS_POISSON_SEPARABLE_H

#include "dns/poisson/chain.h"

typedef struct arn_dns_separable {
    const arn_dns_grid *grid;
    arn_dns_chain chain;
    arn_dns_lines lines;
    int band;
    double *widths, *factors;
} arn_dns_separable;

arn_status arn_dns_prepare_separable(arn_arena *arena, const arn_dns_grid *grid,
                                     arn_dns_separable *solver);

/* In place, and up to a constant. Both calls are for all ranks. */
void arn_dns_solve_separable(const arn_dns_separable *solver, double *field);

#endif
