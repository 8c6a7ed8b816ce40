#include "match/running/runner.h"

#include <math.h>
#include <string.h>

static arn_status list_table_changes(arn_runner *runner, arn_response_setup *setup)
{
    const arn_parameters *parameters = runner->setup.parameters;
    const arn_model *model = parameters->model;
    size_t *indices = ARN_NEW(&runner->arena, size_t,
                              (size_t)parameters->block_count * model->saturation_table_count);
    setup->table_changes = indices;
    for (int b = 0; indices && b < parameters->block_count; b++) {
        const arn_parameter_block *block = &parameters->blocks[b];
        for (int k = 0; block->kinds[0] >= ARN_CHANGE_TABLES && k < block->count; k++)
            indices[setup->table_change_count++] =
                arn_change_index(model, block->kinds[0], block->key[k]);
    }
    return arn_arena_status(&runner->arena);
}

arn_status arn_runner_create(arn_context *context, const arn_runner_setup *setup,
                             const arn_runner *first, arn_runner *runner)
{
    const arn_model *model = setup->parameters->model;
    *runner = (arn_runner){.arena.context = context, .setup = *setup};
    ARN_TRY(first ? arn_simulator_create_beside(context, first->simulator, setup->options.threads,
                                                &runner->simulator)
                  : (setup->splits ? arn_simulator_create_split : arn_simulator_create)(
                        context, model, &setup->options, &runner->simulator));
    runner->changes = ARN_NEW(&runner->arena, double, arn_change_count(model));
    runner->slopes = ARN_NEW(&runner->arena, double, setup->parameters->count);
    runner->work = ARN_NEW(&runner->arena, double, setup->parameters->count);

    arn_response_setup response = {
        .observations = setup->observations, .memory = setup->memory, .folder = setup->folder};
    ARN_TRY(list_table_changes(runner, &response));
    return arn_response_create(&runner->arena, runner->simulator, &response, &runner->response);
}

void arn_runner_close(arn_runner *runner)
{
    arn_response_close(&runner->response);
    arn_arena_release(&runner->arena);
    arn_simulator_destroy(runner->simulator);
}

static void fill_with_nan(size_t count, double *values)
{
    for (size_t k = 0; k < count; k++)
        values[k] = NAN;
}

static arn_status run(void *self, const arn_model_run *trial)
{
    arn_runner *runner = self;
    const arn_parameters *parameters = runner->setup.parameters;
    const arn_observations *observations = runner->setup.observations;
    const arn_forecast_plan *plan = runner->setup.plan;
    arn_make_changes(parameters, trial->x, trial->remainder, runner->work, runner->changes);
    for (int k = 0; k < parameters->count; k++)
        arn_bend(parameters->bounds[k], trial->x[k], &runner->slopes[k]);

    fill_with_nan(observations->count, trial->residual);
    if (trial->forecast)
        fill_with_nan(arn_forecast_size(plan), trial->forecast);
    const arn_status status =
        trial->forecast
            ? arn_response_forecast(&runner->response, runner->changes, plan, trial->residual,
                                    trial->forecast)
            : arn_response_run(&runner->response, runner->changes, trial->keep, trial->residual);
    for (int k = 0; k < observations->count; k++)
        trial->residual[k] =
            (trial->residual[k] - observations->items[k].value) / observations->items[k].error;
    return status;
}

/* ---- The caller's columns, as changes and observed values ---- */

static void divide_by_errors(const arn_runner *runner, double *data)
{
    for (int k = 0; k < runner->setup.observations->count; k++)
        data[k] /= runner->setup.observations->items[k].error;
}

static void multiply_by_slopes(const arn_runner *runner)
{
    for (int k = 0; k < runner->setup.parameters->count; k++)
        runner->work[k] *= runner->slopes[k];
}

static void give_changes(void *self, int column, double *changes)
{
    const arn_runner *runner = self;
    memset(runner->work, 0, runner->setup.parameters->count * sizeof(double));
    runner->columns->give(runner->columns->user, column, runner->work);
    multiply_by_slopes(runner);
    arn_spread_parameters(runner->setup.parameters, runner->work, changes);
}

static void take_changes(void *self, int column, double *changes)
{
    const arn_runner *runner = self;
    arn_collect_parameters(runner->setup.parameters, changes, runner->work);
    multiply_by_slopes(runner);
    runner->columns->take(runner->columns->user, column, runner->work);
}

static void give_data(void *self, int column, double *data)
{
    const arn_runner *runner = self;
    runner->columns->give(runner->columns->user, column, data);
    divide_by_errors(runner, data);
}

static void take_data(void *self, int column, double *data)
{
    const arn_runner *runner = self;
    divide_by_errors(runner, data);
    runner->columns->take(runner->columns->user, column, data);
}

static void pass_progress(void *self, double done)
{
    const arn_runner *runner = self;
    if (runner->columns->progress)
        runner->columns->progress(runner->columns->user, done);
}

static arn_status sweep(void *self, arn_sweep_direction direction, const arn_columns *columns)
{
    arn_runner *runner = self;
    const bool is_adjoint = direction == ARN_ADJOINT;
    const arn_columns wrapped = {
        .count = columns->count,
        .tolerance = columns->tolerance,
        .user = runner,
        .give = is_adjoint ? give_data : give_changes,
        .take = is_adjoint ? take_changes : take_data,
        .progress = pass_progress,
    };
    runner->columns = columns;
    return arn_response_sweep(&runner->response, direction, &wrapped);
}

arn_forward arn_runner_as_forward(arn_runner *runner)
{
    return (arn_forward){runner->arena.context, runner, run, sweep};
}
