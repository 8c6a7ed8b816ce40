/* Making and changing a simulator. march.c runs it. */
#include "reservoir/simulator_parts.h"

#include "backend/ranks.h"
#include "core/hash.h"
#include "linalg/partition.h"
#include "reservoir/footprint.h"

static arn_status open_backend(arn_simulator *simulator, const arn_run_options *given, bool splits)
{
    arn_context *context = simulator->arena.context;
    arn_run_options *options = &simulator->options;
    ARN_TRY(arn_settle_run_options(context, given, options));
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
