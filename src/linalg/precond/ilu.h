/* Block ILU without fill, in single precision.
 *
 * Only the pivots differ from the matrix. That is exactly ILU(0) where the graph has no
 * triangles, as on a box; wells and faults make a few, whose updates are dropped. */
#ifndef ARN_LINALG_PRECOND_ILU_H
#define ARN_LINALG_PRECOND_ILU_H

#include "linalg/sliced.h"

typedef struct arn_ilu {
    const arn_backend *backend;
    const arn_pattern *pattern;
    float *factors, *inverse_pivots;
    float *first_columns; /* of the diagonal blocks */
    float *work;
} arn_ilu;

arn_status arn_ilu_create(arn_arena *arena, const arn_backend *backend, const arn_pattern *pattern,
                          arn_ilu *ilu);
void arn_ilu_factor(arn_ilu *ilu, const arn_sliced *matrix);

/* z = g + M^-1 (r - A g), where g has `guess` for its first component. NULL means g = 0. */
void arn_ilu_apply(const arn_ilu *ilu, const double *r, const float *guess, double *z);

#endif
