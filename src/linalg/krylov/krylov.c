/* What all methods share: starting, restarting on the true residual, and the verdict. */
#include "linalg/krylov/method.h"

#include "linalg/krylov/krylov.kernels.h"

_Static_assert(IS_NOT_FINITE - FIRST_VERDICT == ARN_NOT_FINITE, "a verdict is an outcome");

static const arn_krylov_method *const METHODS[] = {
    [ARN_METHOD_CG] = &arn_cg,
    [ARN_METHOD_BICG] = &arn_bicg,
    [ARN_METHOD_BICGSTAB] = &arn_bicgstab,
    [ARN_METHOD_QMR] = &arn_qmr,
    [ARN_METHOD_GMRES] = &arn_gmres,
    [ARN_METHOD_FGMRES] = &arn_fgmres,
    [ARN_METHOD_RICHARDSON] = &arn_richardson,
};

bool arn_krylov_needs_transpose(arn_method method)
{
    return METHODS[method]->needs_transpose;
}

size_t arn_krylov_column_bytes(arn_method method, int restart, int slices, int components)
{
    const arn_krylov_needs needs = METHODS[method]->needs(restart);
    const size_t numbers = AT(slices, 0) * components * needs.vectors + needs.scalars +
                           (ARN_CHUNKS(slices) + 1L) * needs.sums + WATCHED_SCALARS;
    return numbers * sizeof(double) + sizeof(int);
}

arn_status arn_krylov_create(arn_arena *arena, const arn_backend *backend, arn_method method,
                             int restart, int slices, int components, int width, arn_krylov *krylov)
{
    const arn_krylov_needs needs = METHODS[method]->needs(restart);
    *krylov = (arn_krylov){.method = METHODS[method], .restart = restart};
    ARN_TRY(
        arn_space_create(arena, backend, slices, components, width, needs.sums, &krylov->space));
    krylov->vectors = ARN_NEW_ON(arena, backend, double, needs.vectors * krylov->space.length);
    krylov->scalars = ARN_NEW_ON(arena, backend, double, (size_t)needs.scalars *width);
    krylov->watched = arn_backend_shadow(arena, backend, krylov->scalars,
                                         sizeof(double) * WATCHED_SCALARS * width);
    krylov->reported = ARN_NEW(arena, int, width);
    return arn_arena_status(arena);
}

static double watched(const arn_krylov_run *run, int scalar, int column)
{
    return run->krylov->watched[scalar * run->space->width + column];
}

static double relative(const arn_krylov_run *run, int norm, int column)
{
    const double b_norm = watched(run, B_NORM, column);
    return watched(run, norm, column) / (b_norm > 0 ? b_norm : 1);
}

bool arn_krylov_goes_on(const arn_krylov_run *run)
{
    const arn_space *space = run->space;
    arn_backend_download(space->backend, run->krylov->watched, run->krylov->scalars,
                         sizeof(double) * WATCHED_SCALARS * space->width);
    const bool must_stop = run->goal->must_stop && *run->goal->must_stop;
    if (must_stop || arn_backend_status(space->backend) != ARN_OK)
        return false;

    bool goes_on = false;
    for (int column = 0; column < space->width; column++) {
        const int iterations = (int)watched(run, ITERATIONS, column);
        if (run->goal->monitor && iterations > run->krylov->reported[column])
            run->goal->monitor(run->goal->monitor_user, column, iterations,
                               relative(run, NORM, column));
        run->krylov->reported[column] = iterations;
        goes_on |= watched(run, STATE, column) == RUNNING;
    }
    return goes_on;
}

static bool recurrences_have_converged(const arn_krylov_run *run)
{
    for (int column = 0; column < run->space->width; column++)
        if (!(watched(run, NORM, column) <= watched(run, TARGET, column)))
            return false;
    return true;
}

/* r = b - A x */
static void measure_residual(const arn_krylov_run *run, const double *b)
{
    double *r = arn_krylov_vector(run, 0);
    arn_krylov_multiply(run, run->system, run->x, r, NULL);
    arn_vector_add(run->space, 1, b, -1, r);
}

static void begin(const arn_krylov_run *run, const double *b)
{
    const arn_krylov_goal *goal = run->goal;
    double *r = arn_krylov_vector(run, 0);
    arn_vector_copy(run->space, b, r);
    ARN_KRYLOV_STEP(run, krylov_step, 1, .step = goal->resumes ? KRYLOV_RESUME : KRYLOV_BEGIN,
                    .reduction = goal->reduction, .easy_reduction = goal->easy_reduction,
                    .max_iterations = goal->max_iterations);
    for (int column = 0; !goal->resumes && column < run->space->width; column++)
        run->krylov->reported[column] = -1;
    if (!goal->has_guess && !goal->resumes) {
        arn_vector_zero(run->space, run->x);
        return;
    }

    arn_krylov_multiply(run, run->system, run->x, r, b);
    ARN_KRYLOV_STEP(run, krylov_step, 2, .step = KRYLOV_SCALE_GUESS);
    arn_vector_combine(run->space, 0, arn_krylov_scalar(run, GUESS_FACTORS), NULL, run->x);
    if (goal->confirms) /* scaling x has rounded it */
        measure_residual(run, b);
    else
        arn_vector_combine(run->space, 1, arn_krylov_scalar(run, GUESS_FACTORS + 1), b, r);
    ARN_KRYLOV_STEP(run, krylov_step, 1, .step = KRYLOV_TAKE_GUESS);
}

void arn_krylov_solve(const arn_krylov *krylov, const arn_linear_system *system,
                      const arn_linear_system *transposed, const arn_krylov_goal *goal, int width,
                      const double *b, double *x, arn_krylov_result *results)
{
    const arn_space space = arn_space_narrowed(&krylov->space, width);
    const arn_krylov_run run = {krylov, system, transposed, goal, &space, x};
    begin(&run, b);
    while (arn_krylov_goes_on(&run)) {
        krylov->method->cycle(&run);
        if (!goal->confirms && recurrences_have_converged(&run)) {
            ARN_KRYLOV_STEP(&run, krylov_step, 0, .step = KRYLOV_TRUST);
        } else {
            measure_residual(&run, b);
            ARN_KRYLOV_STEP(&run, krylov_step, 1, .step = KRYLOV_CONFIRM);
        }
    }

    for (int column = 0; column < width; column++)
        results[column] =
            (arn_krylov_result){(arn_outcome)((int)watched(&run, STATE, column) - FIRST_VERDICT),
                                (int)watched(&run, ITERATIONS, column),
                                relative(&run, FIRST_NORM, column), relative(&run, NORM, column)};
}
