/* Solving, a tile at a time. */
#include "linalg/solver/solver.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Noise from single precision shows as slow convergence too, so it gets no more than these. */
enum {
    MOST_ITERATIONS_IN_SINGLE = 1000
};

typedef struct solve_job {
    arn_solver *solver;
    int flags, columns;
    int first, count, width; /* of the current tile */

    int failures, first_failure;
    arn_solve_result failure;
} solve_job;

static void tell_monitor(void *user, int column, int iteration, double residual)
{
    const solve_job *job = user;
    const arn_solver_options *options = &job->solver->options;
    if (column < job->count)
        options->monitor(options->monitor_user, job->first + column, iteration, residual);
}

static arn_status iterate(solve_job *job, bool resumes)
{
    arn_solver *solver = job->solver;
    const arn_solver_options *options = &solver->options;
    const arn_tile_memory *tile = &solver->tile;
    const bool is_limited =
        solver->may_raise_precision && options->max_iterations > MOST_ITERATIONS_IN_SINGLE;
    const arn_krylov_goal goal = {
        .reduction = options->tolerance,
        .max_iterations = is_limited ? MOST_ITERATIONS_IN_SINGLE : options->max_iterations,
        .has_guess = job->flags & ARN_FROM_GUESS,
        .resumes = resumes,
        .confirms = true,
        .monitor = options->monitor ? tell_monitor : NULL,
        .monitor_user = job,
        .must_stop = solver->backend.split ? NULL : &solver->arena.context->must_stop,
    };
    arn_linear_system systems[2] = {solver->sides[0].system, solver->sides[1].system};
    for (int side = 0; side < 2; side++)
        systems[side].work = tile->work[side];
    const int own = job->flags & ARN_TRANSPOSED;
    arn_tile_clear_work(solver, job->width);
    arn_krylov_solve(&tile->krylov, &systems[own], &systems[!own], &goal, job->width, tile->b,
                     tile->x, tile->results);
    if (goal.must_stop)
        ARN_TRY(arn_check_for_stop(solver->arena.context));
    return arn_backend_status(&solver->backend);
}

/* Whether a column has failed, with iterations left, that was finite when it began. */
static bool precision_may_help(const solve_job *job)
{
    const arn_solver *solver = job->solver;
    for (int column = 0; solver->may_raise_precision && column < job->count; column++) {
        const arn_krylov_result *result = &solver->tile.results[column];
        if (result->outcome != ARN_CONVERGED && isfinite(result->first_residual) &&
            result->iterations < solver->options.max_iterations)
            return true;
    }
    return false;
}

static arn_status raise_precision(solve_job *job)
{
    arn_solver *solver = job->solver;
    solver->may_raise_precision = false;
    solver->options.precision = ARN_PRECISION_DOUBLE;
    arn_side_release(&solver->sides[0]);
    arn_side_release(&solver->sides[1]);
    ARN_TRY(arn_solver_prepare(solver, false));
    return job->flags & ARN_TRANSPOSED ? arn_solver_prepare(solver, true) : ARN_OK;
}

/* The method judged a scaled x, which may have overflowed or underflowed on its way back. */
static bool fits_in_doubles(const double *x, size_t count, bool may_be_zero)
{
    bool is_finite = true, has_digits = may_be_zero;
    for (size_t i = 0; i < count; i++) {
        is_finite &= isfinite(x[i]);
        has_digits |= fabs(x[i]) >= DBL_MIN;
    }
    return is_finite && has_digits;
}

/* b and x may be the same array. */
static arn_status solve_tile(solve_job *job, const double *b, double *x, arn_solve_result *results)
{
    arn_solver *solver = job->solver;
    const size_t order = solver->matrix->rows.rows;
    arn_tile_find_scales(solver, job->count, b);
    arn_tile_put(solver, job->width, job->count, b, false, 1);
    if (job->flags & ARN_FROM_GUESS)
        arn_tile_put(solver, job->width, job->count, x, true, 1 / solver->scale);
    ARN_TRY(iterate(job, false));
    if (precision_may_help(job)) {
        ARN_TRY(raise_precision(job));
        ARN_TRY(iterate(job, true));
    }
    arn_tile_get(solver, job->width, job->count, solver->scale, x);

    for (int column = 0; column < job->count; column++) {
        const arn_krylov_result *found = &solver->tile.results[column];
        arn_solve_result result = {found->outcome, found->iterations, found->residual};
        const bool may_be_zero = found->outcome != ARN_CONVERGED || found->first_residual == 0;
        if (!fits_in_doubles(x + column * order, order, may_be_zero))
            result = (arn_solve_result){ARN_NOT_FINITE, found->iterations, NAN};
        if (result.outcome != ARN_CONVERGED && job->failures++ == 0) {
            job->first_failure = job->first + column;
            job->failure = result;
        }
        if (results)
            results[column] = result;
    }
    return arn_backend_status(&solver->backend);
}

static bool next_tile(solve_job *job)
{
    job->first += job->count;
    if (job->first == job->columns)
        return false;
    job->width = arn_tile_width(job->solver, job->columns - job->first, &job->count);
    return true;
}

static arn_status judge(const solve_job *job)
{
    if (job->failures == 0)
        return ARN_OK;
    const arn_solver_options *options = &job->solver->options;
    arn_context *context = job->solver->arena.context;
    arn_set_message(context,
                    "%s did not converge (%s): the relative residual is %.3g after %d iterations, "
                    "and the tolerance is %g",
                    arn_method_name(options->method), arn_outcome_name(job->failure.outcome),
                    job->failure.residual, job->failure.iterations, options->tolerance);
    if (job->columns > 1)
        arn_add_message(context, "that is column %d, counting from 1; %d of the %d columns failed",
                        job->first_failure + 1, job->failures, job->columns);
    return ARN_NO_CONVERGENCE;
}

static arn_status solve_all(arn_solver *solver, int flags, int columns, const double *b, double *x,
                            arn_solve_result *results)
{
    ARN_TRY(arn_solver_begin_call(solver, flags, ARN_TRANSPOSED | ARN_FROM_GUESS, columns, b && x,
                                  false));
    const size_t order = solver->matrix->rows.rows;
    solve_job job = {.solver = solver, .flags = flags, .columns = columns};
    while (next_tile(&job))
        ARN_TRY(solve_tile(&job, b + job.first * order, x + job.first * order,
                           results ? results + job.first : NULL));
    return judge(&job);
}

static arn_status solve_lent(arn_solver *solver, int flags, int columns,
                             arn_supply_function *supply, arn_take_function *take, void *user)
{
    if (!supply || !take)
        return ARN_FAIL(solver->arena.context, ARN_BAD_INPUT,
                        "a function is NULL; expected one to supply columns and one to take them");
    ARN_TRY(arn_solver_begin_call(solver, flags, ARN_TRANSPOSED, columns, true, true));
    const arn_tile_memory *tile = &solver->tile;
    solve_job job = {.solver = solver, .flags = flags, .columns = columns};
    while (next_tile(&job)) {
        memset(tile->lent, 0, sizeof(double) * job.count * solver->matrix->rows.rows);
        ARN_TRY(supply(user, job.first, job.count, tile->lent));
        ARN_TRY(solve_tile(&job, tile->lent, tile->lent, tile->lent_results));
        ARN_TRY(take(user, job.first, job.count, tile->lent, tile->lent_results));
    }
    return judge(&job);
}

arn_status arn_solver_solve(arn_solver *solver, int flags, int columns, const double *b, double *x,
                            arn_solve_result *results)
{
    return arn_solver_conclude(solver, solve_all(solver, flags, columns, b, x, results));
}

arn_status arn_solver_solve_tiles(arn_solver *solver, int flags, int columns,
                                  arn_supply_function *supply, arn_take_function *take, void *user)
{
    return arn_solver_conclude(solver, solve_lent(solver, flags, columns, supply, take, user));
}
