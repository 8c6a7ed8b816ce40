/* The loop over time. */
#include "reservoir/simulator_parts.h"

#include <math.h>

/* Below this cell tolerance, Newton's iterations tell more of the tolerance than of the step, and
 * do not shorten the next. The steps are then the same whatever the linear solver, device and
 * ranks. */
static const double TIGHT_CELL_TOLERANCE = 1e-4;

/* Solves one step of at most `remaining` seconds, retrying shorter as needed. */
static arn_status solve_step(arn_simulator *simulator, const arn_run_plan *plan,
                             const arn_report_step *settings, double remaining, double *step)
{
    arn_snapshot *snapshot = &simulator->tally.snapshot;
    const double limit = fmin(settings->max_step, simulator->options.max_step_days * ARN_DAY);
    for (;;) {
        *step = plan->steps_only_to_stops
                    ? remaining
                    : arn_stepper_choose(&simulator->stepper, remaining, limit);
        arn_stepper_predict(&simulator->stepper, settings, *step);
        arn_aquifers_aim(&simulator->system.aquifers, snapshot->time, *step);
        arn_newton_result result;
        ARN_TRY(arn_newton_solve(&simulator->newton, *step, &result));
        if (result.converged) {
            const bool is_tight = simulator->options.cell_tolerance < TIGHT_CELL_TOLERANCE;
            arn_stepper_accept(&simulator->stepper, *step, is_tight ? 1 : result.iterations);
            return ARN_OK;
        }

        snapshot->counters.retried_steps++;
        arn_series_expect(&simulator->newton.solver, ARN_AMG_REBUILD);
        if (plan->steps_only_to_stops || !arn_stepper_reject(&simulator->stepper, *step))
            return ARN_FAIL(
                simulator->arena.context, ARN_NO_CONVERGENCE,
                "no convergence at day %.6g with a step of %.3g days: after %d Newton "
                "iterations the residual is %.2g in the worst cell and %.2g in the field",
                snapshot->time / ARN_DAY, *step / ARN_DAY, result.iterations, result.residual.cell,
                result.residual.mass);
    }
}

/* Takes one time step towards `goal`, which lies within the current report step. */
static arn_status advance(arn_simulator *simulator, const arn_run_plan *plan, double goal)
{
    arn_system *system = &simulator->system;
    arn_snapshot *snapshot = &simulator->tally.snapshot;
    ARN_TRY(arn_check_for_stop(simulator->arena.context));
    ARN_TRY(arn_closures_review(&simulator->closures,
                                &simulator->model->report_steps[snapshot->report_step],
                                snapshot->time, system->field.mean));
    const arn_report_step *settings = simulator->closures.taken;
    const arn_transient transient =
        arn_find_transient(simulator->model, system->wells.settings, settings);
    arn_wells_set_heads(&system->wells, settings->wells);
    arn_system_apply(system, settings, &system->field);
    arn_wells_set_potentials(&system->wells);
    arn_stepper_notice(&simulator->stepper, transient);

    const double remaining = goal - snapshot->time;
    double step = 0;
    ARN_TRY(solve_step(simulator, plan, settings, remaining, &step));
    arn_system_accept(system);
    arn_aquifers_advance(&system->aquifers, step);
    snapshot->time = step < remaining ? snapshot->time + step : goal;
    arn_tally_add_step(&simulator->tally, step);
    snapshot->ends_report_step = snapshot->time == settings->end_time;
    snapshot->is_resumable = arn_series_pause(&simulator->newton.solver);
    snapshot->counters.time_steps++;
    snapshot->counters.preconditioner_seconds = simulator->newton.solver.setup_seconds;
    snapshot->counters.linear_seconds = simulator->newton.solver.solve_seconds;
    ARN_TRY(arn_backend_status(&simulator->backend));
    return plan->observer ? plan->observer(plan->user, snapshot) : ARN_OK;
}

void arn_simulator_reset(arn_simulator *simulator)
{
    arn_system_reset(&simulator->system);
    arn_closures_reset(&simulator->closures);
    arn_stepper_reset(&simulator->stepper);
    arn_tally_reset(&simulator->tally);
    arn_newton_reset(&simulator->newton);
}

arn_status arn_simulator_continue(arn_simulator *simulator, const arn_run_plan *plan)
{
    const arn_model *model = simulator->model;
    arn_snapshot *snapshot = &simulator->tally.snapshot;
    simulator->newton.observer = plan->system_observer;
    simulator->newton.observer_user = plan->user;
    ARN_TRY(arn_backend_status(&simulator->backend));
    if (plan->observer && snapshot->time == 0)
        ARN_TRY(plan->observer(plan->user, snapshot));

    int stop = 0;
    for (int report = snapshot->report_step; report < model->report_step_count; report++) {
        const arn_report_step *settings = &model->report_steps[report];
        if (snapshot->time == (report > 0 ? settings[-1].end_time : 0))
            arn_stepper_enter(&simulator->stepper, report > 0 ? settings - 1 : NULL, settings);
        while (snapshot->time < settings->end_time) {
            while (stop < plan->stop_count && plan->stops[stop] <= snapshot->time)
                stop++;
            if (plan->stop_count > 0 && stop == plan->stop_count)
                return ARN_OK;
            const double next_stop = stop < plan->stop_count ? plan->stops[stop] : INFINITY;
            snapshot->report_step = report;
            ARN_TRY(advance(simulator, plan, fmin(next_stop, settings->end_time)));
        }
    }
    return ARN_OK;
}

arn_status arn_simulator_run(arn_simulator *simulator, const arn_run_plan *plan)
{
    arn_simulator_reset(simulator);
    return arn_simulator_continue(simulator, plan);
}
