/* A linear system from files, for the programs that time Arenite and its peer. */
#ifndef BENCH_SPARSE_SYSTEM_H
#define BENCH_SPARSE_SYSTEM_H

#include <arenite/arenite.h>

typedef struct linear_system {
    arn_matrix *matrix;
    int order;
    double *b;
} linear_system;

/* Ends the program with the context's message, unless the status is ARN_OK. */
void require(const arn_context *context, arn_status status);

/* Zeroed. Ends the program if there is no memory. */
double *new_numbers(size_t count);

/* Without a file for b, it is A x for x_i = 1 + sin(i). */
linear_system read_system(arn_context *context, const char *matrix_path, const char *b_path);

/* |b - A x| / |b| for a matrix in CSR, by plain arithmetic. */
double true_residual(const arn_matrix_arrays *rows, const double *b, const double *x);

/* Sorts the values. */
double median(double *values, int count);

#endif
