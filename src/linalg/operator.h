/* How Krylov methods see matrices and preconditioners. Both work on tiles of any width. */
#ifndef ARN_LINALG_OPERATOR_H
#define ARN_LINALG_OPERATOR_H

#include "linalg/vector.h"

typedef struct arn_operator {
    const void *self;
    /* y = A x. Unless `other` is NULL, the same pass forms the sums y . other and y . y. */
    void (*multiply)(const void *self, const arn_space *space, const double *x, double *y,
                     const double *other);
} arn_operator;

typedef struct arn_preconditioner {
    const void *self;
    /* z = M^-1 r. `work` has `work_size` bytes for each column. Sweeps multiply a filler's zero by
     * what it holds, so it must be cleared after a NaN, and when its use or its width changes. */
    void (*apply)(const void *self, const arn_space *space, void *work, const double *r, double *z);
    size_t work_size;
} arn_preconditioner;

#endif
