/* Jacobi and block Jacobi, in double precision. */
#ifndef ARN_LINALG_PRECOND_JACOBI_H
#define ARN_LINALG_PRECOND_JACOBI_H

#include "linalg/numbering.h"
#include "linalg/operator.h"

/* For `scale` times rows of blocks over the vertices of `numbering`, in which the result works. */
arn_status arn_jacobi_create(arn_arena *arena, const arn_backend *backend, const arn_csr *blocks,
                             double scale, const arn_numbering *numbering, bool inverts_blocks,
                             arn_preconditioner *result);

#endif
