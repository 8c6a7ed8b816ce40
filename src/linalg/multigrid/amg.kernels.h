#ifndef ARN_LINALG_MULTIGRID_AMG_KERNELS_H
#define ARN_LINALG_MULTIGRID_AMG_KERNELS_H

#include "backend/launch.h"
#include "linalg/layout.h"

/* clang-format off */
/* A row of the two sweeps is one of `parts`. */
#define SWEEP_ARGS(IN, OUT) \
    IN(int, parts) IN(int, slot_start) IN(int, columns) IN(float, entries) \
    IN(float, inverse_diagonal) IN(float, b) OUT(float, x)

#define amg_sweep_forward_ARGS(VAL, IN, OUT) SWEEP_ARGS(IN, OUT)
DECLARE_KERNEL(amg_sweep_forward);

#define amg_sweep_backward_ARGS(VAL, IN, OUT) SWEEP_ARGS(IN, OUT)
DECLARE_KERNEL(amg_sweep_backward);

#define amg_residual_ARGS(VAL, IN, OUT) \
    PATTERN_ARGS(VAL, IN) IN(float, entries) IN(float, x) OUT(float, r)
DECLARE_KERNEL(amg_residual);

/* Here slice s has the slots from slot_start[s] to slot_start[s + 1]. */
#define amg_transfer_ARGS(VAL, IN, OUT) \
    PATTERN_ARGS(VAL, IN) IN(float, entries) VAL(int, adds) IN(float, x) OUT(float, y)
DECLARE_KERNEL(amg_transfer);
/* clang-format on */

#endif
