#include "solve.h"
#include "output_path.h"

#include <stdlib.h>
#include <string.h>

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

static arn_status read_system(const job *work, linear_system *system, double **file_columns)
{
    const arguments *asked = work->asked;
    arn_status status = arn_matrix_read(work->context, asked->input, &system->matrix);
    if (status != ARN_OK)
        return status;
    system->order = arn_matrix_order(system->matrix);
    if (asked->block_size && !asked->uses_wz)
        status = arn_matrix_set_block_size(work->context, system->matrix, asked->block_size);
    if (status == ARN_OK && asked->right_sides)
        status = arn_columns_read(work->context, asked->right_sides, system->order,
                                  &system->columns, file_columns);
    system->b = *file_columns;
    return status;
}

static arn_status make_vectors(job *work, linear_system *system, double **ones)
{
    system->x = calloc((size_t)system->order * system->columns, sizeof(double));
    if (!system->b)
        system->b = *ones = malloc(system->order * sizeof(double));
    if (!system->x || !system->b)
        return JOB_FAIL(work, ARN_NO_MEMORY, "out of memory for the solution");
    for (int i = 0; *ones && i < system->order; i++)
        (*ones)[i] = 1;
    return ARN_OK;
}

void show_system(const job *work, const linear_system *system)
{
    const arguments *asked = work->asked;
    console *screen = work->screen;
    console_say(screen, "Matrix:          %s%s", asked->input,
                asked->transposed ? ", transposed" : "");
    if (asked->uses_wz)
        console_say(screen, "Size:            order %d, entries %d", system->order,
                    arn_matrix_entries(system->matrix));
    else
        console_say(screen, "Size:            order %d, entries %d, block size %d", system->order,
                    arn_matrix_entries(system->matrix), arn_matrix_block_size(system->matrix));
    if (asked->right_sides)
        console_say(screen, "Right-hand side: %s, %d column%s", asked->right_sides, system->columns,
                    plural(system->columns));
    else
        console_say(screen, "Right-hand side: all ones");
}

void show_machine(const job *work, int threads)
{
    const arn_solver_options *asked = &work->asked->solver;
    if (arn_context_rank_count(work->context) > 1)
        console_say(work->screen, "Ranks:           %d", arn_context_rank_count(work->context));
    if (asked->device == ARN_DEVICE_CPU)
        console_say(work->screen, "Device:          cpu, %d thread%s", threads, plural(threads));
    else
        console_say(work->screen, "Device:          %s:%d", arn_device_kind_name(asked->device),
                    asked->device_index);
}

arn_status solve_system(job *work)
{
    const char *output = work->asked->output;
    work->screen->keeps_stdout_clear = is_redirected_stdout(output);

    linear_system system = {.columns = 1};
    double *file_columns = NULL, *ones = NULL;
    const bool writes = arn_context_rank(work->context) == 0;
    arn_status status = writes ? check_output(work) : ARN_OK;
    if (status == ARN_OK)
        status = read_system(work, &system, &file_columns);
    if (status == ARN_OK)
        status = make_vectors(work, &system, &ones);
    status = arn_context_agree(work->context, status);
    if (status == ARN_OK)
        status = work->asked->uses_wz ? solve_by_wz(work, &system) : solve_by_krylov(work, &system);
    if (status == ARN_OK && writes)
        status = arn_columns_write(work->context, output, system.order, system.columns, system.x);
    status = arn_context_agree(work->context, status);
    if (status == ARN_OK)
        console_say(work->screen, "The solution is in %s", output);

    arn_matrix_destroy(system.matrix);
    arn_columns_free(file_columns);
    free(ones);
    free(system.x);
    return status;
}
