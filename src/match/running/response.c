#include "match/running/response.h"

#include "core/timer.h"

#include <math.h>

static const arn_residual_size REPLAY_TOLERANCE = {.cell = 1e-9, .mass = 1e-11};

/* Of the memory, for states. Columns get the rest, and all that the states leave. */
static const double STATES_SHARE = 0.5;
static const double DEVICE_SHARE = 0.25;

/* Absurd parameters can make a run crawl for hours without failing. It may take this many times the
 * Newton iterations of the hardest run so far, and so many more. */
static const double MOST_WORK = 20, SPARE_ITERATIONS = 1000;

static void merge_times(const arn_observations *observations, arn_forecast_plan *plan)
{
    const arn_model *model = observations->model;
    for (int report = 0, k = 0; report < model->report_step_count;) {
        const double end = model->report_steps[report].end_time;
        const double time = k < observations->count ? fmin(observations->items[k].time, end) : end;
        plan->times[plan->time_count++] = time;
        report += time == end;
        while (k < observations->count && observations->items[k].time == time)
            k++;
    }
}

arn_status arn_forecast_plan_create(arn_arena *arena, const arn_observations *observations,
                                    arn_forecast_plan *plan)
{
    const arn_model *model = observations->model;
    *plan = (arn_forecast_plan){
        .times = ARN_NEW(arena, double, (size_t)model->report_step_count + observations->count)};
    ARN_TRY(arn_list_vectors(arena, model, &plan->vectors));
    for (int k = 0; k < observations->count; k++)
        ARN_TRY(arn_add_vector(arena, &plan->vectors, observations->items[k].keyword,
                               observations->items[k].quantity.of));
    merge_times(observations, plan);
    return ARN_OK;
}

void arn_add_work(arn_work_done *sum, const arn_work_done *more)
{
    sum->counters.time_steps += more->counters.time_steps;
    sum->counters.retried_steps += more->counters.retried_steps;
    sum->counters.newton_iterations += more->counters.newton_iterations;
    sum->counters.linear_iterations += more->counters.linear_iterations;
    sum->counters.assembly_seconds += more->counters.assembly_seconds;
    sum->counters.preconditioner_seconds += more->counters.preconditioner_seconds;
    sum->counters.linear_seconds += more->counters.linear_seconds;
    sum->simulations += more->simulations;
    sum->sensitivity_columns += more->sensitivity_columns;
    sum->sensitivity_iterations += more->sensitivity_iterations;
    sum->forward_seconds += more->forward_seconds;
    sum->sensitivity_seconds += more->sensitivity_seconds;
}

/* On a device, what the simulator leaves of it must also hold the tiles of the linear solver. */
static double memory_for(const arn_simulator *simulator, double asked)
{
    const arn_device *device = simulator->backend.device;
    return device ? fmin(asked, DEVICE_SHARE * (double)(device->memory - device->bytes_held))
                  : asked;
}

arn_status arn_response_create(arn_arena *arena, arn_simulator *simulator,
                               const arn_response_setup *setup, arn_response *response)
{
    const arn_observations *observations = setup->observations;
    const double memory = memory_for(simulator, setup->memory);
    double *stops = ARN_NEW(arena, double, observations->count);
    int *cells = ARN_NEW(arena, int, observations->count);
    *response = (arn_response){
        .setup = *setup,
        .simulator = simulator,
        .plan = {.stop_count = observations->count, .stops = stops},
        .trajectory = {arena, simulator, STATES_SHARE * memory, .folder = setup->folder},
    };
    response->setup.memory = memory;
    ARN_TRY(arn_linear_step_create(arena, &response->trajectory, observations,
                                   setup->table_change_count, setup->table_changes,
                                   &response->step));
    for (int k = 0; k < observations->count; k++) {
        stops[k] = observations->items[k].time;
        cells[k] = observations->items[k].quantity.of.cell;
    }
    return arn_simulator_watch(simulator, observations->count, cells);
}

void arn_response_close(arn_response *response)
{
    arn_trajectory_close(&response->trajectory);
}

/* What rank 0 is about to do. For a run, the changes follow. */
typedef struct order {
    enum {
        DISMISS,
        RUN,
        FORECAST,
        SWEEP,
        REPLAY
    } task;
    int keeps, columns;
    arn_sweep_direction direction;
    double tolerance;
} order;

static void announce(const arn_response *response, order next, const double *changes)
{
    arn_split *split = response->simulator->backend.split;
    if (arn_split_rank(split) == 0)
        arn_split_spread(split, &next, sizeof next);
    if (changes)
        arn_split_spread(split, (double *)changes,
                         arn_change_count(response->simulator->model) * sizeof *changes);
}

/* What a run is to leave behind. */
typedef struct watcher {
    arn_response *response;
    bool keeps;
    int observed;
    double *values;
    const arn_forecast_plan *forecast; /* may be NULL */
    int recorded;
    double *table;
} watcher;

static arn_status check_work(const watcher *w, const arn_snapshot *snapshot)
{
    const int usual = w->response->most_newton[w->forecast != NULL];
    const int spent = snapshot->counters.newton_iterations;
    if (usual == 0 || spent <= MOST_WORK * usual + SPARE_ITERATIONS)
        return ARN_OK;
    return ARN_FAIL(w->response->simulator->arena.context, ARN_NO_CONVERGENCE,
                    "given up at day %.6g after %d Newton iterations; earlier runs took up to %d",
                    snapshot->time / ARN_DAY, spent, usual);
}

static arn_status watch(void *user, const arn_snapshot *snapshot)
{
    watcher *w = user;
    ARN_TRY(check_work(w, snapshot));
    const arn_observations *observations = w->response->setup.observations;
    const arn_model *model = observations->model;
    for (; w->values && w->observed < observations->count &&
           observations->items[w->observed].time <= snapshot->time;
         w->observed++)
        w->values[w->observed] =
            arn_quantity_value(&observations->items[w->observed].quantity, model, snapshot);

    if (w->table && w->forecast->times[w->recorded] == snapshot->time) {
        const arn_vector_list *vectors = &w->forecast->vectors;
        double *row = w->table + (size_t)w->recorded++ * vectors->count;
        for (int k = 0; k < vectors->count; k++)
            row[k] = arn_vector_value(&vectors->items[k], model, snapshot);
    }
    return w->keeps ? arn_trajectory_keep(&w->response->trajectory, snapshot) : ARN_OK;
}

static arn_status run(watcher *w, const double *changes, arn_run_plan plan)
{
    arn_simulator *simulator = w->response->simulator;
    const double start = arn_seconds();
    plan.observer = watch;
    plan.user = w;
    announce(w->response, (order){w->forecast ? FORECAST : RUN, .keeps = w->keeps}, changes);
    ARN_TRY(arn_simulator_conclude(simulator, arn_simulator_change(simulator, changes)));
    const arn_status status =
        arn_simulator_conclude(simulator, arn_simulator_run(simulator, &plan));
    arn_add_work(&w->response->work, &(arn_work_done){*arn_simulator_counters(simulator), 1,
                                                      .forward_seconds = arn_seconds() - start});
    int *most = &w->response->most_newton[w->forecast != NULL];
    if (status == ARN_OK && arn_simulator_counters(simulator)->newton_iterations > *most)
        *most = arn_simulator_counters(simulator)->newton_iterations;
    return status;
}

arn_status arn_response_run(arn_response *response, const double *changes, bool keep,
                            double *values)
{
    return run(&(watcher){response, keep, .values = values}, changes, response->plan);
}

arn_status arn_response_forecast(arn_response *response, const double *changes,
                                 const arn_forecast_plan *plan, double *values, double *table)
{
    return run(&(watcher){response, .values = values, .forecast = plan, .table = table}, changes,
               (arn_run_plan){.stop_count = plan->time_count, .stops = plan->times});
}

arn_status arn_response_sweep(arn_response *response, arn_sweep_direction direction,
                              const arn_columns *columns)
{
    const arn_trajectory *trajectory = &response->trajectory;
    const double start = arn_seconds();
    const double all_states = (double)trajectory->count * sizeof(double) *
                              (double)response->simulator->system.state_space.length;
    const double memory = response->setup.memory - fmin(all_states, trajectory->memory);
    announce(response, (order){SWEEP, false, columns->count, direction, columns->tolerance}, NULL);
    const arn_status status = arn_simulator_conclude(
        response->simulator, arn_sweep(&response->step, direction, columns, memory,
                                       &response->work.sensitivity_iterations));
    response->work.sensitivity_columns += columns->count;
    response->work.sensitivity_seconds += arn_seconds() - start;
    return status;
}

arn_status arn_response_replay(arn_response *response)
{
    const arn_trajectory *trajectory = &response->trajectory;
    double *stops = ARN_NEW(trajectory->arena, double, trajectory->count);
    announce(response, (order){.task = REPLAY}, NULL);
    ARN_TRY(arn_simulator_conclude(response->simulator, arn_arena_status(trajectory->arena)));
    for (int n = 1; n < trajectory->count; n++)
        stops[n - 1] = trajectory->steps[n].time;
    response->plan = (arn_run_plan){
        .stop_count = trajectory->count - 1, .stops = stops, .steps_only_to_stops = true};

    response->most_newton[0] = 0;
    arn_residual_size *tolerance = &response->simulator->newton.tolerance;
    tolerance->cell = fmin(tolerance->cell, REPLAY_TOLERANCE.cell);
    tolerance->mass = fmin(tolerance->mass, REPLAY_TOLERANCE.mass);
    return ARN_OK;
}

void arn_response_follow(arn_response *response, const arn_forecast_plan *plan, double *changes)
{
    arn_split *split = response->simulator->backend.split;
    for (;;) {
        order next = {.task = DISMISS};
        arn_split_spread(split, &next, sizeof next);
        if (next.task == DISMISS)
            return;
        if (next.task == RUN)
            arn_response_run(response, changes, next.keeps, NULL);
        else if (next.task == FORECAST)
            arn_response_forecast(response, changes, plan, NULL, NULL);
        else if (next.task == SWEEP)
            arn_response_sweep(response, next.direction,
                               &(arn_columns){next.columns, .tolerance = next.tolerance});
        else
            arn_response_replay(response);
    }
}

void arn_response_dismiss(const arn_response *response)
{
    announce(response, (order){.task = DISMISS}, NULL);
}
