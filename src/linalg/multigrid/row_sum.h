/* A sum of sparse rows, as one thread gathers it. */
#ifndef ARN_LINALG_MULTIGRID_ROW_SUM_H
#define ARN_LINALG_MULTIGRID_ROW_SUM_H

#include "linalg/csr.h"

/* Work on a copy, which the compiler can keep in registers. An empty sum needs no copying back. */
typedef struct arn_row_sum {
    double *value;   /* by column */
    bool *is_listed; /* by column */
    int *list;       /* the columns, as they first came */
    int count;
} arn_row_sum;

/* An empty sum for each thread, or NULL. Only the pages that a thread uses take memory. */
static inline arn_row_sum *arn_row_sums_create(arn_arena *arena, const arn_team *team, int columns)
{
    arn_row_sum *sums = ARN_NEW(arena, arn_row_sum, arn_team_size(team));
    for (int share = 0; sums && share < arn_team_size(team); share++)
        sums[share] = (arn_row_sum){ARN_NEW(arena, double, columns), ARN_NEW(arena, bool, columns),
                                    ARN_NEW(arena, int, columns + 1L), 0};
    return arena->failed ? NULL : sums;
}

/* The column is always written, and kept if new: a branch here could not be predicted. */
static inline void arn_row_sum_add(arn_row_sum *sum, int column, double value)
{
    sum->list[sum->count] = column;
    sum->count += !sum->is_listed[column];
    sum->is_listed[column] = true;
    sum->value[column] += value;
}

static inline void arn_row_sum_add_row(arn_row_sum *sum, double factor, const arn_csr *matrix,
                                       int row)
{
    for (int k = matrix->start[row], end = matrix->start[row + 1]; k < end; k++)
        arn_row_sum_add(sum, matrix->column[k], factor * matrix->value[k]);
}

/* Returns a listed column's value, and clears it. */
static inline double arn_row_sum_take(const arn_row_sum *sum, int column)
{
    const double value = sum->value[column];
    sum->value[column] = 0;
    sum->is_listed[column] = false;
    return value;
}

#endif
