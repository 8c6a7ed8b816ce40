/* The random systems of `scripts/bench wz`, and LAPACK's side of it. */
#ifndef BENCH_WZ_PROBLEM_H
#define BENCH_WZ_PROBLEM_H

#include "../sparse/system.h"
#include "linalg/wz/rows.h"

typedef struct problem {
    arn_wz_matrix matrix;
    double *b;
} problem;

/* `size` is the number of systems, the semibandwidth or the block size. A diagonal entry is
 * 1 + margin times the sum of the rest of its row. With no margin, the matrix is
 * like diffusion's. */
problem make_problem(arn_wz_method method, int order, int size, double margin);

double backward_error(const problem *posed, const double *x);

/* Loads that OpenBLAS. */
void open_lapack(const char *path);

/* Returns the seconds of the call alone, without the copies that it overwrites. */
double time_lapack(const problem *posed, int threads, double *x);

#endif
