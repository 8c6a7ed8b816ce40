#include "wave/survey/survey.h"

#include "backend/ranks.h"
#include "core/timer.h"
#include "io/case_run.h"
#include "io/claim.h"

#include <math.h>
#include <unistd.h>

static bool is_first(const arn_survey *survey)
{
    return arn_context_rank(survey->context) == 0;
}

static arn_status allocate_field(arn_survey *survey)
{
    const arn_wave_points *sources = &survey->posed.sources;
    double frequency = INFINITY;
    for (int n = 0; n < sources->count; n++)
        frequency = fmin(frequency, sources->items[n].wavelet->peak);
    return arn_wave_allocate(&survey->arena, &survey->field, survey->timing.step, survey->fastest,
                             frequency);
}

/* Rank 0 lists the shots that have no file yet. */
static arn_status list_tasks(arn_survey *survey, arn_survey_task **tasks, int *count)
{
    const int shots = survey->posed.sources.count, total = shots * arn_vintage_count(survey);
    *tasks = ARN_NEW(&survey->arena, arn_survey_task, total);
    ARN_TRY(arn_arena_status(&survey->arena));
    for (int n = 0; is_first(survey) && n < total; n++) {
        const arn_survey_task task = {n / shots, n % shots};
        arn_arena names = {.context = survey->context};
        const char *path = arn_shot_path(&names, survey, task);
        if (path && access(path, F_OK) != 0)
            (*tasks)[(*count)++] = task;
        arn_arena_release(&names);
        if (!path)
            return ARN_NO_MEMORY;
    }
    arn_split_spread(survey->all.split, count, sizeof *count);
    arn_split_spread(survey->all.split, *tasks, total * sizeof **tasks);
    return arn_backend_status(&survey->all);
}

/* Ranks that are dealt shots take them in rounds, so that a failure ends all within one. */
static arn_status take_shots(arn_survey *survey)
{
    arn_split *split = survey->all.split;
    arn_survey_task *tasks = NULL;
    int count = 0;
    ARN_TRY(list_tasks(survey, &tasks, &count));
    const int hands = survey->posed.deals_shots ? arn_split_size(split) : 1;
    const int hand = survey->posed.deals_shots ? arn_split_rank(split) : 0;
    survey->shots_to_do = (count + hands - 1) / hands;
    for (int first = 0; first < count; first += hands) {
        const bool has_shot = first + hand < count;
        ARN_TRY(arn_split_conclude(split, has_shot ? arn_survey_shoot(survey, tasks[first + hand])
                                                   : ARN_OK));
    }
    arn_split_sum(split, &survey->updates, 1, 0);
    return arn_backend_status(&survey->all);
}

static arn_status write_results(arn_survey *survey)
{
    const bool is_timelapse = survey->posed.timelapse;
    for (int vintage = 0; is_timelapse && vintage < ARN_VINTAGES; vintage++)
        ARN_TRY(arn_survey_write_velocity(survey, vintage));
    ARN_TRY(take_shots(survey));
    for (int shot = 0; is_timelapse && is_first(survey) && shot < survey->posed.sources.count;
         shot++)
        ARN_TRY(arn_survey_write_difference(survey, shot));
    return ARN_OK;
}

static arn_status carry_out(arn_survey *survey, const char *path)
{
    arn_status status = arn_wave_case_read(&survey->arena, path, survey->options.setting_count,
                                           survey->options.settings, &survey->posed);
    ARN_TRY(arn_case_open_backend(survey->context, status, &survey->options, survey->folder,
                                  &survey->all));
    arn_split *split = survey->all.split;
    ARN_TRY(arn_split_conclude(split, arn_survey_plan(survey)));
    ARN_TRY(arn_split_conclude(split, allocate_field(survey)));

    bool is_complete = false;
    ARN_TRY(arn_split_conclude(
        split, is_first(survey) ? arn_survey_prepare_folder(survey, &is_complete) : ARN_OK));
    arn_split_spread(split, &is_complete, sizeof is_complete);
    if (is_complete) {
        arn_log(survey->context, ARN_LOG_INFO, "The run in %s is complete already.",
                survey->folder);
        return is_first(survey) ? arn_conclude_claim(survey->context, survey->folder, ARN_OK)
                                : ARN_OK;
    }
    status = arn_split_conclude(split, write_results(survey));
    return arn_case_conclude(survey->context, split, survey->folder, status,
                             arn_survey_write_record, survey);
}

arn_status arn_wave(arn_context *context, const char *path, const arn_case_options *options,
                    const char *folder)
{
    arn_survey survey = {context,       {.context = context}, ARN_CASE_OPTIONS_INIT,      folder,
                         .vintage = -1, .is_at_rest = true,   .start_time = arn_seconds()};
    arn_copy_sized(&survey.options, options);
    const arn_status status = carry_out(&survey, path);
    arn_wave_case_close(&survey.posed);
    arn_arena_release(&survey.arena);
    arn_backend_close(&survey.all);
    return status;
}
