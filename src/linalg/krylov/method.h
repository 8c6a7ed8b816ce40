/* Between a Krylov method and the loop that restarts and judges it. */
#ifndef ARN_LINALG_KRYLOV_METHOD_H
#define ARN_LINALG_KRYLOV_METHOD_H

#include "linalg/krylov/krylov.h"

typedef struct arn_krylov_run {
    const arn_krylov *krylov;
    const arn_linear_system *system, *transposed;
    const arn_krylov_goal *goal;
    const arn_space *space;
    double *x;
} arn_krylov_run;

typedef struct arn_krylov_needs {
    int vectors, scalars, sums;
} arn_krylov_needs;

typedef struct arn_krylov_method {
    arn_krylov_needs (*needs)(int restart);
    /* Improves x until no column is running or a restart is due. Work vector 0 comes with the
     * residual, and may be spoilt. */
    void (*cycle)(const arn_krylov_run *run);
    bool needs_transpose;
} arn_krylov_method;

extern const arn_krylov_method arn_cg, arn_bicg, arn_bicgstab, arn_qmr, arn_gmres, arn_fgmres,
    arn_richardson;

/* The host's one look at an iteration: whether any column is running. */
bool arn_krylov_goes_on(const arn_krylov_run *run);

/* Launches a kernel that takes STEP_ARGS, on the first `sums` totals of all ranks. */
#define ARN_KRYLOV_DECIDE(run, name, sums, ...)                                       \
    (arn_space_share((run)->space, sums),                                             \
     ARN_LAUNCH_AS((run)->space->backend, name, arn_space_shape((run)->space), 1,     \
                   .totals = (run)->space->totals, .scalars = (run)->krylov->scalars, \
                   __VA_ARGS__))

/* The same on the sums of the last operation. */
#define ARN_KRYLOV_STEP(run, name, sums, ...) \
    (arn_space_total((run)->space, sums, 0), ARN_KRYLOV_DECIDE(run, name, sums, __VA_ARGS__))

static inline double *arn_krylov_vector(const arn_krylov_run *run, int k)
{
    return run->krylov->vectors + k * run->space->length;
}

static inline const double *arn_krylov_scalar(const arn_krylov_run *run, int k)
{
    return run->krylov->scalars + (size_t)k * run->space->width;
}

static inline void arn_krylov_multiply(const arn_krylov_run *run, const arn_linear_system *system,
                                       const double *x, double *y, const double *other)
{
    system->matrix.multiply(system->matrix.self, run->space, x, y, other);
}

static inline void arn_krylov_precondition(const arn_krylov_run *run,
                                           const arn_linear_system *system, const double *r,
                                           double *z)
{
    system->preconditioner.apply(system->preconditioner.self, run->space, system->work, r, z);
}

#endif
