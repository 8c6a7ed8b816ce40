#include "match/misfit.h"

#include <string.h>

static arn_status observe(void *user, const arn_snapshot *snapshot)
{
    arn_misfit *misfit = user;
    const arn_observations *observations = misfit->observations;
    for (; misfit->cursor < observations->count &&
           observations->items[misfit->cursor].time <= snapshot->time;
         misfit->cursor++) {
        const arn_quantity *quantity = &observations->items[misfit->cursor].quantity;
        const arn_quantity liquid = {
            .kind = ARN_QUANTITY_RATE,
            .well = quantity->well,
            .direction = ARN_PRODUCED,
            .counts = {[ARN_OIL] = true, [ARN_WATER] = true},
        };
        misfit->simulated[misfit->cursor] = (arn_simulated){
            arn_quantity_value(quantity, observations->model, snapshot),
            arn_quantity_value(&liquid, observations->model, snapshot),
        };
    }
    return arn_trajectory_keep(&misfit->trajectory, snapshot);
}

arn_status arn_misfit_create(arn_arena *arena, arn_simulator *simulator,
                             const arn_observations *observations, arn_misfit *misfit)
{
    double *stops = ARN_NEW(arena, double, observations->count);
    *misfit = (arn_misfit){
        .observations = observations,
        .simulator = simulator,
        .plan = {.observer = observe,
                 .user = misfit,
                 .stop_count = observations->count,
                 .stops = stops},
        .trajectory = {.arena = arena, .simulator = simulator},
    };
    misfit->simulated = ARN_NEW(arena, arn_simulated, observations->count);
    misfit->by_total = ARN_NEW(arena, arn_well_seed, observations->model->well_count);
    ARN_TRY(arn_adjoint_create(arena, &misfit->trajectory, &misfit->adjoint));
    for (int k = 0; k < observations->count; k++)
        stops[k] = observations->items[k].time;
    return ARN_OK;
}

static double residual_in_errors(const arn_misfit *misfit, int k)
{
    const arn_observation *observation = &misfit->observations->items[k];
    return (misfit->simulated[k].value - observation->value) / observation->error;
}

arn_status arn_misfit_evaluate(arn_misfit *misfit, const double *log_multiplier, double *value)
{
    misfit->cursor = 0;
    ARN_TRY(arn_simulator_scale_permeability(misfit->simulator, log_multiplier));
    ARN_TRY(arn_simulator_run(misfit->simulator, &misfit->plan));

    double sum = 0;
    for (int k = 0; k < misfit->observations->count; k++)
        sum += residual_in_errors(misfit, k) * residual_in_errors(misfit, k);
    *value = sum / misfit->observations->count;
    return ARN_OK;
}

/* Adds to the seeds of the well that a quantity names, or of all wells. */
static void seed_rates(const arn_misfit *misfit, const arn_quantity *quantity,
                       arn_direction direction, double by_oil, double by_water,
                       arn_well_seed *wells)
{
    for (int well = 0; well < misfit->observations->model->well_count; well++)
        if (quantity->well < 0 || quantity->well == well) {
            wells[well].rate[direction][ARN_OIL] += by_oil;
            wells[well].rate[direction][ARN_WATER] += by_water;
        }
}

static void seed_observation(arn_misfit *misfit, int k, arn_step_seed *seed)
{
    const arn_observation *observation = &misfit->observations->items[k];
    const arn_quantity *quantity = &observation->quantity;
    const arn_simulated *simulated = &misfit->simulated[k];
    const double by_value =
        2 * residual_in_errors(misfit, k) / (observation->error * misfit->observations->count);

    if (quantity->kind == ARN_QUANTITY_RATE || quantity->kind == ARN_QUANTITY_TOTAL) {
        seed_rates(misfit, quantity, quantity->direction, by_value * quantity->counts[ARN_OIL],
                   by_value * quantity->counts[ARN_WATER],
                   quantity->kind == ARN_QUANTITY_RATE ? seed->wells : misfit->by_total);
    } else if (quantity->kind == ARN_QUANTITY_WATER_CUT && simulated->liquid_rate > 0) {
        const double scale = by_value / simulated->liquid_rate;
        seed_rates(misfit, quantity, ARN_PRODUCED, -scale * simulated->value,
                   scale * (1 - simulated->value), seed->wells);
    } else if (quantity->kind == ARN_QUANTITY_WELL_PRESSURE) {
        seed->wells[quantity->well].pressure += by_value;
    } else if (quantity->kind == ARN_QUANTITY_MEAN_PRESSURE) {
        seed->mean_pressure += by_value;
    }
}

static void seed_step(void *user, const arn_kept_step *step, arn_step_seed *seed)
{
    arn_misfit *misfit = user;
    const arn_observations *observations = misfit->observations;
    while (misfit->cursor > 0 && observations->items[misfit->cursor - 1].time >= step->time)
        seed_observation(misfit, --misfit->cursor, seed);

    /* A total is the sum of rate times step, over this step and all before it. */
    for (int well = 0; well < observations->model->well_count; well++)
        for (int direction = 0; direction < ARN_DIRECTIONS; direction++)
            FOR_BLOCK (a)
                seed->wells[well].rate[direction][a] +=
                    step->step * misfit->by_total[well].rate[direction][a];
}

arn_status arn_misfit_gradient(arn_misfit *misfit, double *gradient)
{
    misfit->cursor = misfit->observations->count;
    memset(misfit->by_total, 0, misfit->observations->model->well_count * sizeof(arn_well_seed));
    return arn_adjoint_solve(&misfit->adjoint, seed_step, misfit, gradient);
}
