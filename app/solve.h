/* The command that solves a system from Matrix Market files. */
#ifndef APP_SOLVE_H
#define APP_SOLVE_H

#include "job.h"

typedef struct linear_system {
    arn_matrix *matrix;
    int order, columns;
    const double *b;
    double *x;
} linear_system;

/* These print their choices and how it went. They are for all ranks. */
arn_status solve_by_krylov(job *work, const linear_system *system);
arn_status solve_by_wz(job *work, const linear_system *system);

/* The lines of a report that both have. */
void show_system(const job *work, const linear_system *system);
void show_machine(const job *work, int threads);

static inline const char *plural(int count)
{
    return count == 1 ? "" : "s";
}

#endif
