/* Lines to and from the eigenvectors of one axis's -div grad: by an FFT if it is periodic and
 * uniform, and otherwise by a dense product. The modes' squares sum to the integral of
 * the square. */
#ifndef ARN_DNS_POISSON_TRANSFORM_H
#define ARN_DNS_POISSON_TRANSFORM_H

#include "dns/mesh/line.h"
#include "dns/poisson/fourier.h"

typedef struct arn_dns_transform {
    const arn_backend *backend;
    arn_dns_lines lines;
    double *eigenvalues; /* on the host; the first is 0 */

    bool is_dense;
    double *matrices[2]; /* forward and back */
    arn_dns_fourier fourier;
    double scales[2];
} arn_dns_transform;

static inline bool arn_dns_has_fourier(const arn_dns_axis *axis)
{
    return axis->is_periodic && arn_dns_is_uniform(axis);
}

/* For all ranks. Where the stride or the first step is 1, an array has room for whole slices. */
arn_status arn_dns_plan_transform(arn_arena *arena, const arn_backend *backend,
                                  const arn_dns_problem *problem, int axis,
                                  const arn_dns_lines *lines, arn_dns_transform *transform);

/* A dense one writes `to`, and the others work in `from`. Returns the one with the result. */
double *arn_dns_run_transform(const arn_dns_transform *transform, bool is_back, double *from,
                              double *to);

#endif
