#include "match/trajectory.h"

#include <string.h>

static arn_status make_room(arn_trajectory *trajectory)
{
    arn_arena *arena = trajectory->arena;
    const arn_system *system = &trajectory->simulator->system;
    arn_kept_step *steps =
        arn_arena_grow(arena, trajectory->steps, trajectory->count + 1, sizeof *steps);
    ARN_TRY(arn_arena_status(arena));
    trajectory->steps = steps;

    arn_kept_step *kept = &steps[trajectory->count];
    if (!kept->state) {
        kept->state = ARN_NEW(arena, double, system->state_space.length);
        kept->head = ARN_NEW(arena, double, system->wells.link_count);
        kept->potential = ARN_NEW(arena, double, (size_t)ARN_PHASES * system->wells.count);
        kept->modes = ARN_NEW(arena, arn_well_mode, system->wells.count);
    }
    return arn_arena_status(arena);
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
    kept->settings = &trajectory->simulator->model->report_steps[snapshot->report_step];
    kept->field = system->field;
    arn_vector_copy(&system->state_space, system->cells.state, kept->state);
    memcpy(kept->potential, system->wells.potential,
           sizeof(double) * ARN_PHASES * system->wells.count);
    memcpy(kept->head, system->wells.head, system->wells.link_count * sizeof(double));
    for (int well = 0; well < system->wells.count; well++)
        kept->modes[well] = system->wells.bores[well].mode;
    return ARN_OK;
}

void arn_trajectory_restore(const arn_trajectory *trajectory, int n, bool by_limit)
{
    arn_system *system = &trajectory->simulator->system;
    const arn_kept_step *kept = &trajectory->steps[n];
    arn_vector_copy(&system->state_space, kept->state, system->cells.state);
    arn_system_apply(system, kept->settings, &kept[-1].field);
    memcpy(system->wells.potential, kept->potential,
           sizeof(double) * ARN_PHASES * system->wells.count);
    memcpy(system->wells.head, kept->head, system->wells.link_count * sizeof(double));
    for (int well = 0; well < system->wells.count; well++)
        system->wells.bores[well].mode = kept->modes[well];
    system->cells.by_limit = by_limit;
    arn_system_evaluate(system);
    arn_system_assemble(system, kept->step, true);
}
