/* Block ILU without fill, whose factors may be stored in single precision. That of A' is the
 * transpose of that of A. Across ranks, each factors its own rows and columns alone. */
#ifndef ARN_LINALG_PRECOND_ILU_H
#define ARN_LINALG_PRECOND_ILU_H

#include "linalg/formats/sliced.h"

typedef enum arn_ilu_kind {
    ARN_ILU_ZERO,
    /* Only the pivots differ from the matrix, so a sweep can also form a residual. That is ILU(0)
     * where the graph has no triangles, as on a box; wells and faults make a few. */
    ARN_ILU_PIVOTS
} arn_ilu_kind;

typedef struct arn_ilu {
    const arn_backend *backend;
    const arn_pattern *pattern;
    arn_ilu_kind kind;
    bool precise;
    real *factors, *inverse_pivots;
    int *row_start, *upper_start, *places, *ranks; /* for ARN_ILU_ZERO */
    real *first_columns;                           /* of the diagonal blocks */
} arn_ilu;

/* For a pattern with blocks. With `precise`, the factors are doubles. */
arn_status arn_ilu_create(arn_arena *arena, const arn_backend *backend, const arn_pattern *pattern,
                          arn_ilu_kind kind, bool precise, arn_ilu *ilu);

/* A factorization multiplies a filler's zero by what the last one left, so clear after a NaN. */
void arn_ilu_factor(const arn_ilu *ilu, const arn_sliced *matrix);
void arn_ilu_clear(const arn_ilu *ilu);

/* z = g + M^-1 (r - A g), where g has `guess` for its first component. NULL means g = 0, and any
 * other needs ARN_ILU_PIVOTS and a vector for `work`, and has its ghosts up to date. */
void arn_ilu_apply(const arn_ilu *ilu, int width, double *work, const double *r, const real *guess,
                   double *z);

arn_preconditioner arn_ilu_preconditioner(const arn_ilu *ilu);

#endif
