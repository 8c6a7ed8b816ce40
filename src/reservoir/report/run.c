/* arn_run(): the simulator, with every result file watching it. */
#include "arenite/run.h"

#include "arenite/ranks.h"
#include "core/timer.h"
#include "io/claim.h"
#include "reservoir/report/checkpoint.h"
#include "reservoir/report/grid_files.h"
#include "reservoir/report/jacobians.h"
#include "reservoir/report/run_record.h"

#include <math.h>
#include <string.h>

static const double LEAST_CHECKPOINT_SECONDS = 0.2;

typedef struct reporter {
    arn_context *context;
    arn_arena arena;
    arn_reports reports;
    arn_simulator *simulator;
    arn_model *spent; /* the model, if nobody needs it afterwards */
    bool writes;      /* the other ranks only hand in their cells */
    double start_seconds, output_seconds;
    double next_checkpoint; /* on the same clock */

    arn_log_function *callers_log;
    void *callers_log_user;

    /* The first failure, which those that follow from it must not hide. */
    arn_status status;
    char message[ARN_MESSAGE_SIZE];
} reporter;

static void keep_first_failure(reporter *run, arn_status status)
{
    if (run->status == ARN_OK && status != ARN_OK) {
        run->status = status;
        memcpy(run->message, run->context->message, sizeof run->message);
    } else if (run->status != ARN_OK) {
        memcpy(run->context->message, run->message, sizeof run->message);
    }
}

static void log_to_both(void *user, arn_log_level level, const char *text)
{
    reporter *run = user;
    arn_print_file_log(&run->reports.print, level, text);
    if (run->callers_log)
        run->callers_log(run->callers_log_user, level, text);
}

static void write_results(const reporter *run, arn_json *json)
{
    const arn_model *model = run->reports.files.model;
    const arn_totals *totals = &run->reports.totals;
    const double unit = arn_unit_in_si(model->units, ARN_DIM_LIQUID_VOLUME);
    arn_json_begin_object(json, "results");
    arn_json_number(json, "days", totals->time / ARN_DAY);
    arn_json_number(json, "FOPT", totals->wells.total[ARN_PRODUCED][ARN_OIL] / unit);
    arn_json_number(json, "FWPT", totals->wells.total[ARN_PRODUCED][ARN_WATER] / unit);
    arn_json_number(json, "FWIT", totals->wells.total[ARN_INJECTED][ARN_WATER] / unit);
    arn_json_number(json, "FOIP", totals->in_place[ARN_OIL] / unit);
    arn_json_number(json, "FWIP", totals->in_place[ARN_WATER] / unit);
    arn_json_number(json, "FPR", arn_in_deck_units(model, ARN_DIM_PRESSURE, totals->mean_pressure));
    arn_json_number(json, "oil_mass_error", arn_totals_mass_error(totals, ARN_OIL));
    arn_json_number(json, "water_mass_error", arn_totals_mass_error(totals, ARN_WATER));
    if (ARN_HAS_PHASE(model->phases, ARN_GAS)) {
        const double gas_unit = arn_unit_in_si(model->units, ARN_DIM_GAS_VOLUME);
        arn_json_number(json, "FGPT", totals->wells.total[ARN_PRODUCED][ARN_GAS] / gas_unit);
        arn_json_number(json, "FGIT", totals->wells.total[ARN_INJECTED][ARN_GAS] / gas_unit);
        arn_json_number(json, "FGIP", totals->in_place[ARN_GAS] / gas_unit);
        arn_json_number(json, "gas_mass_error", arn_totals_mass_error(totals, ARN_GAS));
    }
    arn_json_end_object(json);
}

static arn_status write_record(const reporter *run, bool is_running)
{
    arn_run_record record = {
        .command = "run",
        .model = run->reports.files.model,
        .simulator = run->simulator,
        .counters = *arn_simulator_counters(run->simulator),
        .seconds = arn_seconds() - run->start_seconds,
        .output_seconds = run->output_seconds,
        .is_running = is_running,
        .status = run->status,
    };
    arn_backend_add_usage(arn_simulator_backend(run->simulator), &record.usage);
    arn_json json;
    arn_run_record_open(&json, run->context, run->reports.files.folder, &record);
    if (!is_running)
        write_results(run, &json);
    return arn_json_close(&json);
}

static arn_status save_checkpoint(reporter *run)
{
    const double asked = arn_simulator_options(run->simulator)->checkpoint_seconds;
    const double started = arn_seconds();
    ARN_TRY(arn_checkpoint_save(&run->reports, run->simulator));
    run->next_checkpoint =
        arn_next_checkpoint(asked, arn_seconds() - started, LEAST_CHECKPOINT_SECONDS);
    return ARN_OK;
}

static bool is_time_for_checkpoint(const reporter *run)
{
    bool is_time = arn_seconds() >= run->next_checkpoint;
    arn_split_spread(arn_simulator_backend(run->simulator)->split, &is_time, sizeof is_time);
    return is_time;
}

static arn_status observe(void *user, const arn_snapshot *snapshot)
{
    reporter *run = user;
    const arn_model *model = run->reports.files.model;
    const double started = arn_seconds();
    arn_totals_update(&run->reports.totals, model, snapshot);
    if (run->writes)
        ARN_TRY(arn_summary_add(&run->reports.summary, snapshot));
    ARN_TRY(arn_restart_add(&run->reports.restart, snapshot));
    if (run->writes)
        ARN_TRY(arn_print_file_add(&run->reports.print, snapshot, &run->reports.totals));

    const double end = model->report_steps[model->report_step_count - 1].end_time;
    if (snapshot->is_resumable && snapshot->time < end && is_time_for_checkpoint(run))
        ARN_TRY(save_checkpoint(run));
    run->output_seconds += arn_seconds() - started;
    if (snapshot->time > 0)
        arn_report_progress(run->context, snapshot->time / end, "day %.6g of %.6g",
                            snapshot->time / ARN_DAY, end / ARN_DAY);
    return ARN_OK;
}

static arn_status observe_system(void *user, const arn_cells *cells)
{
    reporter *run = user;
    const int interval = arn_simulator_options(run->simulator)->save_jacobians;
    const int steps_done = arn_simulator_counters(run->simulator)->time_steps;
    if (interval == 0 || steps_done % interval != 0)
        return ARN_OK;
    const double started = arn_seconds();
    const arn_status status = arn_jacobians_save(&run->reports.files, cells, steps_done + 1);
    run->output_seconds += arn_seconds() - started;
    return status;
}

static arn_status open_reports(reporter *run, const arn_bookmark *bookmark)
{
    const double started = arn_seconds();
    ARN_TRY(write_record(run, true));
    ARN_TRY(arn_print_file_open(&run->reports.print, &run->reports.files));
    arn_context_set_logger(run->context, log_to_both, run);
    ARN_TRY(arn_write_grid_files(&run->reports.files));
    arn_vector_list vectors;
    ARN_TRY(arn_list_vectors(run->reports.files.arena, run->reports.files.model, &vectors));
    ARN_TRY(arn_summary_open(&run->reports.summary, &run->reports.files, vectors));
    ARN_TRY(arn_restart_open(&run->reports.restart, &run->reports.files));
    if (run->reports.files.is_resumed)
        ARN_TRY(arn_checkpoint_rewind(&run->reports, bookmark));
    run->output_seconds += arn_seconds() - started;
    return ARN_OK;
}

static arn_status simulate(reporter *run, const arn_bookmark *bookmark)
{
    ARN_TRY(run->writes ? open_reports(run, bookmark)
                        : arn_restart_open(&run->reports.restart, &run->reports.files));
    if (run->spent)
        arn_model_shed(run->spent);
    arn_return_free_memory();

    const arn_run_plan plan = {.observer = observe, .system_observer = observe_system, .user = run};
    const arn_status status = arn_simulator_continue(run->simulator, &plan);
    arn_simulator_log_warnings(run->simulator);
    return status;
}

/* The PRT file and run.json come last, since they say whether all the rest went well. */
static void finish(reporter *run)
{
    arn_context_set_logger(run->context, run->callers_log, run->callers_log_user);
    keep_first_failure(run, arn_output_close(&run->reports.summary.output));
    keep_first_failure(run, arn_csv_close(&run->reports.summary.csv));
    keep_first_failure(run, arn_output_close(&run->reports.restart.output));
    arn_print_file_finish(&run->reports.print, &run->reports.totals,
                          arn_simulator_counters(run->simulator),
                          run->status == ARN_OK ? NULL : run->message);
    keep_first_failure(run, arn_output_close(&run->reports.print.output));
    keep_first_failure(run, write_record(run, false));
    if (run->status == ARN_OK)
        keep_first_failure(run, arn_checkpoint_remove(&run->reports.files));
    arn_conclude_claim(run->context, run->reports.files.folder, run->status);
}

/* Every rank reads the checkpoint for itself. */
static arn_status look_for_earlier_run(reporter *run, arn_bookmark *bookmark,
                                       arn_earlier_run *found)
{
    static const char *const NEWS[] = {"no checkpoint is there, so the run starts afresh",
                                       "going on from the checkpoint",
                                       "the run is complete already"};
    const arn_case *files = &run->reports.files;
    const bool is_there = arn_checkpoint_exists(files);
    bool is_there_for_first = is_there;
    arn_split *split = arn_simulator_backend(run->simulator)->split;
    arn_split_spread(split, &is_there_for_first, sizeof is_there_for_first);
    if (is_there != is_there_for_first)
        return ARN_FAIL(
            run->context, ARN_BAD_INPUT,
            "%s: only some ranks find a checkpoint there; expected a folder that all can see",
            files->folder);
    if (is_there || run->writes)
        ARN_TRY(arn_checkpoint_load(files, run->simulator, bookmark, found));
    arn_split_spread(split, found, sizeof *found);
    arn_log(run->context, ARN_LOG_INFO, "%s: %s", files->folder, NEWS[*found]);
    return ARN_OK;
}

static arn_status clear_folder(const reporter *run)
{
    if (run->reports.files.is_resumed || !run->writes)
        return ARN_OK;
    ARN_TRY(arn_case_clear(&run->reports.files));
    return arn_jacobians_clear(&run->reports.files);
}

static arn_status start_or_resume(reporter *run)
{
    const arn_simulator *simulator = run->simulator;
    arn_bookmark bookmark = {0};
    arn_earlier_run found = ARN_NOTHING_TO_RESUME;
    arn_simulator_reset(run->simulator);
    ARN_TRY(arn_simulator_conclude(
        simulator,
        run->writes ? arn_claim_folder(&run->arena, run->reports.files.folder) : ARN_OK));
    const bool resumes = arn_simulator_options(simulator)->resume;
    ARN_TRY(arn_simulator_conclude(simulator, resumes ? look_for_earlier_run(run, &bookmark, &found)
                                                      : ARN_OK));
    if (found == ARN_RUN_IS_COMPLETE) /* it may have ended before it could tidy up */
        return run->writes ? arn_conclude_claim(run->context, run->reports.files.folder, ARN_OK)
                           : ARN_OK;

    run->reports.files.is_resumed = found == ARN_RUN_IS_PARTLY_DONE;
    ARN_TRY(arn_simulator_conclude(simulator, clear_folder(run)));
    keep_first_failure(run, arn_simulator_conclude(simulator, simulate(run, &bookmark)));
    if (run->writes)
        finish(run);
    return arn_context_agree(run->context, run->status);
}

static arn_status run_model(arn_context *context, const arn_model *model, arn_model *spent,
                            const arn_run_options *options, const char *folder)
{
    if (!model || !folder || !*folder)
        return ARN_FAIL(context, ARN_BAD_INPUT, "a run needs a model and an output folder");
    reporter run = {
        .context = context,
        .arena.context = context,
        .reports.files = {&run.arena, model, .folder = folder},
        .spent = spent,
        .writes = arn_context_rank(context) == 0,
        .start_seconds = arn_seconds(),
        .callers_log = context->log,
        .callers_log_user = context->log_user,
    };
    ARN_TRY(arn_simulator_create_split(context, model, options, &run.simulator));
    const arn_status status = start_or_resume(&run);
    arn_simulator_destroy(run.simulator);
    arn_arena_release(&run.arena);
    return status;
}

arn_status arn_run(arn_context *context, const arn_model *model, const arn_run_options *options,
                   const char *folder)
{
    return run_model(context, model, NULL, options, folder);
}

arn_status arn_run_and_destroy(arn_context *context, arn_model *model,
                               const arn_run_options *options, const char *folder)
{
    const arn_status status = run_model(context, model, model, options, folder);
    arn_model_destroy(model);
    return status;
}
