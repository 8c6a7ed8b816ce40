#include "linalg/series.h"

#include "core/timer.h"

#include <math.h>

/* Updates fall due by the wear since the last one. That bounds their share of the time, and brings
 * them forward when an old hierarchy makes solves long. New numbers cost about as much as 8
 * iterations, and a rebuild as 50. */
static const double WEAR_PER_NUMBERS = 80, WEAR_PER_REBUILD = 2000;

enum {
    RESTART = 24,
    PATIENCE = 24 /* iterations of one solve before an old hierarchy is given up */
};

arn_status arn_series_create(arn_arena *arena, const arn_backend *backend,
                             const arn_pattern *pattern, arn_method method, arn_series *solver)
{
    *solver = (arn_series){.work_arena.context = arena->context, .least_update = ARN_AMG_REBUILD};
    ARN_TRY(arn_krylov_create(arena, backend, method, RESTART, pattern->order.slices,
                              pattern->block, 1, &solver->krylov));
    ARN_TRY(arn_sliced_create(arena, backend, pattern, &solver->transposed));
    return arn_cpr_create(arena, backend, pattern, false, &solver->cpr);
}

void arn_series_release(arn_series *solver)
{
    arn_cpr_release(&solver->cpr);
    arn_arena_release(&solver->work_arena);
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
    const arn_backend *backend = solver->cpr.backend;
    const arn_sliced *matrix = problem->matrix;
    if (problem->transposed) {
        arn_sliced_transpose(backend, matrix, &solver->transposed);
        matrix = &solver->transposed;
    }
    ARN_TRY(arn_cpr_setup(&solver->cpr, matrix, problem->weights, problem->transposed, update));
    const arn_preconditioner cpr = arn_cpr_preconditioner(&solver->cpr);
    if (update == ARN_AMG_REBUILD) {
        arn_arena_release(&solver->work_arena);
        solver->work = arn_backend_allocate(&solver->work_arena, backend, cpr.work_size, 1);
    }
    ARN_TRY(arn_arena_status(&solver->work_arena));
    const double ready = arn_seconds();

    const arn_linear_system system = {arn_sliced_operator(matrix), cpr, solver->work};
    arn_krylov_solve(&solver->krylov, &system, NULL, &problem->goal, 1, problem->b, x, result);
    solver->since_numbers += wear(result);
    solver->since_rebuild += wear(result);
    if (result->outcome == ARN_NOT_FINITE)
        arn_series_expect(solver, ARN_AMG_REBUILD);
    solver->setup_seconds += ready - start;
    solver->solve_seconds += arn_seconds() - ready;
    return arn_backend_status(backend);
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
    if (result->outcome == ARN_CONVERGED)
        return ARN_OK;

    arn_linear_problem rest = *problem;
    const int spent = result->iterations;
    rest.goal.max_iterations -= spent;
    rest.goal.has_guess = true;
    arn_series_expect(solver, ARN_AMG_REBUILD);
    ARN_TRY(attempt(solver, &rest, take_due_update(solver), x, result));
    result->iterations += spent;
    return ARN_OK;
}
