/* The output folder, and its run.json. */
#include "core/timer.h"
#include "io/claim.h"
#include "io/folder.h"
#include "io/record.h"
#include "wave/survey/survey.h"

#include <stdlib.h>

static const char *vintage_folder(arn_arena *arena, const arn_survey *survey, int vintage)
{
    static const char *const NAMES[] = {"base", "monitor", "difference"};
    return arn_arena_print(arena, "%s/%s", survey->folder, NAMES[vintage]);
}

const char *arn_survey_folder(arn_arena *arena, const arn_survey *survey, int vintage)
{
    return survey->posed.timelapse ? vintage_folder(arena, survey, vintage) : survey->folder;
}

const char *arn_shot_name(arn_arena *arena, int shot, const char *extension)
{
    return arn_arena_print(arena, "shot_%04d%s", shot + 1, extension);
}

const char *arn_shot_path(arn_arena *arena, const arn_survey *survey, arn_survey_task task)
{
    const char *folder = arn_survey_folder(arena, survey, task.vintage);
    const char *name = arn_shot_name(arena, task.shot, ".sgy");
    return folder && name ? arn_arena_print(arena, "%s/%s", folder, name) : NULL;
}

/* ---- An earlier run's files ---- */

/* The number in a name like those of a shot's files, or 0. */
static long shot_in_name(const char *name)
{
    static const char *const EXTENSIONS[] = {".sgy", ".png", ".xdmf", ".checkpoint"};
    static const char DIGITS[] = "0123456789", PREFIX[] = "shot_";
    const char *number = name + strlen(PREFIX);
    if (strncmp(name, PREFIX, strlen(PREFIX)) != 0 || strspn(number, DIGITS) < 4)
        return 0;
    const char *rest = number + strspn(number, DIGITS);
    bool is_ours = *rest == '_' && strspn(rest + 1, DIGITS) >= 4 &&
                   strcmp(rest + 1 + strspn(rest + 1, DIGITS), ".h5") == 0;
    for (int k = 0; k < ARN_COUNT_OF(EXTENSIONS); k++)
        is_ours |= strcmp(rest, EXTENSIONS[k]) == 0;
    return is_ours ? strtol(number, NULL, 10) : 0;
}

static arn_status refuse_if_input(arn_survey *survey, const char *path)
{
    const arn_wave_case *posed = &survey->posed;
    for (int n = -1; n < posed->sources.count; n++) {
        const char *input = n < 0 ? posed->velocity.path : posed->sources.items[n].wavelet->path;
        if (input && arn_is_same_file(input, path))
            return ARN_FAIL(
                survey->context, ARN_BAD_INPUT,
                "%s: this input would be replaced by the results; expected another folder", path);
    }
    return ARN_OK;
}

/* In a folder that no wave run has written, only what this one will write is touched. */
static arn_status clear_folder(arn_survey *survey, const char *folder, bool is_ours, bool removes)
{
    ARN_TRY(arn_arena_status(&survey->arena));
    DIR *listing;
    ARN_TRY(arn_open_listing(survey->context, folder, &listing));
    arn_status status = ARN_OK;
    for (const struct dirent *entry; listing && status == ARN_OK && (entry = readdir(listing));) {
        const long shot = shot_in_name(entry->d_name);
        if (shot == 0 || (!is_ours && shot > survey->posed.sources.count))
            continue;
        const char *path = arn_arena_print(&survey->arena, "%s/%s", folder, entry->d_name);
        status = !path     ? ARN_NO_MEMORY
                 : removes ? arn_remove_file(survey->context, folder, entry->d_name)
                           : refuse_if_input(survey, path);
    }
    if (listing)
        closedir(listing);
    return status;
}

static arn_status clear_results(arn_survey *survey, bool is_ours, bool removes)
{
    const bool has_vintages = survey->posed.timelapse;
    if (is_ours || !has_vintages)
        ARN_TRY(clear_folder(survey, survey->folder, is_ours, removes));
    for (int vintage = 0; (is_ours || has_vintages) && vintage <= ARN_DIFFERENCE; vintage++)
        ARN_TRY(clear_folder(survey, vintage_folder(&survey->arena, survey, vintage), is_ours,
                             removes));
    return ARN_OK;
}

arn_status arn_survey_prepare_folder(arn_survey *survey, bool *is_complete)
{
    ARN_TRY(arn_claim_folder(&survey->arena, survey->folder));
    arn_record_state earlier;
    ARN_TRY(
        arn_record_inspect(&survey->arena, survey->folder, "wave", survey->fingerprint, &earlier));
    const bool resumes = survey->options.resume && earlier.is_of_command;
    if (resumes && !earlier.is_same)
        return ARN_FAIL(
            survey->context, ARN_BAD_INPUT,
            "%s: cannot resume, since it holds a run of another case; leave out --resume to "
            "start afresh",
            survey->folder);
    *is_complete = resumes && earlier.is_complete;
    if (*is_complete)
        return ARN_OK;
    if (!resumes) {
        ARN_TRY(clear_results(survey, earlier.is_of_command, false));
        ARN_TRY(arn_keep_earlier_results(&survey->arena, survey->folder,
                                         "shot_* base monitor difference"));
        ARN_TRY(clear_results(survey, earlier.is_of_command, true));
    }
    for (int vintage = 0; vintage <= ARN_DIFFERENCE; vintage++) {
        const char *folder = arn_survey_folder(&survey->arena, survey, vintage);
        ARN_TRY(folder ? arn_make_folder(survey->context, folder) : ARN_NO_MEMORY);
    }
    return arn_survey_write_record(survey, true, ARN_OK);
}

/* ---- run.json ---- */

static void write_inputs(arn_json *json, const arn_survey *survey)
{
    const arn_wave_case *posed = &survey->posed;
    arn_json_begin_object(json, "inputs");
    arn_json_string(json, "case", posed->path);
    arn_json_string(json, "velocity", posed->velocity.path);
    arn_record_fingerprint(json, survey->fingerprint);
    arn_json_begin_array(json, "shape");
    FOR_AXES (axis)
        if (axis != ARN_Y || !posed->grid.is_flat)
            arn_json_number(json, NULL, posed->grid.shape[axis]);
    arn_json_end_array(json);
    arn_json_number(json, "shots", posed->sources.count);
    arn_json_number(json, "receivers", posed->receivers.count);
    if (posed->timelapse) {
        arn_json_string(json, "run", posed->timelapse->run);
        arn_json_string(json, "base", posed->timelapse->dates[ARN_BASE]);
        arn_json_string(json, "monitor", posed->timelapse->dates[ARN_MONITOR]);
    }
    arn_json_end_object(json);
}

static void write_settings(arn_json *json, const arn_survey *survey)
{
    const arn_wave_case *posed = &survey->posed;
    arn_json_begin_object(json, "settings");
    arn_json_number(json, "threads", arn_team_size(survey->all.team));
    arn_json_number(json, "order", 2 * posed->grid.stencil.radius);
    arn_json_string(json, "top", posed->grid.has_free_top ? "free" : "absorbing");
    arn_json_number(json, "absorbing", posed->grid.layer);
    arn_json_string(json, "share", posed->deals_shots ? "shots" : "slabs");
    arn_json_number(json, "duration", posed->duration);
    arn_json_number(json, "step", survey->timing.step);
    arn_json_number(json, "sample", survey->timing.sample);
    arn_json_end_object(json);
}

static void write_work(arn_json *json, const arn_survey *survey)
{
    double largest;
    arn_json_begin_object(json, "timings");
    arn_json_number(json, "total_seconds", arn_seconds() - survey->start_time);
    arn_json_number(json, "stepping_seconds", survey->stepping_seconds);
    arn_json_end_object(json);

    arn_json_begin_object(json, "iterations");
    arn_json_number(json, "time_steps", survey->timing.steps);
    arn_json_number(json, "node_updates", survey->updates);
    arn_json_end_object(json);

    arn_json_begin_object(json, "results");
    arn_json_number(json, "samples", survey->timing.samples);
    arn_json_number(json, "stable_step", survey->timing.stable_step);
    arn_json_number(json, "least_velocity", survey->slowest);
    arn_json_number(json, "largest_velocity", survey->fastest);
    arn_json_number(json, "field_bytes", arn_wave_bytes(&survey->field, &largest));
    arn_json_end_object(json);
}

arn_status arn_survey_write_record(const void *user, bool is_running, arn_status status)
{
    const arn_survey *survey = user;
    arn_device_usage usage = {0};
    arn_backend_add_usage(&survey->all, &usage);
    arn_json json;
    arn_record_open(&json, survey->context, survey->folder, "wave", is_running, status);
    write_inputs(&json, survey);
    write_settings(&json, survey);
    arn_record_machine(&json, &survey->all, survey->options.device, &usage);
    write_work(&json, survey);
    return arn_json_close(&json);
}
