#ifndef ARN_LINALG_MULTIGRID_AMG_KERNELS_H
#define ARN_LINALG_MULTIGRID_AMG_KERNELS_H

#include "backend/launch.h"
#include "linalg/layout.h"

/* The steps of amg_jacobi, with w its damping. */
enum {
    JACOBI_FROM_ZERO, /* y = w D^-1 b */
    JACOBI_RESIDUAL,  /* y = b - A x, for the x of that step */
    JACOBI_AGAIN      /* y = x + w D^-1 (b - A x) */
};

/* clang-format off */
#define amg_sweep_forward_ARGS(VAL, IN, OUT) \
    PART_ARGS(IN) IN(int, slot_start) IN(int, columns) IN(real, entries) \
    IN(real, inverse_diagonal) IN(real, b) OUT(real, x)
DECLARE_KERNEL(amg_sweep_forward);

#define amg_sweep_backward_ARGS amg_sweep_forward_ARGS
DECLARE_KERNEL(amg_sweep_backward);

#define amg_residual_ARGS(VAL, IN, OUT) \
    PATTERN_ARGS(VAL, IN) IN(real, entries) IN(real, x) OUT(real, r)
DECLARE_KERNEL(amg_residual);

#define amg_jacobi_ARGS(VAL, IN, OUT) \
    PATTERN_ARGS(VAL, IN) IN(real, entries) IN(real, inverse_diagonal) VAL(int, step) IN(real, b) \
    IN(real, x) OUT(real, y)
DECLARE_KERNEL(amg_jacobi);

/* Here slice s has the slots from slot_start[s] to slot_start[s + 1]. */
#define amg_transfer_ARGS(VAL, IN, OUT) \
    PATTERN_ARGS(VAL, IN) IN(real, entries) VAL(int, adds) IN(real, x) OUT(real, y)
DECLARE_KERNEL(amg_transfer);

#define amg_apply_inverse_ARGS(VAL, IN, OUT) \
    VAL(int, slices) VAL(int, vertices) IN(int, node_of_vertex) IN(double, inverse) IN(real, b) \
    OUT(real, x)
DECLARE_KERNEL(amg_apply_inverse);
/* clang-format on */

#endif
