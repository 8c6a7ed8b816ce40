#include "linalg/series.h"

#include "core/timer.h"

#include <math.h>

/* Updates fall due by the wear since the last one. That bounds their share of the time, and brings
 * them forward when an old hierarchy makes solves long. New numbers cost about as much as 8
 * iterations, and a rebuild as 17. */
static const double WEAR_PER_NUMBERS = 160, WEAR_PER_REBUILD = 600;

/* Iterations for each tenfold reduction that is asked for, before old numbers are given up. Old
 * weights get twice as many. */
static const double PATIENCE = 8;

/* A large system restarts GMRES sooner, to keep its basis within about this size. */
static const double BASIS_BYTES = 256e6;

enum {
    LONGEST_RESTART = 24,
    SHORTEST_RESTART = 8
};

int arn_series_restart(double unknowns)
{
    const double direction_bytes = 2 * sizeof(double) * unknowns;
    return (int)fmax(SHORTEST_RESTART, fmin(BASIS_BYTES / direction_bytes, LONGEST_RESTART));
}

arn_status arn_series_create(arn_arena *arena, const arn_backend *backend,
                             const arn_pattern *pattern, arn_method method, arn_series *solver)
{
    *solver = (arn_series){
        .method = method,
        .work_arena.context = arena->context,
        .least_update = ARN_AMG_REBUILD,
    };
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
    solver->since_pause = solver->setup_seconds = solver->solve_seconds = 0;
}

void arn_series_expect(arn_series *solver, arn_amg_update update)
{
    if (update > solver->least_update)
        solver->least_update = update;
}

/* The pause itself counts as some wear, so that rebuilds come round in the easiest series too. */
bool arn_series_pause(arn_series *solver)
{
    solver->since_pause += 0.02 * WEAR_PER_REBUILD;
    if (solver->since_rebuild >= WEAR_PER_REBUILD || solver->since_pause >= 4 * WEAR_PER_REBUILD)
        arn_series_expect(solver, ARN_AMG_REBUILD);
    if (solver->least_update == ARN_AMG_REBUILD)
        solver->since_pause = 0;
    return solver->least_update == ARN_AMG_REBUILD;
}

static arn_amg_update take_due_update(arn_series *solver)
{
    if (solver->since_rebuild >= 2 * WEAR_PER_REBUILD) /* it can wait no longer for a pause */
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

/* In a large system, the multigrid's set-up and the Krylov method take turns with their memory. */
static arn_status set_up(arn_series *solver, const arn_sliced *matrix,
                         const arn_linear_problem *problem, arn_amg_update update)
{
    const int width = problem->is_tile ? ARN_PANEL : 1;
    const arn_pattern *pattern = matrix->pattern;
    const double nodes = pattern->halo ? pattern->halo->all_nodes : pattern->order.nodes;
    solver->restart = arn_series_restart(nodes * pattern->block * width);
    const bool is_large = solver->restart < LONGEST_RESTART;
    if (update == ARN_AMG_REBUILD || (update == ARN_AMG_NUMBERS && is_large) ||
        width != solver->width) {
        arn_arena_release(&solver->work_arena);
        solver->work = NULL;
    }
    solver->width = width;
    if (!problem->is_repeated || update != ARN_AMG_KEEP)
        ARN_TRY(arn_cpr_setup(&solver->cpr, matrix, problem->weights, problem->transposed, update));
    if (solver->work)
        return ARN_OK;

    const arn_backend *backend = solver->cpr.backend;
    ARN_TRY(arn_krylov_create(&solver->work_arena, backend, solver->method, solver->restart,
                              matrix->pattern->order.slices, matrix->pattern->block, width,
                              &solver->krylov));
    solver->krylov.space.own_chunks = arn_own_chunks(&matrix->pattern->order);
    solver->work = arn_backend_allocate(&solver->work_arena, backend,
                                        arn_cpr_preconditioner(&solver->cpr).work_size, width);
    return arn_arena_status(&solver->work_arena);
}

static arn_krylov_result worst_of(const arn_krylov_result *results, int width)
{
    arn_krylov_result worst = results[0];
    for (const arn_krylov_result *own = results + 1; own < results + width; own++)
        if (worst.outcome == ARN_CONVERGED
                ? own->outcome != ARN_CONVERGED || own->iterations > worst.iterations
                : own->outcome == ARN_NOT_FINITE)
            worst = *own;
    return worst;
}

static arn_status attempt(arn_series *solver, const arn_linear_problem *problem,
                          arn_amg_update update, double *x, arn_krylov_result *result)
{
    const double start = arn_seconds();
    const arn_backend *backend = solver->cpr.backend;
    const arn_sliced *matrix = problem->matrix;
    if (problem->transposed && !problem->is_repeated)
        arn_sliced_transpose(backend, matrix, &solver->transposed);
    if (problem->transposed)
        matrix = &solver->transposed;
    const arn_status status = set_up(solver, matrix, problem, update);
    if (status != ARN_OK) {
        arn_series_expect(solver, ARN_AMG_REBUILD);
        return status;
    }
    const double ready = arn_seconds();

    const arn_low_rank_sum sum = {arn_sliced_operator(matrix), problem->added, problem->transposed};
    const arn_linear_system system = {arn_low_rank_operator(&sum),
                                      arn_cpr_preconditioner(&solver->cpr), solver->work};
    arn_krylov_result results[ARN_PANEL];
    arn_krylov_solve(&solver->krylov, &system, NULL, &problem->goal, solver->width, problem->b, x,
                     results);
    *result = worst_of(results, solver->width);
    solver->since_numbers += wear(result);
    solver->since_rebuild += wear(result);
    solver->since_pause += wear(result);
    if (result->outcome == ARN_NOT_FINITE)
        arn_series_expect(solver, ARN_AMG_REBUILD);
    solver->setup_seconds += ready - start;
    solver->solve_seconds += arn_seconds() - ready;
    return arn_backend_status(backend);
}

static double patience(arn_amg_update update, double reduction)
{
    if (update == ARN_AMG_REBUILD)
        return INFINITY;
    return (update == ARN_AMG_KEEP ? 1 : 2) * PATIENCE * fmax(-log10(reduction), 2);
}

/* A slow solve goes on from where it is, with more of the hierarchy renewed. */
arn_status arn_series_solve(arn_series *solver, const arn_linear_problem *problem, double *x,
                            arn_krylov_result *result)
{
    ARN_TRY(arn_check_for_stop(solver->work_arena.context));
    arn_linear_problem rest = *problem;
    for (int spent = 0;; spent = result->iterations) {
        const arn_amg_update update = take_due_update(solver);
        const int left = problem->goal.max_iterations - spent;
        rest.goal.max_iterations = (int)fmin(patience(update, problem->goal.reduction), left);
        rest.goal.has_guess |= spent > 0;
        ARN_TRY(attempt(solver, &rest, update, x, result));
        result->iterations += spent;
        if (result->outcome == ARN_CONVERGED || rest.goal.max_iterations == left)
            return ARN_OK;
        arn_series_expect(solver, update == ARN_AMG_KEEP ? ARN_AMG_NUMBERS : ARN_AMG_REBUILD);
    }
}
