#include "match/running/remote.h"

#include <string.h>

typedef enum request_kind {
    DISMISSAL,
    RUN,  /* the parameters follow, and the remainder if there is one */
    SWEEP /* one column follows */
} request_kind;

typedef struct request {
    request_kind kind;
    bool keeps, has_remainder, forecasts;
    arn_sweep_direction direction;
    double tolerance;
} request;

/* The results follow, whatever the status. */
typedef struct reply {
    arn_status status;
    arn_work_done work;
    char message[1024];
} reply;

arn_status arn_remote_create(arn_arena *arena, arn_context *context, const arn_runner_setup *setup,
                             int other_rank, arn_remote *remote)
{
    *remote = (arn_remote){
        .context = context,
        .ranks = arena->context->ranks,
        .other_rank = other_rank,
        .parameter_count = setup->parameters->count,
        .data_count = setup->observations->count,
        .remainder_count = arn_cell_change_count(setup->parameters->model),
        .forecast_size = arn_forecast_size(setup->plan),
    };
    remote->by_parameter = ARN_NEW(arena, double, remote->parameter_count);
    remote->by_datum = ARN_NEW(arena, double, remote->data_count);
    if (other_rank == 0) {
        remote->remainder = ARN_NEW(arena, float, remote->remainder_count);
        remote->forecast = ARN_NEW(arena, double, remote->forecast_size);
    }
    return arn_arena_status(arena);
}

#define SEND(remote, items, count) \
    arn_ranks_send((remote)->ranks, (remote)->other_rank, items, (count) * sizeof *(items))
#define RECEIVE(remote, items, count) \
    arn_ranks_receive((remote)->ranks, (remote)->other_rank, items, (count) * sizeof *(items))

typedef struct column {
    double *input, *output;
    size_t input_count, output_count;
} column;

static column column_of(const arn_remote *remote, arn_sweep_direction direction)
{
    if (direction == ARN_ADJOINT)
        return (column){remote->by_datum, remote->by_parameter, remote->data_count,
                        remote->parameter_count};
    return (column){remote->by_parameter, remote->by_datum, remote->parameter_count,
                    remote->data_count};
}

/* ---- On rank 0 ---- */

static arn_status hear_reply(arn_remote *remote)
{
    reply answer = {0};
    RECEIVE(remote, &answer, 1);
    remote->work = answer.work;
    if (answer.status == ARN_OK)
        return ARN_OK;
    return ARN_FAIL(remote->context, answer.status, "%s (on rank %d)", answer.message,
                    remote->other_rank);
}

static arn_status ask_for_run(void *self, const arn_model_run *trial)
{
    arn_remote *remote = self;
    const request asked = {RUN, trial->keep, trial->remainder, .forecasts = trial->forecast};
    ARN_TRY(arn_check_for_stop(remote->context));
    SEND(remote, &asked, 1);
    SEND(remote, trial->x, remote->parameter_count);
    SEND(remote, trial->remainder, asked.has_remainder ? remote->remainder_count : 0);
    const arn_status status = hear_reply(remote);
    RECEIVE(remote, trial->residual, remote->data_count);
    RECEIVE(remote, trial->forecast, asked.forecasts ? remote->forecast_size : 0);
    return status;
}

static arn_status ask_for_sweep(void *self, arn_sweep_direction direction,
                                const arn_columns *columns)
{
    arn_remote *remote = self;
    const request asked = {SWEEP, .direction = direction, .tolerance = columns->tolerance};
    const column own = column_of(remote, direction);
    for (int k = 0; k < columns->count; k++) {
        ARN_TRY(arn_check_for_stop(remote->context));
        memset(own.input, 0, own.input_count * sizeof(double));
        columns->give(columns->user, k, own.input);
        SEND(remote, &asked, 1);
        SEND(remote, own.input, own.input_count);
        const arn_status status = hear_reply(remote);
        RECEIVE(remote, own.output, own.output_count);
        ARN_TRY(status);
        columns->take(columns->user, k, own.output);
    }
    return ARN_OK;
}

arn_forward arn_remote_as_forward(arn_remote *remote)
{
    return (arn_forward){remote->context, remote, ask_for_run, ask_for_sweep};
}

void arn_dismiss_ranks(arn_context *context)
{
    for (int rank = 1; rank < arn_context_rank_count(context); rank++)
        arn_ranks_send(context->ranks, rank, &(request){.kind = DISMISSAL}, sizeof(request));
}

/* ---- On the others ---- */

static void send_reply(const arn_remote *remote, const arn_runner *runner, arn_status status)
{
    reply answer = {status, runner->response.work, ""};
    strncat(answer.message, arn_context_message(remote->context), sizeof answer.message - 1);
    SEND(remote, &answer, 1);
}

static void serve_run(const arn_remote *remote, arn_runner *runner, const request *asked)
{
    const arn_model_run trial = {remote->by_parameter,
                                 asked->has_remainder ? remote->remainder : NULL, asked->keeps,
                                 remote->by_datum, asked->forecasts ? remote->forecast : NULL};
    RECEIVE(remote, remote->by_parameter, remote->parameter_count);
    RECEIVE(remote, remote->remainder, asked->has_remainder ? remote->remainder_count : 0);
    send_reply(remote, runner, arn_runner_as_forward(runner).run(runner, &trial));
    SEND(remote, trial.residual, remote->data_count);
    SEND(remote, trial.forecast, asked->forecasts ? remote->forecast_size : 0);
}

static void give_input(void *user, int number, double *input)
{
    const column *own = user;
    (void)number;
    memcpy(input, own->input, own->input_count * sizeof(double));
}

static void take_output(void *user, int number, double *output)
{
    const column *own = user;
    (void)number;
    memcpy(own->output, output, own->output_count * sizeof(double));
}

static void serve_sweep(const arn_remote *remote, arn_runner *runner, const request *asked)
{
    column own = column_of(remote, asked->direction);
    const arn_columns columns = {1, asked->tolerance, &own, give_input, take_output, NULL};
    RECEIVE(remote, own.input, own.input_count);
    send_reply(remote, runner,
               arn_runner_as_forward(runner).sweep(runner, asked->direction, &columns));
    SEND(remote, own.output, own.output_count);
}

void arn_remote_serve(arn_remote *remote, arn_runner *runner)
{
    for (;;) {
        request asked = {.kind = DISMISSAL};
        RECEIVE(remote, &asked, 1);
        if (asked.kind == DISMISSAL)
            return;
        (asked.kind == RUN ? serve_run : serve_sweep)(remote, runner, &asked);
    }
}
