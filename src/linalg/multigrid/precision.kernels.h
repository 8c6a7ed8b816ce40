#ifndef ARN_LINALG_MULTIGRID_PRECISION_KERNELS_H
#define ARN_LINALG_MULTIGRID_PRECISION_KERNELS_H

#include "backend/launch.h"
#include "linalg/layout.h"

#define narrow_numbers_ARGS(VAL, IN, OUT) VAL(int, slices) IN(double, x) OUT(real, y)
DECLARE_KERNEL(narrow_numbers);

#define widen_numbers_ARGS(VAL, IN, OUT) VAL(int, slices) IN(real, x) OUT(double, y)
DECLARE_KERNEL(widen_numbers);

#endif
