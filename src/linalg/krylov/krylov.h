/* Krylov methods with right preconditioning, so that they minimise or watch the true residual.
 * Each works on a tile, whose columns converge on their own. */
#ifndef ARN_LINALG_KRYLOV_KRYLOV_H
#define ARN_LINALG_KRYLOV_KRYLOV_H

#include "arenite/solver.h"
#include "linalg/operator.h"

typedef struct arn_linear_system {
    arn_operator matrix;
    arn_preconditioner preconditioner;
    void *work; /* the preconditioner's */
} arn_linear_system;

typedef struct arn_krylov_goal {
    double reduction;      /* stop at |b - A x| <= reduction |b| */
    double easy_reduction; /* if it is larger, it will do after a few iterations */
    int max_iterations;    /* an iteration is one use of the preconditioner */
    bool has_guess;        /* x holds a first guess; otherwise it is overwritten */
    bool resumes;          /* as has_guess, and the last solve's iterations go on counting */
    bool confirms;         /* check success on b - A x itself, and not only on its recurrence */
    arn_monitor_function *monitor;
    void *monitor_user;
    const atomic_bool *must_stop; /* may be NULL; once it is set, the results mean nothing */
} arn_krylov_goal;

typedef struct arn_krylov_result {
    arn_outcome outcome;
    int iterations;
    double first_residual, residual; /* norms, relative to |b| */
} arn_krylov_result;

/* A method and its memory. */
typedef struct arn_krylov {
    const struct arn_krylov_method *method;
    int restart;
    arn_space space; /* for the widest tile */
    double *vectors, *scalars;
    double *watched; /* the host's view of the first scalars */
    int *reported;   /* by column: iterations that the monitor has been told of */
} arn_krylov;

/* Whether the method also needs A' and the transposed preconditioner. */
bool arn_krylov_needs_transpose(arn_method method);

/* What arn_krylov_create takes for each column. */
size_t arn_krylov_column_bytes(arn_method method, int restart, int slices, int components);

/* For tiles of up to `width` columns. GMRES and Richardson restart after `restart` iterations. */
arn_status arn_krylov_create(arn_arena *arena, const arn_backend *backend, arn_method method,
                             int restart, int slices, int components, int width,
                             arn_krylov *krylov);

/* Solves A x = b for a tile of `width` columns, with a result for each. `transposed` is NULL unless
 * the method needs it. The results mean nothing if the back end has failed. */
void arn_krylov_solve(const arn_krylov *krylov, const arn_linear_system *system,
                      const arn_linear_system *transposed, const arn_krylov_goal *goal, int width,
                      const double *b, double *x, arn_krylov_result *results);

#endif
