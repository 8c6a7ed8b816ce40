#include "match/derivatives/trajectory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static size_t state_bytes(const arn_trajectory *trajectory)
{
    return trajectory->simulator->system.state_space.length * sizeof(double);
}

static arn_status make_room(arn_trajectory *trajectory)
{
    arn_arena *arena = trajectory->arena;
    const arn_wells *wells = &trajectory->simulator->system.wells;
    arn_kept_step *steps =
        arn_arena_grow(arena, trajectory->steps, trajectory->count + 1, sizeof *steps);
    ARN_TRY(arn_arena_status(arena));
    trajectory->steps = steps;

    arn_kept_step *kept = &steps[trajectory->count];
    if (!kept->head) {
        if ((double)trajectory->count * (double)state_bytes(trajectory) <= trajectory->memory)
            kept->state = arn_backend_allocate(arena, &trajectory->simulator->backend,
                                               state_bytes(trajectory), 1);
        kept->head = ARN_NEW(arena, double, arn_head_count(wells));
        kept->given = ARN_NEW(arena, double, trajectory->simulator->model->aquifer_count);
        kept->potential = ARN_NEW(arena, double, (size_t)ARN_PHASES * wells->count);
        kept->modes = ARN_NEW(arena, arn_well_mode, wells->count);
    }
    return arn_arena_status(arena);
}

static arn_status fail(const arn_trajectory *trajectory, const char *action)
{
    return ARN_FAIL(trajectory->arena->context, ARN_IO_ERROR,
                    "%s: cannot %s the states that are beyond the memory budget: %s",
                    trajectory->folder, action, strerror(errno));
}

static arn_status open_file(arn_trajectory *trajectory)
{
    char *path = arn_arena_print(trajectory->arena, "%s/.states.XXXXXX", trajectory->folder);
    const arn_simulator *simulator = trajectory->simulator;
    trajectory->staged = arn_backend_shadow(trajectory->arena, &simulator->backend,
                                            simulator->system.cells.state, state_bytes(trajectory));
    ARN_TRY(arn_arena_status(trajectory->arena));
    const int descriptor = mkstemp(path);
    if (descriptor < 0)
        return fail(trajectory, "write");
    unlink(path);
    trajectory->file = fdopen(descriptor, "w+b");
    if (trajectory->file)
        return ARN_OK;
    close(descriptor);
    return fail(trajectory, "write");
}

static bool seek(const arn_trajectory *trajectory, int n)
{
    return fseeko(trajectory->file, (off_t)(n * state_bytes(trajectory)), SEEK_SET) == 0;
}

static arn_status spill(arn_trajectory *trajectory, int n, const double *state)
{
    if (!trajectory->file)
        ARN_TRY(open_file(trajectory));
    arn_backend_download(&trajectory->simulator->backend, trajectory->staged, state,
                         state_bytes(trajectory));
    if (!seek(trajectory, n) ||
        fwrite(trajectory->staged, state_bytes(trajectory), 1, trajectory->file) != 1 ||
        fflush(trajectory->file) != 0)
        return fail(trajectory, "write");
    return ARN_OK;
}

arn_status arn_trajectory_keep(arn_trajectory *trajectory, const arn_snapshot *snapshot)
{
    if (snapshot->time == 0)
        trajectory->count = 0;
    ARN_TRY(make_room(trajectory));

    const arn_system *system = &trajectory->simulator->system;
    arn_kept_step *kept = &trajectory->steps[trajectory->count++];
    kept->time = snapshot->time;
    kept->step = snapshot->step;
    kept->settings =
        snapshot->time > 0 ? system->wells.settings : trajectory->simulator->model->report_steps;
    for (int k = 0; k < system->aquifers.count; k++)
        kept->given[k] = system->aquifers.given[k];
    kept->field = system->field;
    memcpy(kept->potential, system->wells.potential,
           sizeof(double) * ARN_PHASES * system->wells.count);
    memcpy(kept->head, system->wells.head, arn_head_count(&system->wells) * sizeof(double));
    for (int well = 0; well < system->wells.count; well++)
        kept->modes[well] = system->wells.bores[well].mode;
    if (!kept->state)
        return spill(trajectory, trajectory->count - 1, system->cells.state);
    arn_vector_copy(&system->state_space, system->cells.state, kept->state);
    return ARN_OK;
}

arn_status arn_trajectory_restore(const arn_trajectory *trajectory, int n)
{
    arn_system *system = &trajectory->simulator->system;
    const arn_kept_step *kept = &trajectory->steps[n];
    if (kept->state)
        arn_vector_copy(&system->state_space, kept->state, system->cells.state);
    else if (seek(trajectory, n) &&
             fread(trajectory->staged, state_bytes(trajectory), 1, trajectory->file) == 1)
        arn_system_set_state(system, trajectory->staged);
    else
        return fail(trajectory, "read");
    if (n == 0) {
        arn_wells_reset(&system->wells);
        return ARN_OK;
    }

    memcpy(system->wells.potential, kept->potential,
           sizeof(double) * ARN_PHASES * system->wells.count);
    memcpy(system->wells.head, kept->head, arn_head_count(&system->wells) * sizeof(double));
    arn_system_apply(system, kept->settings, &kept[-1].field);
    for (int k = 0; k < system->aquifers.count; k++)
        system->aquifers.given[k] = kept[-1].given[k];
    arn_aquifers_aim(&system->aquifers, kept[-1].time, kept->step);
    for (int well = 0; well < system->wells.count; well++)
        system->wells.bores[well].mode = kept->modes[well];
    arn_wells_send(&system->wells, false);
    return ARN_OK;
}

void arn_trajectory_close(arn_trajectory *trajectory)
{
    if (trajectory->file)
        fclose(trajectory->file);
    trajectory->file = NULL;
}
