/* The loop over time. */
#include "reservoir/simulator_parts.h"

#include "backend/ranks.h"
#include "core/hash.h"
#include "linalg/partition.h"
#include "reservoir/footprint.h"

#include <math.h>

static const double DEFAULT_TIME_TOLERANCE = 7e-3;
static const double DEFAULT_CELL_TOLERANCE = 5e-2;
static const double DEFAULT_MASS_TOLERANCE = 1e-6;

/* Below this cell tolerance, Newton's iterations tell more of the tolerance than of the step, and
 * do not shorten the next. The steps are then the same whatever the linear solver, device and
 * ranks. */
static const double TIGHT_CELL_TOLERANCE = 1e-4;

static arn_status fill_in(arn_context *context, const char *name, double fallback, double *value)
{
    if (!(*value >= 0))
        return ARN_FAIL(context, ARN_BAD_INPUT, "the %s is %g; expected a positive number", name,
                        *value);
    if (*value == 0)
        *value = fallback;
    return ARN_OK;
}

const char *arn_pressure_solver_name(arn_pressure_solver solver)
{
    static const char *const NAMES[] = {"auto", "amg", "smg"};
    return (unsigned)solver < (unsigned)ARN_COUNT_OF(NAMES) ? NAMES[solver] : NULL;
}

arn_status arn_copy_run_options(arn_context *context, const arn_run_options *given,
                                arn_run_options *options)
{
    *options = ARN_RUN_OPTIONS_INIT;
    if (given && given->size < sizeof given->size)
        return ARN_FAIL(
            context, ARN_BAD_INPUT,
            "the run options have no size; expected them to start from ARN_RUN_OPTIONS_INIT");
    arn_copy_sized(options, given);
    return ARN_OK;
}

static arn_status settle_options(arn_context *context, const arn_run_options *given,
                                 arn_run_options *options)
{
    ARN_TRY(arn_copy_run_options(context, given, options));
    if (options->threads < 0 || options->threads > ARN_MAX_THREADS)
        return ARN_FAIL(context, ARN_BAD_INPUT, "%d threads were asked for; expected 1 to %d",
                        options->threads, ARN_MAX_THREADS);
    if (options->linear_method != ARN_LINEAR_GMRES && options->linear_method != ARN_LINEAR_BICGSTAB)
        return ARN_FAIL(context, ARN_BAD_INPUT, "linear method %d is unknown",
                        (int)options->linear_method);
    if (!arn_pressure_solver_name(options->pressure_solver))
        return ARN_FAIL(context, ARN_BAD_INPUT, "pressure solver %d is unknown",
                        (int)options->pressure_solver);
    if (options->pressure_solver == ARN_PRESSURE_AUTO)
        options->pressure_solver = ARN_PRESSURE_AMG;
    if (!arn_device_kind_name(options->device))
        return ARN_FAIL(context, ARN_BAD_INPUT, "device kind %d is unknown", (int)options->device);
    if (options->save_jacobians < 0)
        return ARN_FAIL(context, ARN_BAD_INPUT, "save_jacobians is %d; expected 0 or more",
                        options->save_jacobians);
    ARN_TRY(fill_in(context, "time between checkpoints", 0, &options->checkpoint_seconds));
    ARN_TRY(fill_in(context, "longest time step", INFINITY, &options->max_step_days));
    ARN_TRY(fill_in(context, "time tolerance", DEFAULT_TIME_TOLERANCE, &options->time_tolerance));
    ARN_TRY(fill_in(context, "cell tolerance", DEFAULT_CELL_TOLERANCE, &options->cell_tolerance));
    return fill_in(context, "mass tolerance", DEFAULT_MASS_TOLERANCE, &options->mass_tolerance);
}

static arn_status open_backend(arn_simulator *simulator, const arn_run_options *given, bool splits)
{
    arn_context *context = simulator->arena.context;
    arn_run_options *options = &simulator->options;
    ARN_TRY(settle_options(context, given, options));
    if (splits)
        ARN_TRY(arn_partition_check(context));
    if (options->threads == 0)
        options->threads = arn_default_threads(context);
    ARN_TRY(arn_backend_open(context, options->threads, &simulator->backend));
    return arn_backend_use_device(context, options->device, options->device_index,
                                  &simulator->backend);
}

/* Each rank has read the deck for itself. */
static arn_status check_same_model(const arn_simulator *simulator)
{
    uint64_t first = arn_simulator_fingerprint(simulator);
    arn_split_spread(simulator->backend.split, &first, sizeof first);
    if (first != arn_simulator_fingerprint(simulator))
        return ARN_FAIL(simulator->arena.context, ARN_BAD_INPUT,
                        "%s: the deck or the settings differ from those of rank 0; expected all "
                        "ranks to see the same files",
                        simulator->model->path);
    return ARN_OK;
}

static arn_status set_up(arn_simulator *simulator, const arn_mesh *shared)
{
    arn_arena *arena = &simulator->arena;
    const arn_run_options *options = &simulator->options;
    arn_system *system = &simulator->system;
    ARN_TRY(arn_split_conclude(simulator->backend.split, check_same_model(simulator)));
    ARN_TRY(arn_check_footprint(arena->context, &simulator->backend, simulator->model, options));
    ARN_TRY(arn_system_create(arena, &simulator->backend, simulator->model, shared, system));
    ARN_TRY(arn_closures_create(arena, &system->wells, &simulator->closures));
    ARN_TRY(arn_newton_create(arena, system, options, &simulator->tally.snapshot.counters,
                              &simulator->newton));
    ARN_TRY(arn_stepper_create(arena, system, options->time_tolerance, &simulator->stepper));
    return arn_tally_create(arena, system, &simulator->tally);
}

static arn_status create(arn_context *context, const arn_model *model,
                         const arn_run_options *options, const arn_mesh *shared, bool splits,
                         arn_simulator **created)
{
    *created = NULL;
    arn_arena arena = {.context = context};
    arn_simulator *simulator = ARN_NEW(&arena, arn_simulator, 1);
    if (!simulator)
        return splits ? arn_context_agree(context, ARN_NO_MEMORY) : ARN_NO_MEMORY;
    simulator->arena = arena;
    simulator->table_arena.context = context;
    simulator->model = model;

    arn_status status = open_backend(simulator, options, splits);
    if (splits)
        status = arn_backend_split(context, status, &simulator->backend);
    if (status == ARN_OK)
        status = arn_simulator_conclude(simulator, set_up(simulator, shared));
    if (status == ARN_OK)
        *created = simulator;
    else
        arn_simulator_destroy(simulator);
    return status;
}

arn_status arn_simulator_create(arn_context *context, const arn_model *model,
                                const arn_run_options *options, arn_simulator **created)
{
    return create(context, model, options, NULL, false, created);
}

arn_status arn_simulator_create_split(arn_context *context, const arn_model *model,
                                      const arn_run_options *options, arn_simulator **created)
{
    return create(context, model, options, NULL, arn_context_rank_count(context) > 1, created);
}

/* On a device each has a queue of its own, and cannot see the other's arrays. */
arn_status arn_simulator_create_beside(arn_context *context, arn_simulator *first, int threads,
                                       arn_simulator **created)
{
    arn_run_options options = first->options;
    options.threads = threads;
    if (first->backend.device) {
        options.device_index = first->backend.device->index;
        return arn_simulator_create(context, first->model, &options, created);
    }
    ARN_TRY(arn_mesh_make_changeable(&first->arena, &first->system.cells.mesh));
    return create(context, first->model, &options, &first->system.cells.mesh, false, created);
}

void arn_simulator_destroy(arn_simulator *simulator)
{
    if (!simulator)
        return;
    arn_backend backend = simulator->backend;
    arn_series_release(&simulator->newton.solver);
    arn_arena_release(&simulator->closures.arena);
    arn_arena_release(&simulator->table_arena);
    arn_arena_release(&simulator->arena);
    arn_backend_close(&backend);
}

const arn_backend *arn_simulator_backend(const arn_simulator *simulator)
{
    return &simulator->backend;
}

arn_status arn_simulator_conclude(const arn_simulator *simulator, arn_status status)
{
    const arn_backend *backend = &simulator->backend;
    return arn_split_conclude(backend->split, arn_backend_first_failure(backend, status));
}

arn_status arn_simulator_watch(arn_simulator *simulator, int count, const int *cells)
{
    return arn_probe_watch(&simulator->arena, &simulator->tally.probe, count, cells);
}

const arn_run_options *arn_simulator_options(const arn_simulator *simulator)
{
    return &simulator->options;
}

uint64_t arn_simulator_fingerprint(const arn_simulator *simulator)
{
    const arn_run_options *options = &simulator->options;
    const double settings[] = {options->linear_method,  options->pressure_solver,
                               options->max_step_days,  options->time_tolerance,
                               options->cell_tolerance, options->mass_tolerance};
    return arn_hash(simulator->model->fingerprint, settings, sizeof settings);
}

const arn_counters *arn_simulator_counters(const arn_simulator *simulator)
{
    return &simulator->tally.snapshot.counters;
}

void arn_simulator_log_warnings(const arn_simulator *simulator)
{
    arn_warn_of_stalls(simulator->arena.context, simulator->model, simulator->tally.first_stall);
}

arn_status arn_simulator_change(arn_simulator *simulator, const double *changes)
{
    ARN_TRY(arn_mesh_make_changeable(&simulator->arena, &simulator->system.cells.mesh));
    return arn_system_change(&simulator->table_arena, &simulator->system, changes);
}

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
