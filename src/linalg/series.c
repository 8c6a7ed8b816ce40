#include "linalg/series.h"

#include "core/timer.h"

#include <math.h>

/* Updates fall due by the wear since the last one. That bounds their share of the time, and brings
 * them forward when an old hierarchy makes solves long. New numbers cost about as much as 8
 * iterations, and a rebuild as 50. */
static const double WEAR_PER_NUMBERS = 80, WEAR_PER_REBUILD = 2000;

enum {
    PATIENCE = 24 /* iterations of one solve before an old hierarchy is given up */
};

arn_status arn_series_create(arn_arena *arena, const arn_backend *backend,
                             const arn_pattern *pattern, const arn_krylov_method *method,
                             arn_series *solver)
{
    *solver = (arn_series){.method = method, .least_update = ARN_AMG_REBUILD};
    ARN_TRY(arn_space_create(arena, backend, pattern->order.slices, ARN_BLOCK, &solver->space));
    solver->work = ARN_NEW(arena, double, method->work_vectors * solver->space.length);
    ARN_TRY(arn_sliced_create(arena, pattern, &solver->transposed));
    return arn_cpr_create(arena, backend, pattern, &solver->cpr);
}

void arn_series_release(arn_series *solver)
{
    arn_cpr_release(&solver->cpr);
}

void arn_series_reset(arn_series *solver)
{
    solver->least_update = ARN_AMG_REBUILD;
    solver->setup_seconds = solver->solve_seconds = 0;
}

void arn_series_expect(arn_series *solver, arn_amg_update update)
{
    if (update > solver->least_update)
        solver->least_update = update;
}

static arn_amg_update take_due_update(arn_series *solver)
{
    if (solver->since_rebuild >= WEAR_PER_REBUILD)
        arn_series_expect(solver, ARN_AMG_REBUILD);
    if (solver->since_numbers >= WEAR_PER_NUMBERS)
        arn_series_expect(solver, ARN_AMG_NUMBERS);

    const arn_amg_update update = solver->least_update;
    solver->least_update = ARN_AMG_KEEP;
    if (update >= ARN_AMG_NUMBERS)
        solver->since_numbers = 0;
    if (update == ARN_AMG_REBUILD)
        solver->since_rebuild = 0;
    return update;
}

static void multiply(void *self, const double *x, double *y, const double *other, double dots[2])
{
    const arn_series *solver = self;
    arn_sliced_multiply(&solver->space, solver->cpr.matrix, x, y, other, dots);
}

static void precondition(void *self, const double *r, double *z)
{
    const arn_series *solver = self;
    arn_cpr_apply(&solver->cpr, r, z);
}

/* Iterations, weighted by how many each tenfold reduction took. */
static double wear(const arn_krylov_result *result)
{
    const double decades = log10(result->first_residual / result->residual);
    return result->iterations * result->iterations / fmax(decades, 1);
}

static arn_status attempt(arn_series *solver, const arn_linear_problem *problem,
                          arn_amg_update update, double *x, arn_krylov_result *result)
{
    const double start = arn_seconds();
    const arn_sliced *matrix = problem->matrix;
    if (problem->transposed) {
        arn_sliced_transpose(solver->space.backend, matrix, &solver->transposed);
        matrix = &solver->transposed;
    }
    ARN_TRY(arn_cpr_setup(&solver->cpr, matrix, problem->weights, problem->transposed, update));
    const double ready = arn_seconds();

    const arn_linear_system system = {&solver->space, solver, multiply, precondition};
    *result =
        arn_krylov_solve(solver->method, &system, &problem->goal, problem->b, x, solver->work);
    solver->since_numbers += wear(result);
    solver->since_rebuild += wear(result);
    if (result->outcome == ARN_KRYLOV_NOT_FINITE)
        arn_series_expect(solver, ARN_AMG_REBUILD);
    solver->setup_seconds += ready - start;
    solver->solve_seconds += arn_seconds() - ready;
    return ARN_OK;
}

arn_status arn_series_solve(arn_series *solver, const arn_linear_problem *problem, double *x,
                            arn_krylov_result *result)
{
    const arn_amg_update update = take_due_update(solver);
    if (update == ARN_AMG_REBUILD || problem->goal.max_iterations <= PATIENCE)
        return attempt(solver, problem, update, x, result);

    arn_linear_problem brief = *problem;
    brief.goal.max_iterations = PATIENCE;
    ARN_TRY(attempt(solver, &brief, update, x, result));
    if (result->outcome == ARN_KRYLOV_CONVERGED)
        return ARN_OK;

    arn_linear_problem rest = *problem;
    const int spent = result->iterations;
    rest.goal.max_iterations -= spent;
    rest.goal.has_guess = result->outcome != ARN_KRYLOV_NOT_FINITE;
    arn_series_expect(solver, ARN_AMG_REBUILD);
    ARN_TRY(attempt(solver, &rest, take_due_update(solver), x, result));
    result->iterations += spent;
    return ARN_OK;
}
