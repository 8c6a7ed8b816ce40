/* Choosing a coarse level, and interpolating from it. The matrix has its diagonal first in each
 * row, and is close to an M-matrix. */
#ifndef ARN_LINALG_MULTIGRID_COARSEN_H
#define ARN_LINALG_MULTIGRID_COARSEN_H

#include "linalg/csr.h"

/* A row whose diagonal is negative counts as its own negative. */
static inline double arn_amg_row_sign(const arn_csr *matrix, int row)
{
    return matrix->value[matrix->start[row]] < 0 ? -1 : 1;
}

typedef struct arn_splitting {
    bool *is_strong; /* by entry: the row's unknown depends strongly on the column's */
    int *coarse_of;  /* by row: its number on the coarse level, in the same order, or -1 */
    int coarse_count;
} arn_splitting;

/* The first pass of Ruge and Stueben (1987). */
arn_status arn_amg_split(arn_arena *arena, const arn_csr *matrix, arn_splitting *splitting);

/* Extended+i interpolation (De Sterck, Falgout, Nolting and Yang, 2008), truncated. */
arn_status arn_amg_interpolate(arn_arena *arena, arn_team *team, const arn_csr *matrix,
                               const arn_splitting *splitting, arn_csr *interpolation);

/* Keeps the largest few weights of each row, in place, scaled to the row's old sum. */
void arn_amg_truncate(arn_csr *interpolation);

#endif
