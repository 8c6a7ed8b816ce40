/* Preconditioners that only move numbers. */
#ifndef ARN_LINALG_PRECOND_ADAPTERS_H
#define ARN_LINALG_PRECOND_ADAPTERS_H

#include "linalg/numbering.h"
#include "linalg/operator.h"

/* M = I */
arn_preconditioner arn_no_preconditioner(void);

/* Makes a preconditioner for vectors in the numbering `own` serve those in `wanted`, which is a
 * natural one. */
arn_status arn_renumber_preconditioner(arn_arena *arena, const arn_backend *backend,
                                       const arn_numbering *own, const arn_numbering *wanted,
                                       arn_preconditioner *preconditioner);

#endif
