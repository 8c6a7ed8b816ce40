/* The command that solves a system from Matrix Market files. */
#include "job.h"
#include "output_path.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct linear_system {
    arn_matrix *matrix;
    arn_solver *solver;
    int order, columns;
    double *file_columns, *ones; /* b is one of these */
    double *x;
    arn_solve_result *results;
    double setup_seconds, solve_seconds;
} linear_system;

static const char *plural(int count)
{
    return count == 1 ? "" : "s";
}

static arn_status check_output(job *work)
{
    const arguments *asked = work->asked;
    const char *inputs[] = {asked->input, asked->right_sides};
    for (int i = 0; i < 2; i++)
        if (inputs[i] && is_same_file(asked->output, inputs[i]))
            return JOB_FAIL(
                work, ARN_BAD_INPUT,
                "%s: the output is the same file as the input %s; expected another path",
                asked->output, inputs[i]);
    const int error = foresee_write_error(asked->output);
    if (error)
        return JOB_FAIL(work, ARN_IO_ERROR, "%s: cannot write: %s", asked->output, strerror(error));
    return ARN_OK;
}

static arn_status read_system(const job *work, linear_system *system)
{
    const arguments *asked = work->asked;
    arn_status status = arn_matrix_read(work->context, asked->input, &system->matrix);
    if (status != ARN_OK)
        return status;
    system->order = arn_matrix_order(system->matrix);
    if (asked->block_size)
        status = arn_matrix_set_block_size(work->context, system->matrix, asked->block_size);
    if (status == ARN_OK && asked->right_sides)
        status = arn_columns_read(work->context, asked->right_sides, system->order,
                                  &system->columns, &system->file_columns);
    return status;
}

static arn_status make_vectors(job *work, linear_system *system)
{
    system->x = calloc((size_t)system->order * system->columns, sizeof(double));
    system->results = calloc(system->columns, sizeof(arn_solve_result));
    if (!system->file_columns)
        system->ones = malloc(system->order * sizeof(double));
    if (!system->x || !system->results || !(system->file_columns || system->ones))
        return JOB_FAIL(work, ARN_NO_MEMORY, "out of memory for the solution");
    for (int i = 0; system->ones && i < system->order; i++)
        system->ones[i] = 1;
    return ARN_OK;
}

static void show_iteration(void *user, int column, int iteration, double residual)
{
    (void)column;
    console_say(user, "%9d  %.3e", iteration, residual);
}

static arn_status set_up(const job *work, linear_system *system)
{
    arn_solver_options options = work->asked->solver;
    options.across_ranks = true;
    if (system->columns == 1) {
        options.monitor = show_iteration;
        options.monitor_user = work->screen;
    }
    const double started = console_seconds(work->screen);
    const arn_status status =
        arn_solver_create(work->context, system->matrix, &options, &system->solver);
    system->setup_seconds = console_seconds(work->screen) - started;
    return status;
}

static void show_choices(const job *work, const linear_system *system)
{
    const arguments *asked = work->asked;
    console *screen = work->screen;
    arn_solver_options chosen = ARN_SOLVER_OPTIONS_INIT;
    arn_solver_get_options(system->solver, &chosen);

    console_say(screen, "Matrix:          %s%s", asked->input,
                asked->transposed ? ", transposed" : "");
    console_say(screen, "Size:            order %d, entries %d, block size %d", system->order,
                arn_matrix_entries(system->matrix), arn_matrix_block_size(system->matrix));
    if (asked->right_sides)
        console_say(screen, "Right-hand side: %s, %d column%s", asked->right_sides, system->columns,
                    plural(system->columns));
    else
        console_say(screen, "Right-hand side: all ones");
    console_say(screen, "Format:          %s", arn_format_name(chosen.format));
    console_say(screen, "Method:          %s, to a residual of %g", arn_method_name(chosen.method),
                chosen.tolerance);
    console_say(screen, "Preconditioner:  %s, in %s precision", arn_precond_name(chosen.precond),
                arn_precision_name(chosen.precision));
    if (arn_context_rank_count(work->context) > 1)
        console_say(screen, "Ranks:           %d", arn_context_rank_count(work->context));
    if (chosen.device == ARN_DEVICE_CPU)
        console_say(screen, "Device:          cpu, %d thread%s", chosen.threads,
                    plural(chosen.threads));
    else
        console_say(screen, "Device:          %s:%d", arn_device_kind_name(chosen.device),
                    chosen.device_index);
}

static void show_columns(console *screen, const linear_system *system)
{
    console_say(screen, "Column  Iterations  Residual   Outcome");
    for (int j = 0; j < system->columns; j++) {
        const arn_solve_result *result = &system->results[j];
        console_say(screen, "%6d  %10d  %.3e  %s", j + 1, result->iterations, result->residual,
                    arn_outcome_name(result->outcome));
    }
}

/* The one with the largest residual, which has failed if any has. */
static int worst_column(const linear_system *system)
{
    int worst = 0;
    for (int j = 1; j < system->columns; j++)
        if (isnan(system->results[j].residual) ||
            system->results[j].residual > system->results[worst].residual)
            worst = j;
    return worst;
}

static arn_status report_failure(job *work, const linear_system *system)
{
    int failures = 0;
    for (int j = 0; j < system->columns; j++)
        failures += system->results[j].outcome != ARN_CONVERGED;
    const int worst = worst_column(system);
    char where[80] = "";
    if (system->columns > 1)
        snprintf(where, sizeof where, " in %d of %d columns, worst in column %d", failures,
                 system->columns, worst + 1);

    const arn_solve_result *result = &system->results[worst];
    return JOB_FAIL(
        work, ARN_NO_CONVERGENCE,
        "no convergence%s: %s, with a residual of %.3e after %d iteration%s; %s was not written",
        where, arn_outcome_name(result->outcome), result->residual, result->iterations,
        plural(result->iterations), work->asked->output);
}

static void report_success(console *screen, const linear_system *system)
{
    const arn_solve_result *worst = &system->results[worst_column(system)];
    if (system->columns == 1)
        console_say(screen, "Converged in %d iteration%s. True residual |b - A x| / |b|: %.3e",
                    worst->iterations, plural(worst->iterations), worst->residual);
    else
        console_say(screen, "All columns converged. Largest true residual |b - A x| / |b|: %.3e",
                    worst->residual);
}

static arn_status solve(job *work, linear_system *system)
{
    console *screen = work->screen;
    show_choices(work, system);
    if (system->columns == 1)
        console_say(screen, "Iteration  Residual");

    const double started = console_seconds(screen);
    const arn_status status = arn_solver_solve(
        system->solver, work->asked->transposed ? ARN_TRANSPOSED : 0, system->columns,
        system->ones ? system->ones : system->file_columns, system->x, system->results);
    system->solve_seconds = console_seconds(screen) - started;
    if (status != ARN_OK && status != ARN_NO_CONVERGENCE)
        return status;

    if (system->columns > 1)
        show_columns(screen, system);
    if (status == ARN_OK)
        report_success(screen, system);
    console_say(screen, "Set-up took %.3f s, and solving %.3f s.", system->setup_seconds,
                system->solve_seconds);
    return status == ARN_OK ? ARN_OK : report_failure(work, system);
}

arn_status solve_system(job *work)
{
    const char *output = work->asked->output;
    work->screen->keeps_stdout_clear = is_redirected_stdout(output);

    linear_system system = {.columns = 1};
    const bool writes = arn_context_rank(work->context) == 0;
    arn_status status = writes ? check_output(work) : ARN_OK;
    if (status == ARN_OK)
        status = read_system(work, &system);
    if (status == ARN_OK)
        status = make_vectors(work, &system);
    status = arn_context_agree(work->context, status);
    if (status == ARN_OK)
        status = set_up(work, &system);
    if (status == ARN_OK)
        status = solve(work, &system);
    if (status == ARN_OK && writes)
        status = arn_columns_write(work->context, output, system.order, system.columns, system.x);
    status = arn_context_agree(work->context, status);
    if (status == ARN_OK)
        console_say(work->screen, "The solution is in %s", output);

    arn_solver_destroy(system.solver);
    arn_matrix_destroy(system.matrix);
    arn_columns_free(system.file_columns);
    free(system.ones);
    free(system.x);
    free(system.results);
    return status;
}
