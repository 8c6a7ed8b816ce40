/* The solver for an extruded geometry: a transform along the extrusion, then direct solves for the
 * lowest modes, which are the worst conditioned, and conjugate gradients for the rest. */
#ifndef ARN_DNS_POISSON_PLANES_H
#define ARN_DNS_POISSON_PLANES_H

#include "dns/poisson/batch.h"
#include "dns/poisson/schur.h"
#include "dns/poisson/transform.h"

typedef struct arn_dns_planes {
    const arn_dns_grid *grid;
    arn_dns_section section;
    arn_dns_transfer there, back;
    arn_dns_transform transform;
    double *areas, *buffers[2], *x;

    int direct;   /* modes */
    int *by_rank; /* the modes, by their eigenvalues */
    bool *is_direct;
    arn_dns_schur schur;
    arn_dns_batch batch;
} arn_dns_planes;

/* With `direct` 0, it times both methods. The solver must stay in its place. */
arn_status arn_dns_prepare_planes(arn_arena *arena, const arn_dns_grid *grid, int axis,
                                  bool uses_symmetry, int direct, arn_dns_planes *solver);

/* If it `continues`, it starts from its last solution. */
arn_status arn_dns_solve_planes(arn_context *context, arn_dns_planes *solver, double tolerance,
                                bool continues, double *field);

#endif
