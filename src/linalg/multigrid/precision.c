#include "linalg/multigrid/precision.h"

#include "linalg/multigrid/precision.kernels.h"

void arn_narrow(const arn_backend *backend, bool precise, size_t count, const double *x, real *y)
{
    const int slices = (int)(count / ARN_SLICE);
    ARN_LAUNCH_AS(backend, narrow_numbers, (arn_shape){.precise = precise}, ARN_CHUNKS(slices),
                  .slices = slices, .x = x, .y = y);
}

void arn_widen(const arn_backend *backend, bool precise, size_t count, const real *x, double *y)
{
    const int slices = (int)(count / ARN_SLICE);
    ARN_LAUNCH_AS(backend, widen_numbers, (arn_shape){.precise = precise}, ARN_CHUNKS(slices),
                  .slices = slices, .x = x, .y = y);
}
