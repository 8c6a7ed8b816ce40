/* Compressed sparse rows: the format for set-up work on the host. */
#ifndef ARN_LINALG_CSR_H
#define ARN_LINALG_CSR_H

#include "backend/team.h"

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
 * start[i + 1]++ then leaves `start` as it should be. */
int arn_counts_to_cursors(int *start, int rows);

/* Fails if an int cannot count that many entries. */
arn_status arn_csr_check_size(arn_context *context, long entries);

/* The graph of I + A + A', for a matrix with sorted rows. */
arn_status arn_csr_symmetric_graph(arn_arena *arena, const arn_csr *matrix, arn_csr *graph);

/* The symmetric graph, with its diagonal, of a list of edges in which none occurs twice. */
arn_status arn_csr_from_edges(arn_arena *arena, int vertices, int edge_count, const int (*edges)[2],
                              arn_csr *graph);

arn_status arn_csr_transpose(arn_arena *arena, const arn_csr *matrix, arn_csr *transposed);

/* The graph of a b, with each row's diagonal entry first if `with_diagonal`. */
arn_status arn_csr_product_graph(arn_arena *arena, const arn_csr *a, const arn_csr *b,
                                 bool with_diagonal, arn_csr *product);

/* Sets the values of product = a b, whose graph holds that of a b. `work` has room for
 * product->columns numbers for each thread; it is zero before and after. */
void arn_csr_multiply(arn_team *team, const arn_csr *a, const arn_csr *b, double *work,
                      arn_csr *product);

void arn_csr_free(arn_arena *arena, arn_csr *matrix);

#endif
