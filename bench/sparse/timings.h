/* The measurements of bench_sparse. Each prints one line of JSON. */
#ifndef BENCH_SPARSE_TIMINGS_H
#define BENCH_SPARSE_TIMINGS_H

#include "system.h"

typedef struct request {
    arn_context *context;
    arn_solver_options options;
    const char *matrix_path, *b_path;
    int count; /* of columns, or of cells along a box's side */
    int block;
} request;

/* The product with a box's seven-diagonal block matrix, or a file's matrix, beside a triad. */
void time_product(const request *asked);

/* Set-up, from the rows in memory, and one solve. */
void time_solve(const request *asked);

/* BiCGSTAB as it is, and with a pass over memory for each operation of the textbook. */
void time_fusion(const request *asked);

/* Columns together, and one after another. */
void time_columns(const request *asked);

/* Columns that are supplied, checked and dropped tile by tile. */
void time_tiles(const request *asked);

#endif
