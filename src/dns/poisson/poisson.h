/* Solves -div grad p = b, by the method that suits the geometry. All calls are for all ranks. */
#ifndef ARN_DNS_POISSON_POISSON_H
#define ARN_DNS_POISSON_POISSON_H

#include "dns/poisson/planes.h"
#include "dns/poisson/separable.h"

#define ARN_DNS_METHOD_NAMES "auto separable planes two-level"

typedef enum arn_dns_method {
    ARN_DNS_AUTO,
    ARN_DNS_SEPARABLE, /* without obstacles */
    ARN_DNS_PLANES,    /* with obstacles that all run through the box along one axis */
    ARN_DNS_TWO_LEVEL  /* with any */
} arn_dns_method;

typedef struct arn_dns_poisson_options {
    arn_dns_method method;
    int direct; /* planes, or 0 for a choice by timing */
    bool ignores_symmetry;
} arn_dns_poisson_options;

typedef struct arn_dns_poisson {
    arn_context *context;
    const arn_dns_grid *grid;
    arn_dns_method method, inner; /* the second is the two-level method's preconditioner */
    arn_dns_separable separable;
    arn_dns_planes planes;

    double *x, *r, *z, *direction, *image; /* of the two-level method */
    double solves, iterations;
} arn_dns_poisson;

/* The simplest method that can take the problem. Any later one can too. */
arn_dns_method arn_dns_simplest_method(const arn_dns_problem *problem);

/* The fields that it keeps, about. */
double arn_dns_poisson_fields(const arn_dns_grid *grid, arn_dns_method method);

/* The solver must stay in its place. */
arn_status arn_dns_prepare_poisson(arn_arena *arena, const arn_dns_grid *grid,
                                   const arn_dns_poisson_options *options, arn_dns_poisson *solver);

static inline bool arn_dns_needs_tolerance(const arn_dns_poisson *solver)
{
    return solver->method == ARN_DNS_TWO_LEVEL ||
           (solver->method == ARN_DNS_PLANES &&
            solver->planes.direct < solver->planes.section.modes);
}

/* In place, and up to a constant. The tolerance is for the root of the residual's
 * squared integral. */
arn_status arn_dns_solve_poisson(arn_dns_poisson *solver, double tolerance, double *field);

#endif
