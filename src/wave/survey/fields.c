/* Snapshots of the pressure, and a time-lapse case's velocities. */
#include "io/volume.h"
#include "wave/survey/survey.h"

#include <math.h>

typedef struct planes {
    arn_arena arena;
    const arn_survey *survey;
    int step, vintage;
    float *values;
} planes;

static arn_volume volume_of(const arn_wave_grid *grid, const char *quantity)
{
    arn_volume volume = {.quantity = quantity};
    FOR_AXES (axis) {
        volume.shape[axis] = grid->shape[axis];
        volume.origin[axis] = grid->origin[axis];
        volume.spacing[axis] = grid->spacing[axis];
    }
    return volume;
}

int arn_snapshot_step(const arn_survey *survey, int snapshot)
{
    return (int)lround(survey->posed.snapshot_times[snapshot] / survey->timing.step);
}

static arn_status give_pressure(void *user, int i, const float **values)
{
    const planes *work = user;
    arn_wave_read_plane(&work->survey->field, work->step, i, work->values);
    *values = work->values;
    return arn_backend_status(&work->survey->backend);
}

/* The index lists the snapshots so far. */
static arn_status write_snapshot(planes *work, arn_survey_task task, int snapshot)
{
    const arn_survey *survey = work->survey;
    const arn_wave_field *field = &survey->field;
    const char *folder = arn_survey_folder(&work->arena, survey, task.vintage);
    const char *index = arn_shot_name(&work->arena, task.shot, ".xdmf");
    const char **names = ARN_NEW(&work->arena, const char *, snapshot + 1);
    double *times = ARN_NEW(&work->arena, double, snapshot + 1);
    work->values = ARN_NEW(&work->arena, float, field->pressure->plane);
    for (int k = 0; k <= snapshot && !work->arena.failed; k++) {
        char ending[32];
        snprintf(ending, sizeof ending, "_%04d.h5", k + 1);
        names[k] = arn_shot_name(&work->arena, task.shot, ending);
        times[k] = arn_snapshot_step(survey, k) * survey->timing.step;
    }
    ARN_TRY(arn_arena_status(&work->arena));

    const arn_volume volume = volume_of(&field->grid, "pressure");
    const int before = field->grid.before[ARN_X];
    const arn_span own = {arn_clamped(field->slab.low[ARN_X] - before, 0, volume.shape[ARN_X]),
                          arn_clamped(field->slab.high[ARN_X] - before, 0, volume.shape[ARN_X])};
    ARN_TRY(arn_volume_write(survey->context, survey->backend.split, folder, names[snapshot],
                             &volume, times[snapshot], own, give_pressure, work));
    if (arn_split_rank(survey->backend.split) > 0)
        return ARN_OK;
    return arn_volume_write_index(survey->context, folder, index, &volume, snapshot + 1, names,
                                  times);
}

arn_status arn_survey_write_snapshot(const arn_survey *survey, arn_survey_task task, int snapshot)
{
    planes work = {
        {.context = survey->context}, survey, .step = arn_snapshot_step(survey, snapshot)};
    const arn_status status = write_snapshot(&work, task, snapshot);
    arn_arena_release(&work.arena);
    return status;
}

static arn_status give_velocity(void *user, int i, const float **values)
{
    const planes *work = user;
    *values = work->values;
    return arn_wave_case_plane(&work->survey->posed, work->vintage, i, work->values);
}

static arn_status write_velocity(planes *work)
{
    static const char *const NAME = "velocity.h5";
    const arn_survey *survey = work->survey;
    const arn_volume volume = volume_of(&survey->posed.grid, "velocity");
    const char *folder = arn_survey_folder(&work->arena, survey, work->vintage);
    work->values = ARN_NEW(&work->arena, float, (size_t)volume.shape[ARN_Y] * volume.shape[ARN_Z]);
    ARN_TRY(arn_arena_status(&work->arena));
    ARN_TRY(arn_volume_write(survey->context, survey->all.split, folder, NAME, &volume, 0,
                             arn_own_span(&survey->all, volume.shape[ARN_X]), give_velocity, work));
    if (arn_split_rank(survey->all.split) > 0)
        return ARN_OK;
    return arn_volume_write_index(survey->context, folder, "velocity.xdmf", &volume, 1, &NAME,
                                  &(double){0});
}

arn_status arn_survey_write_velocity(const arn_survey *survey, int vintage)
{
    planes work = {{.context = survey->context}, survey, .vintage = vintage};
    const arn_status status = write_velocity(&work);
    arn_arena_release(&work.arena);
    return status;
}
