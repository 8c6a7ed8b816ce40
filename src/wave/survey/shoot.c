/* One shot, from rest or from its checkpoint, to its files. */
#include "core/timer.h"
#include "io/archive.h"
#include "io/folder.h"
#include "wave/survey/survey.h"

#include <math.h>

/* Steps are taken so many at once that they update about this many nodes. */
static const double UPDATES_AT_ONCE = 2e9;

/* Checkpoints lie at least so many seconds apart, and a second for so many of their bytes. */
static const double LEAST_CHECKPOINT_SECONDS = 2, BYTES_FOR_A_SECOND = 5e6;

typedef struct shooting {
    arn_arena arena;
    arn_survey *survey;
    arn_survey_task task;
    const char *folder, *checkpoint;
    arn_shot shot;
    float *traces;          /* on the field's first rank */
    double next_checkpoint; /* on the wall clock */
} shooting;

static arn_status give_velocity(void *user, int i, float *values)
{
    const arn_survey *survey = user;
    return arn_wave_case_plane(&survey->posed, survey->vintage, i, values);
}

static arn_status prepare_field(arn_survey *survey, int vintage)
{
    if (!survey->is_at_rest)
        arn_wave_clear(&survey->field);
    survey->is_at_rest = false;
    if (survey->vintage == vintage)
        return ARN_OK;
    survey->vintage = vintage;
    return arn_wave_set_velocity(survey->context, &survey->field, give_velocity, survey);
}

static arn_status create_shot(shooting *work)
{
    const arn_survey *survey = work->survey;
    const arn_wave_timing *timing = &survey->timing;
    const arn_wave_point *source = &survey->posed.sources.items[work->task.shot];
    const int count = survey->posed.receivers.count;
    double(*places)[3] = arn_arena_allocate(&work->arena, count, sizeof *places);
    float *wavelet = ARN_NEW(&work->arena, float, timing->steps);
    arn_shot_plan plan = {.wavelet = wavelet,
                          .steps = timing->steps,
                          .receiver_count = count,
                          .receivers = (const double(*)[3])places,
                          .stride = timing->stride};
    if (arn_split_rank(survey->backend.split) == 0)
        work->traces = ARN_NEW(&work->arena, float, (size_t)arn_shot_records(&plan) * count);
    work->folder = arn_survey_folder(&work->arena, survey, work->task.vintage);
    work->checkpoint = arn_shot_name(&work->arena, work->task.shot, ".checkpoint");
    ARN_TRY(arn_arena_status(&work->arena));

    FOR_AXES (axis) {
        plan.source[axis] = source->at[axis];
        plan.fastest[axis] = survey->fastest_in_planes[axis];
    }
    for (int n = 0; n < count; n++)
        arn_wave_place_receiver(&survey->posed, work->task.shot, n, places[n]);
    for (int step = 0; step < timing->steps; step++)
        wavelet[step] = (float)arn_wavelet_at(source->wavelet, step * timing->step, timing->step);
    return arn_shot_create(&work->arena, &survey->field, &plan, &work->shot);
}

static void plan_checkpoint(shooting *work)
{
    const arn_survey *survey = work->survey;
    double largest;
    const double least = fmax(LEAST_CHECKPOINT_SECONDS,
                              arn_wave_bytes(&survey->field, &largest) / BYTES_FOR_A_SECOND);
    work->next_checkpoint =
        arn_next_checkpoint(survey->options.checkpoint_seconds, survey->checkpoint_cost, least);
}

/* The field's ranks stop, or save, if any of them would. */
static arn_status stop_or_save(shooting *work)
{
    arn_survey *survey = work->survey;
    const double now = arn_seconds();
    double wishes[] = {arn_check_for_stop(survey->context) != ARN_OK, now >= work->next_checkpoint};
    arn_split_sum(survey->backend.split, wishes, 2, 2);
    ARN_TRY(arn_backend_status(&survey->backend));
    if (wishes[0] == 0 && wishes[1] == 0)
        return ARN_OK;
    ARN_TRY(arn_shot_save(survey, &work->shot, work->traces, work->folder, work->checkpoint));
    survey->checkpoint_cost = arn_seconds() - now;
    plan_checkpoint(work);
    if (wishes[0] == 0)
        return ARN_OK;
    return ARN_FAIL(survey->context, ARN_STOPPED, "stopped on request, at %g s of shot %d",
                    work->shot.step * survey->timing.step, work->task.shot + 1);
}

static int steps_at_once(const arn_survey *survey)
{
    const int *size = survey->field.grid.size, unit = survey->field.blocking.steps;
    const double nodes =
        (double)size[0] * size[1] * size[2] / arn_split_size(survey->backend.split);
    return arn_clamped((long)(UPDATES_AT_ONCE / nodes / unit) * unit, unit, ARN_MOST_STEPS_AT_ONCE);
}

static arn_status take_steps(shooting *work, int until)
{
    arn_survey *survey = work->survey;
    arn_shot *shot = &work->shot;
    while (shot->step < until) {
        const double start = arn_seconds(), updates = shot->updates;
        ARN_TRY(arn_shot_advance(shot, arn_clamped(until - shot->step, 1, steps_at_once(survey)),
                                 work->traces));
        survey->stepping_seconds += arn_seconds() - start;
        survey->updates += shot->updates - updates;
        arn_report_progress(
            survey->context,
            (survey->shots_done + (double)shot->step / shot->plan.steps) / survey->shots_to_do,
            "shot %d, %.3f s", work->task.shot + 1, shot->step * survey->timing.step);
        if (shot->step < shot->plan.steps)
            ARN_TRY(stop_or_save(work));
    }
    return ARN_OK;
}

static arn_status shoot(shooting *work)
{
    arn_survey *survey = work->survey;
    ARN_TRY(prepare_field(survey, work->task.vintage));
    ARN_TRY(create_shot(work));
    if (survey->options.resume)
        ARN_TRY(arn_shot_load(survey, &work->shot, work->traces, work->folder, work->checkpoint));
    plan_checkpoint(work);
    for (int snapshot = 0; snapshot < survey->posed.snapshot_count; snapshot++) {
        ARN_TRY(take_steps(work, arn_snapshot_step(survey, snapshot)));
        if (work->shot.step == arn_snapshot_step(survey, snapshot))
            ARN_TRY(arn_survey_write_snapshot(survey, work->task, snapshot));
    }
    ARN_TRY(take_steps(work, survey->timing.steps));
    survey->shots_done++;
    if (!work->traces)
        return ARN_OK;
    ARN_TRY(arn_survey_write_gather(survey, work->task, work->traces));
    return arn_remove_file(survey->context, work->folder, work->checkpoint);
}

arn_status arn_survey_shoot(arn_survey *survey, arn_survey_task task)
{
    shooting work = {{.context = survey->context}, survey, task, .traces = NULL};
    const arn_status status = arn_backend_first_failure(&survey->backend, shoot(&work));
    arn_arena_release(&work.arena);
    return status;
}
