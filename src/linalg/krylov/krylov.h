/* Krylov methods with right preconditioning, so that they minimise or watch the true residual. */
#ifndef ARN_LINALG_KRYLOV_KRYLOV_H
#define ARN_LINALG_KRYLOV_KRYLOV_H

#include "linalg/vector.h"

typedef struct arn_linear_system {
    const arn_space *space;
    void *self;
    /* y = A x, with dots[0] = y . other and dots[1] = y . y */
    void (*multiply)(void *self, const double *x, double *y, const double *other, double dots[2]);
    /* z = M^-1 r. It need not be exactly linear. */
    void (*precondition)(void *self, const double *r, double *z);
} arn_linear_system;

typedef struct arn_krylov_goal {
    double reduction;   /* stop at |b - A x| <= reduction |b| */
    int max_iterations; /* an iteration is one use of the preconditioner */
    bool has_guess;     /* x holds a first guess; otherwise it is overwritten */
    bool confirms;      /* check success on b - A x itself, and not only on its recurrence */
} arn_krylov_goal;

typedef enum arn_krylov_outcome {
    ARN_KRYLOV_CONVERGED,
    ARN_KRYLOV_OUT_OF_ITERATIONS,
    ARN_KRYLOV_BREAKDOWN,
    ARN_KRYLOV_NOT_FINITE
} arn_krylov_outcome;

typedef struct arn_krylov_result {
    arn_krylov_outcome outcome;
    int iterations;
    double first_residual, residual; /* norms, relative to |b| */
} arn_krylov_result;

/* Where a method stands. */
typedef struct arn_krylov_state {
    const arn_linear_system *system;
    double *work; /* begins with the residual r */
    double *x;
    double norm, target; /* of r */
    int iterations, max_iterations;
    bool broke_down;
} arn_krylov_state;

typedef struct arn_krylov_method {
    int work_vectors;
    /* Improves x until the target is met or a restart is due. It may spoil r, but not `norm`. */
    void (*cycle)(arn_krylov_state *state);
} arn_krylov_method;

extern const arn_krylov_method arn_gmres; /* restarted and flexible */
extern const arn_krylov_method arn_bicgstab;

/* Solves A x = b. `work` holds the method's work vectors. */
arn_krylov_result arn_krylov_solve(const arn_krylov_method *method, const arn_linear_system *system,
                                   const arn_krylov_goal *goal, const double *b, double *x,
                                   double *work);

static inline bool arn_krylov_goes_on(const arn_krylov_state *state)
{
    return state->norm > state->target && state->iterations < state->max_iterations;
}

#endif
