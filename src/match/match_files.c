#include "match/match_files.h"

#include "core/timer.h"
#include "io/csv_writer.h"
#include "io/folder.h"
#include "reservoir/report/run_record.h"

#include <math.h>
#include <sys/stat.h>

static const char MISFIT_FILE[] = "misfit.csv", FIT_FILE[] = "fit.csv";

arn_status arn_match_check_folder(arn_arena *arena, const arn_observations *observations,
                                  const char *folder)
{
    const char *const names[] = {MISFIT_FILE, FIT_FILE};
    for (int k = 0; k < ARN_COUNT_OF(names); k++) {
        const char *path = arn_arena_print(arena, "%s/%s", folder, names[k]);
        if (!path)
            return ARN_NO_MEMORY;
        struct stat ours, theirs;
        if (stat(path, &ours) == 0 && stat(observations->path, &theirs) == 0 &&
            ours.st_dev == theirs.st_dev && ours.st_ino == theirs.st_ino)
            return ARN_FAIL(arena->context, ARN_BAD_INPUT,
                            "%s: the match would write its own %s over these observations; "
                            "expected another name or folder",
                            observations->path, names[k]);
    }
    return ARN_OK;
}

static void write_header(arn_csv_writer *csv, const char *const *names, int count)
{
    for (int k = 0; k < count; k++)
        arn_csv_text(csv, names[k]);
    arn_csv_end_row(csv);
}

static arn_status write_misfits(arn_context *context, const arn_match_history *history,
                                const char *folder)
{
    static const char *const COLUMNS[] = {"iteration", "misfit", "prior", "simulations", "seconds"};
    arn_csv_writer csv;
    arn_csv_open(&csv, context, folder, MISFIT_FILE);
    write_header(&csv, COLUMNS, ARN_COUNT_OF(COLUMNS));
    for (int k = 0; k < history->count; k++) {
        const arn_iterate *iterate = &history->iterates[k];
        arn_csv_number(&csv, k);
        arn_csv_number(&csv, iterate->misfit);
        arn_csv_number(&csv, iterate->prior);
        arn_csv_number(&csv, iterate->simulations);
        arn_csv_number(&csv, round(1e3 * iterate->seconds) / 1e3);
        arn_csv_end_row(&csv);
    }
    return arn_csv_close(&csv);
}

static arn_status write_fit(arn_context *context, const arn_match_history *history,
                            const char *folder)
{
    static const char *const COLUMNS[] = {"keyword", "well",   "days", "observed",
                                          "error",   "before", "after"};
    const arn_model *model = history->observations->model;
    arn_csv_writer csv;
    arn_csv_open(&csv, context, folder, FIT_FILE);
    write_header(&csv, COLUMNS, ARN_COUNT_OF(COLUMNS));
    for (int k = 0; k < history->observations->count; k++) {
        const arn_observation *observation = &history->observations->items[k];
        const int well = observation->quantity.of.well;
        const double unit = arn_unit_in_si(model->units, observation->quantity.dimension);
        arn_csv_text(&csv, observation->keyword);
        arn_csv_text(&csv, well >= 0 ? model->wells[well].name : "");
        arn_csv_number(&csv, observation->time / ARN_DAY);
        arn_csv_number(&csv, observation->value / unit);
        arn_csv_number(&csv, observation->error / unit);
        arn_csv_number(&csv, history->first_values[k] / unit);
        arn_csv_number(&csv, history->latest_values[k] / unit);
        arn_csv_end_row(&csv);
    }
    return arn_csv_close(&csv);
}

typedef struct deck_task {
    arn_deck_text *text;
    arn_deck_changes changes;
} deck_task;

static arn_status fill_deck_folder(void *user, const char *path)
{
    const deck_task *task = user;
    return arn_deck_rewrite(task->text, &task->changes, path);
}

static arn_status write_deck(arn_arena *scratch, const arn_match_history *history,
                             const char *folder)
{
    const arn_observations *observations = history->observations;
    const arn_model *model = observations->model;
    double *multiplier = ARN_NEW(scratch, double, model->grid.active_count);
    arn_summary_request *requests = ARN_NEW(scratch, arn_summary_request, observations->count);
    ARN_TRY(arn_arena_status(scratch));

    for (int active = 0; active < model->grid.active_count; active++)
        multiplier[active] = exp(history->log_multiplier[active]);
    for (int k = 0; k < observations->count; k++) {
        const arn_observation *observation = &observations->items[k];
        requests[k] = (arn_summary_request){
            observation->keyword, observation->quantity.of.well, -1, -1, -1, observations->path,
            observation->line};
    }
    deck_task task = {history->deck_text, {multiplier, observations->count, requests}};
    return arn_replace_folder(scratch->context, folder, "matched", fill_deck_folder, &task);
}

arn_status arn_match_write_results(arn_context *context, const arn_match_history *history,
                                   const char *folder)
{
    arn_arena scratch = {.context = context};
    const arn_status status = write_deck(&scratch, history, folder);
    arn_arena_release(&scratch);
    ARN_TRY(status);
    ARN_TRY(write_fit(context, history, folder));
    return write_misfits(context, history, folder);
}

static void write_settings(arn_json *json, const arn_match_history *history)
{
    arn_json_begin_object(json, "match");
    arn_json_string(json, "method", "lbfgs");
    arn_json_number(json, "observations", history->observations->count);
    arn_json_number(json, "max_iterations", history->options.max_iterations);
    arn_json_number(json, "target_misfit", history->options.target_misfit);
    arn_json_number(json, "prior_deviation", history->prior.deviation);
    arn_json_begin_array(json, "prior_range");
    for (int axis = 0; axis < 3; axis++)
        arn_json_number(json, NULL, history->prior.range[axis]);
    arn_json_end_array(json);
    arn_json_end_object(json);
}

static void write_outcome(arn_json *json, const arn_match_history *history)
{
    arn_json_begin_object(json, "results");
    arn_json_number(json, "initial_misfit", history->iterates[0].misfit);
    arn_json_number(json, "final_misfit", history->iterates[history->count - 1].misfit);
    arn_json_string(json, "stopped_because", history->stopped_because);
    arn_json_number(json, "iterations", history->count - 1);
    arn_json_number(json, "simulations", history->simulations);
    arn_json_number(json, "forward_seconds", history->forward_seconds);
    arn_json_number(json, "adjoint_seconds", history->adjoint_seconds);
    arn_json_number(json, "adjoint_linear_iterations", history->adjoint_iterations);
    arn_json_end_object(json);
}

arn_status arn_match_write_record(arn_context *context, const arn_match_history *history,
                                  const char *folder, bool is_running, arn_status status)
{
    const arn_run_record record = {
        .command = "match",
        .model = history->observations->model,
        .observations_path = history->observations->path,
        .simulator = history->simulator,
        .counters = history->counters,
        .seconds = arn_seconds() - history->start_seconds,
        .output_seconds = history->output_seconds,
        .is_running = is_running,
        .status = status,
    };
    arn_json json;
    arn_run_record_open(&json, context, folder, &record);
    write_settings(&json, history);
    if (history->count > 0)
        write_outcome(&json, history);
    return arn_json_close(&json);
}
