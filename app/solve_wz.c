/* Solving by a WZ method, and its report. */
#include "solve.h"

#include <math.h>
#include <stdlib.h>

typedef struct attempt {
    const linear_system *system;
    arn_matrix *transposed;
    arn_wz *factors;
    arn_wz_result *results;
    double setup_seconds;
} attempt;

static const char *find_foreign_flag(const arguments *asked)
{
    const arn_solver_options *solver = &asked->solver;
    const bool is_incomplete = asked->wz_method == ARN_WZ_INCOMPLETE;
    if (solver->precond != ARN_PRECOND_AUTO &&
        !(is_incomplete && solver->precond == ARN_PRECOND_IWZ))
        return "--precond";
    if (solver->precision == ARN_PRECISION_SINGLE)
        return "--precision single";
    if (solver->format != ARN_FORMAT_AUTO)
        return "--format";
    if (solver->grid[0] > 0)
        return "--grid";
    if (solver->restart > 0)
        return "--restart";
    return solver->memory_budget > 0 ? "--memory" : NULL;
}

static arn_status transpose(arn_context *context, arn_matrix *matrix, arn_matrix **transposed)
{
    arn_matrix_arrays arrays = ARN_MATRIX_ARRAYS_INIT;
    const arn_status status = arn_matrix_convert(context, matrix, ARN_FORMAT_COO, &arrays);
    if (status != ARN_OK)
        return status;
    const int *rows = arrays.row;
    arrays.row = arrays.column;
    arrays.column = rows;
    return arn_matrix_create(context, &arrays, transposed);
}

static arn_status prepare(job *work, attempt *run)
{
    const arguments *asked = work->asked;
    const char *foreign = find_foreign_flag(asked);
    if (foreign)
        return JOB_FAIL(work, ARN_BAD_INPUT, "%s does not apply to the method %s", foreign,
                        arn_wz_method_name(asked->wz_method));
    run->results = calloc(run->system->columns, sizeof *run->results);
    if (!run->results)
        return JOB_FAIL(work, ARN_NO_MEMORY, "out of memory for the results");
    return asked->transposed ? transpose(work->context, run->system->matrix, &run->transposed)
                             : ARN_OK;
}

static arn_status factor(job *work, attempt *run)
{
    const arguments *asked = work->asked;
    const arn_solver_options *solver = &asked->solver;
    const arn_wz_options options = {.size = sizeof options,
                                    .threads = solver->threads,
                                    .partitions = solver->partitions,
                                    .across_ranks = true,
                                    .device = solver->device,
                                    .device_index = solver->device_index,
                                    .block_size = asked->block_size,
                                    .max_iterations = solver->max_iterations,
                                    .tolerance = solver->tolerance,
                                    .drop_tolerance = solver->drop_tolerance,
                                    .fill = solver->fill};
    const double started = console_seconds(work->screen);
    const arn_status status =
        arn_wz_factor_matrix(work->context, run->transposed ? run->transposed : run->system->matrix,
                             asked->wz_method, &options, &run->factors);
    run->setup_seconds = console_seconds(work->screen) - started;
    if (status != ARN_BAD_INPUT && status != ARN_NO_CONVERGENCE)
        return status;
    return JOB_FAIL(work, status, "%s%s: %.1000s", asked->input,
                    asked->transposed ? ", transposed" : "", arn_context_message(work->context));
}

static void show_structure(console *screen, const arn_wz_info *info)
{
    if (info->method == ARN_WZ_TRIDIAGONAL)
        console_say(screen, "Structure:       tridiagonal, %d system%s of order %d", info->systems,
                    plural(info->systems), info->order);
    else if (info->method == ARN_WZ_BANDED)
        console_say(screen, "Structure:       bandwidth %d, semibandwidth %d",
                    2 * info->semibandwidth + 1, info->semibandwidth);
    else if (info->block_size > 0)
        console_say(screen, "Structure:       block tridiagonal%s, block size %d",
                    info->method == ARN_WZ_TOEPLITZ ? " and Toeplitz" : "", info->block_size);
}

static void show_choices(const job *work, const attempt *run)
{
    static const char *const DOMINANCE[] = {"none", "by columns", "weak, by rows",
                                            "strict, by rows"};
    console *screen = work->screen;
    arn_wz_info info = ARN_WZ_INFO_INIT;
    arn_wz_describe(run->factors, &info);
    show_system(work, run->system);
    show_structure(screen, &info);
    console_say(screen, "Dominance:       %s; the least margin is %.3g, in row %d",
                DOMINANCE[info.dominance], info.least_margin, info.worst_row + 1);
    console_say(screen, "Method:          %s%s, %d partition%s", arn_wz_method_name(info.method),
                info.method != work->asked->wz_method ? " (wz-toeplitz needs more block rows)" : "",
                info.partitions, plural(info.partitions));
    show_machine(work, info.threads);
}

static void show_columns(console *screen, const attempt *run)
{
    console_say(screen, "Column  Iterations  Residual   Backward   Outcome");
    for (int j = 0; j < run->system->columns; j++) {
        const arn_wz_result *result = &run->results[j];
        console_say(screen, "%6d  %10d  %.3e  %.3e  %s", j + 1, result->iterations,
                    result->residual, result->backward_error, arn_outcome_name(result->outcome));
    }
}

static arn_wz_result worst_of(const attempt *run)
{
    arn_wz_result worst = run->results[0];
    for (const arn_wz_result *own = run->results; own < run->results + run->system->columns;
         own++) {
        worst.iterations = own->iterations > worst.iterations ? own->iterations : worst.iterations;
        worst.residual = fmax(worst.residual, own->residual);
        worst.backward_error = fmax(worst.backward_error, own->backward_error);
    }
    return worst;
}

static arn_status solve(job *work, const attempt *run)
{
    console *screen = work->screen;
    const linear_system *system = run->system;
    show_choices(work, run);
    const double started = console_seconds(screen);
    const arn_status status =
        arn_wz_solve(run->factors, system->columns, system->b, system->x, run->results);
    const double seconds = console_seconds(screen) - started;
    if (system->columns > 1 && (status == ARN_OK || status == ARN_NO_CONVERGENCE))
        show_columns(screen, run);
    if (status == ARN_NO_CONVERGENCE)
        return JOB_FAIL(work, status, "%.1000s\n%s was not written",
                        arn_context_message(work->context), work->asked->output);
    if (status != ARN_OK)
        return status;

    const arn_wz_result worst = worst_of(run);
    if (worst.iterations > 0)
        console_say(screen, "Converged in %d iteration%s.", worst.iterations,
                    plural(worst.iterations));
    console_say(screen, "True residual |b - A x| / |b|: %.3e", worst.residual);
    console_say(screen, "Backward error: %.3e", worst.backward_error);
    console_say(screen, "Set-up took %.3f s, and solving %.3f s.", run->setup_seconds, seconds);
    const double tolerance = work->asked->solver.tolerance;
    if (tolerance > 0 && worst.residual > tolerance && work->asked->wz_method != ARN_WZ_INCOMPLETE)
        return JOB_FAIL(
            work, ARN_NO_CONVERGENCE,
            "rounding leaves a residual of %.3e, above the tolerance; %s was not written",
            worst.residual, work->asked->output);
    return ARN_OK;
}

arn_status solve_by_wz(job *work, const linear_system *system)
{
    attempt run = {.system = system};
    arn_status status = arn_context_agree(work->context, prepare(work, &run));
    if (status == ARN_OK)
        status = factor(work, &run);
    if (status == ARN_OK && run.results)
        status = solve(work, &run);
    arn_wz_destroy(run.factors);
    arn_matrix_destroy(run.transposed);
    free(run.results);
    return status;
}
