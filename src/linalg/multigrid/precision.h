/* Between the double precision of Krylov methods and set-ups, and that of a cycle. */
#ifndef ARN_LINALG_MULTIGRID_PRECISION_H
#define ARN_LINALG_MULTIGRID_PRECISION_H

#include "backend/memory.h"

/* `count` is a whole number of slices. */
void arn_narrow(const arn_backend *backend, bool precise, size_t count, const double *x, real *y);
void arn_widen(const arn_backend *backend, bool precise, size_t count, const real *x, double *y);

#endif
