/* The linear solver for a series of Jacobians with one pattern: a Krylov method with CPR. It
 * decides how much of the multigrid hierarchy each new matrix is worth. */
#ifndef ARN_LINALG_SERIES_H
#define ARN_LINALG_SERIES_H

#include "linalg/krylov/krylov.h"
#include "linalg/low_rank.h"
#include "linalg/precond/cpr.h"

typedef struct arn_series {
    arn_method method;
    int width, restart; /* of the latest solve */
    arn_cpr cpr;
    arn_arena work_arena; /* holds the next two */
    arn_krylov krylov;
    void *work; /* of CPR */
    arn_sliced transposed;

    arn_amg_update least_update;                      /* that the next matrix gets */
    double since_numbers, since_rebuild, since_pause; /* wear */
    double setup_seconds, solve_seconds;
} arn_series;

/* A solver must not be moved once it has been used. The method must need no transpose. */
arn_status arn_series_create(arn_arena *arena, const arn_backend *backend,
                             const arn_pattern *pattern, arn_method method, arn_series *solver);

/* The iterations after which GMRES restarts, for so many unknowns in all columns and ranks. */
int arn_series_restart(double unknowns);

/* Accepts a zeroed solver. */
void arn_series_release(arn_series *solver);

/* Forgets earlier matrices and timings, so that a run does not depend on those before it. */
void arn_series_reset(arn_series *solver);

/* Tells the solver that the next matrix differs enough from the last to need `update`. */
void arn_series_expect(arn_series *solver, arn_amg_update update);

/* Marks the end of a time step, which is where rebuilds fall. Returns whether the next matrix will
 * have one, and so not depend on the matrices before it. */
bool arn_series_pause(arn_series *solver);

typedef struct arn_linear_problem {
    const arn_sliced *matrix;
    const arn_low_rank *added; /* to the matrix, but not to its preconditioner; or NULL */
    const double *weights;     /* of CPR */
    bool transposed;           /* solve A' x = b */
    bool is_repeated;          /* the matrix is that of the last solve */
    bool is_tile;              /* b and x have ARN_PANEL columns */
    const double *b;
    arn_krylov_goal goal;
} arn_linear_problem;

/* Not converging is a result, and no failure. A tile has the result of its worst column. */
arn_status arn_series_solve(arn_series *solver, const arn_linear_problem *problem, double *x,
                            arn_krylov_result *result);

#endif
