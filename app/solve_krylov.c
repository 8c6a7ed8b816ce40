/* Solving by a Krylov method, and its report. */
#include "solve.h"

#include <math.h>
#include <stdlib.h>

typedef struct attempt {
    const linear_system *system;
    arn_solver *solver;
    arn_solve_result *results;
    double setup_seconds, solve_seconds;
} attempt;

static void show_iteration(void *user, int column, int iteration, double residual)
{
    (void)column;
    console_say(user, "%9d  %.3e", iteration, residual);
}

static arn_status set_up(const job *work, attempt *run)
{
    arn_solver_options options = work->asked->solver;
    options.across_ranks = true;
    if (run->system->columns == 1) {
        options.monitor = show_iteration;
        options.monitor_user = work->screen;
    }
    const double started = console_seconds(work->screen);
    const arn_status status =
        arn_solver_create(work->context, run->system->matrix, &options, &run->solver);
    run->setup_seconds = console_seconds(work->screen) - started;
    return status;
}

static void show_choices(const job *work, const attempt *run)
{
    console *screen = work->screen;
    arn_solver_options chosen = ARN_SOLVER_OPTIONS_INIT;
    arn_solver_get_options(run->solver, &chosen);

    show_system(work, run->system);
    console_say(screen, "Format:          %s", arn_format_name(chosen.format));
    console_say(screen, "Method:          %s, to a residual of %g", arn_method_name(chosen.method),
                chosen.tolerance);
    console_say(screen, "Preconditioner:  %s, in %s precision", arn_precond_name(chosen.precond),
                arn_precision_name(chosen.precision));
    show_machine(work, chosen.threads);
}

static void show_columns(console *screen, const attempt *run)
{
    console_say(screen, "Column  Iterations  Residual   Outcome");
    for (int j = 0; j < run->system->columns; j++) {
        const arn_solve_result *result = &run->results[j];
        console_say(screen, "%6d  %10d  %.3e  %s", j + 1, result->iterations, result->residual,
                    arn_outcome_name(result->outcome));
    }
}

/* The one with the largest residual, which has failed if any has. */
static int worst_column(const attempt *run)
{
    int worst = 0;
    for (int j = 1; j < run->system->columns; j++)
        if (isnan(run->results[j].residual) ||
            run->results[j].residual > run->results[worst].residual)
            worst = j;
    return worst;
}

static arn_status report_failure(job *work, const attempt *run)
{
    int failures = 0;
    for (int j = 0; j < run->system->columns; j++)
        failures += run->results[j].outcome != ARN_CONVERGED;
    const int worst = worst_column(run);
    char where[80] = "";
    if (run->system->columns > 1)
        snprintf(where, sizeof where, " in %d of %d columns, worst in column %d", failures,
                 run->system->columns, worst + 1);

    const arn_solve_result *result = &run->results[worst];
    return JOB_FAIL(
        work, ARN_NO_CONVERGENCE,
        "no convergence%s: %s, with a residual of %.3e after %d iteration%s; %s was not written",
        where, arn_outcome_name(result->outcome), result->residual, result->iterations,
        plural(result->iterations), work->asked->output);
}

static void report_success(console *screen, const attempt *run)
{
    const arn_solve_result *worst = &run->results[worst_column(run)];
    if (run->system->columns == 1)
        console_say(screen, "Converged in %d iteration%s. True residual |b - A x| / |b|: %.3e",
                    worst->iterations, plural(worst->iterations), worst->residual);
    else
        console_say(screen, "All columns converged. Largest true residual |b - A x| / |b|: %.3e",
                    worst->residual);
}

static arn_status solve(job *work, attempt *run)
{
    console *screen = work->screen;
    show_choices(work, run);
    if (run->system->columns == 1)
        console_say(screen, "Iteration  Residual");

    const double started = console_seconds(screen);
    const arn_status status =
        arn_solver_solve(run->solver, work->asked->transposed ? ARN_TRANSPOSED : 0,
                         run->system->columns, run->system->b, run->system->x, run->results);
    run->solve_seconds = console_seconds(screen) - started;
    if (status != ARN_OK && status != ARN_NO_CONVERGENCE)
        return status;

    if (run->system->columns > 1)
        show_columns(screen, run);
    if (status == ARN_OK)
        report_success(screen, run);
    console_say(screen, "Set-up took %.3f s, and solving %.3f s.", run->setup_seconds,
                run->solve_seconds);
    return status == ARN_OK ? ARN_OK : report_failure(work, run);
}

arn_status solve_by_krylov(job *work, const linear_system *system)
{
    attempt run = {system, .results = calloc(system->columns, sizeof(arn_solve_result))};
    arn_status status =
        run.results ? ARN_OK : JOB_FAIL(work, ARN_NO_MEMORY, "out of memory for the results");
    status = arn_context_agree(work->context, status);
    if (status == ARN_OK)
        status = set_up(work, &run);
    if (status == ARN_OK && run.results)
        status = solve(work, &run);
    arn_solver_destroy(run.solver);
    free(run.results);
    return status;
}
