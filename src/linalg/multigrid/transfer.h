/* Interpolation or restriction between two levels of algebraic multigrid. */
#ifndef ARN_LINALG_MULTIGRID_TRANSFER_H
#define ARN_LINALG_MULTIGRID_TRANSFER_H

#include "linalg/pattern.h"

typedef struct arn_transfer {
    arn_csr rows; /* for the set-up */

    /* For the cycle: by nodes, in the back end's memory. */
    int slices;
    int *slot_start, *columns;
    real *entries;
} arn_transfer;

/* Slices `rows`. They and their columns are the vertices of `to` and `from`, or nodes for NULL. */
arn_status arn_transfer_slice(arn_arena *arena, const arn_backend *backend, bool precise,
                              const arn_ordering *to, const arn_ordering *from,
                              arn_transfer *transfer);

#endif
