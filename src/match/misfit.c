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
        const arn_quantity divisor = {ARN_QUANTITY_RATE, .of = quantity->of,
                                      .counts = quantity->per};
        misfit->simulated[misfit->cursor] = (arn_simulated){
            arn_quantity_value(quantity, observations->model, snapshot),
            arn_quantity_value(&divisor, observations->model, snapshot),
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

/* Adds to the seeds of the well that a quantity names, or of all wells. Without `step` they are
 * those of totals, whose efficiencies come in with the time. */
static void seed_rates(const arn_misfit *misfit, const arn_quantity *quantity, unsigned phases,
                       double by_sum, const arn_kept_step *step, arn_well_seed *wells)
{
    for (int well = 0; well < misfit->observations->model->well_count; well++) {
        const double share = quantity->of.well >= 0 ? quantity->of.well == well
                             : step                 ? step->settings->wells[well].efficiency
                                                    : 1;
        FOR_PHASES (a, phases)
            wells[well].rate[quantity->direction][a] += share * by_sum;
    }
}

static void seed_observation(arn_misfit *misfit, int k, const arn_kept_step *step,
                             arn_step_seed *seed)
{
    const arn_observation *observation = &misfit->observations->items[k];
    const arn_quantity *quantity = &observation->quantity;
    const arn_simulated *simulated = &misfit->simulated[k];
    const double by_value =
        2 * residual_in_errors(misfit, k) / (observation->error * misfit->observations->count);

    if (quantity->kind == ARN_QUANTITY_RATE) {
        seed_rates(misfit, quantity, quantity->counts, by_value, step, seed->wells);
    } else if (quantity->kind == ARN_QUANTITY_TOTAL) {
        seed_rates(misfit, quantity, quantity->counts, by_value, NULL, misfit->by_total);
    } else if (quantity->kind == ARN_QUANTITY_RATIO && simulated->divisor > 0) {
        const double by_dividend = by_value / simulated->divisor;
        seed_rates(misfit, quantity, quantity->counts, by_dividend, step, seed->wells);
        seed_rates(misfit, quantity, quantity->per, -by_dividend * simulated->value, step,
                   seed->wells);
    } else if (quantity->kind == ARN_QUANTITY_WELL_PRESSURE) {
        seed->wells[quantity->of.well].pressure += by_value;
    } else if (quantity->kind == ARN_QUANTITY_MEAN_PRESSURE) {
        seed->mean_pressure += by_value;
    }
}

static void seed_step(void *user, const arn_kept_step *step, arn_step_seed *seed)
{
    arn_misfit *misfit = user;
    const arn_observations *observations = misfit->observations;
    while (misfit->cursor > 0 && observations->items[misfit->cursor - 1].time >= step->time)
        seed_observation(misfit, --misfit->cursor, step, seed);

    /* A total is the sum of rate times step, over this step and all before it. */
    for (int well = 0; well < observations->model->well_count; well++)
        for (int direction = 0; direction < ARN_DIRECTIONS; direction++)
            ALL_PHASES (a)
                seed->wells[well].rate[direction][a] += step->step *
                                                        step->settings->wells[well].efficiency *
                                                        misfit->by_total[well].rate[direction][a];
}

arn_status arn_misfit_gradient(arn_misfit *misfit, double *gradient)
{
    misfit->cursor = misfit->observations->count;
    memset(misfit->by_total, 0, misfit->observations->model->well_count * sizeof(arn_well_seed));
    return arn_adjoint_solve(&misfit->adjoint, seed_step, misfit, gradient);
}
