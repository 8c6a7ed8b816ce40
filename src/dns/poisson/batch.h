/* Conjugate gradients on many modes of a section at once. Each problem has its own scalars, but one
 * exchange and one reduction in each iteration serve them all (Chronopoulos and Gear's form). */
#ifndef ARN_DNS_POISSON_BATCH_H
#define ARN_DNS_POISSON_BATCH_H

#include "dns/poisson/inverse.h"

typedef struct arn_dns_batch {
    const arn_dns_section *section;
    int columns;
    arn_dns_inverse inverse;
    arn_dns_transfer ghosts;
    int *start, *others;
    double *values, *areas, *eigenvalues;

    int run_count, inner_runs; /* the inner ones, which need no ghost, are listed first */
    int *runs;
    int panel_count; /* that have a problem still to be solved */
    int *panels, *host_panels;

    double *z, *w, *p, *s;
    double *partials[2], *scalars;
    double *dots, *host_scalars, *gammas; /* on the host */
    int *iterations;         /* of each column in the last solve, or -1 while it goes on */
    double panel_iterations; /* in all solves */
} arn_dns_batch;

arn_status arn_dns_prepare_batch(arn_arena *arena, const arn_dns_section *section,
                                 arn_dns_batch *batch);

/* Starts from x, and leaves the residual in b. It takes the modes that are not `skipped` until the
 * root of the sum of r^2 / areas is within the tolerance, and returns whether that came about. */
bool arn_dns_solve_batch(arn_dns_batch *batch, const bool *skipped, double tolerance,
                         int most_iterations, double *b, double *x);

#endif
