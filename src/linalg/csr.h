/* Compressed sparse rows: the format for set-up work on the host. */
#ifndef ARN_LINALG_CSR_H
#define ARN_LINALG_CSR_H

#include "backend/team.h"

enum {
    ARN_SHORT_ROW = 8 /* entries, for which a search by halves does not pay */
};

/* Row i has the entries from start[i] up to start[i + 1], in any order. A graph has no values. */
typedef struct arn_csr {
    int rows, columns;
    int *start, *column;
    double *value;
} arn_csr;

static inline int arn_csr_entries(const arn_csr *matrix)
{
    return matrix->start[matrix->rows];
}

/* Turns counts in start[i + 1] into the place where row i begins. Adding an entry to row i at
 * start[i + 1]++ then leaves `start` as it should be. Returns the sum of the counts. */
int arn_counts_to_cursors(int *start, int rows);

/* Fails if an int cannot count that many entries. */
arn_status arn_csr_check_size(arn_context *context, long entries);

/* A square matrix with empty rows, and room for `entries` columns and values. */
arn_status arn_csr_create(arn_arena *arena, int rows, long entries, arn_csr *matrix);

/* The entry in row i and column j of a matrix with sorted rows, or -1. */
static inline int arn_csr_find(const arn_csr *matrix, int i, int j)
{
    int low = matrix->start[i], high = matrix->start[i + 1];
    while (high - low > ARN_SHORT_ROW) {
        const int middle = low + (high - low) / 2;
        *(j < matrix->column[middle] ? &high : &low) = middle;
    }
    for (int k = low; k < high; k++)
        if (matrix->column[k] == j)
            return k;
    return -1;
}

/* The graph of A + A', for a matrix with sorted rows. It may share the matrix's arrays. */
arn_status arn_csr_symmetric_graph(arn_arena *arena, arn_team *team, const arn_csr *matrix,
                                   arn_csr *graph);

/* The symmetric graph of a list of edges in which none occurs twice. Its rows are sorted. */
arn_status arn_csr_from_edges(arn_arena *arena, int vertices, int edge_count, const int (*edges)[2],
                              arn_csr *graph);

/* The rows of the result are sorted, and entries of one place keep their order. */
arn_status arn_csr_transpose(arn_arena *arena, const arn_csr *matrix, arn_csr *transposed);

/* How to make a matrix row by row, when the rows' lengths are not known beforehand. */
typedef struct arn_csr_recipe {
    int rows, columns;
    int longest;         /* that a row can be */
    long likely_entries; /* a guess, best on the high side */
    bool has_values;

    /* Returns the row's length. It may write one entry beyond. Each thread has its own `share`. */
    int (*make_row)(const void *task, int share, int row, int *column, double *value);
    const void *task;
    const int *work; /* the work before each row, as a `start` counts entries; or NULL if even */
} arn_csr_recipe;

/* Makes the rows on the team, whose size does not change the result. */
arn_status arn_csr_make(arn_arena *arena, arn_team *team, const arn_csr_recipe *recipe,
                        arn_csr *matrix);

void arn_csr_free(arn_arena *arena, arn_csr *matrix);

#endif
