/* Hartley transforms of many lines, in place: by FFTW on the host, and by a kernel on a device. */
#ifndef ARN_DNS_POISSON_FOURIER_H
#define ARN_DNS_POISSON_FOURIER_H

#include "backend/backend.h"

/* Lines of `length` values that lie `stride` apart. They stand in a grid of `counts`, with `steps`
 * between them. Either the stride or the first step is 1. */
typedef struct arn_dns_lines {
    int length;
    long stride;
    int counts[2];
    long steps[2];
} arn_dns_lines;

typedef struct arn_dns_fourier {
    const arn_backend *backend;
    arn_dns_lines lines;
    struct fftw_plan_s **plan;
    double *turns, *scratch;
} arn_dns_fourier;

void arn_dns_plan_fourier(arn_arena *arena, const arn_backend *backend, const arn_dns_lines *lines,
                          arn_dns_fourier *fourier);

/* Without a scale, doing it twice multiplies by the length. */
void arn_dns_run_fourier(const arn_dns_fourier *fourier, double scale, double *data);

#endif
