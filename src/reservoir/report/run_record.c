#include "reservoir/report/run_record.h"

#include <inttypes.h>
#include <string.h>

/* Rises when a member changes its meaning or goes, not when one is added. */
enum {
    FORMAT_VERSION = 1
};

static const char *const STATUS_NAMES[] = {
    [ARN_OK] = "ok",
    [ARN_BAD_INPUT] = "bad_input",
    [ARN_NO_CONVERGENCE] = "no_convergence",
    [ARN_NO_MEMORY] = "no_memory",
    [ARN_IO_ERROR] = "io_error",
    [ARN_UNAVAILABLE] = "unavailable",
    [ARN_STOPPED] = "stopped",
};

#define FINGERPRINT "%016" PRIx64

static void write_inputs(arn_json *json, const arn_run_record *record)
{
    const arn_model *model = record->model;
    arn_json_begin_object(json, "inputs");
    arn_json_string(json, "deck", model->path);
    if (record->observations_path)
        arn_json_string(json, "observations", record->observations_path);
    char fingerprint[20];
    snprintf(fingerprint, sizeof fingerprint, FINGERPRINT,
             arn_simulator_fingerprint(record->simulator));
    arn_json_string(json, "fingerprint", fingerprint);
    arn_json_string(json, "case", model->name);
    arn_json_string(json, "title", model->title);
    arn_json_string(json, "units", model->units == ARN_METRIC ? "METRIC" : "FIELD");
    arn_json_number(json, "active_cells", model->grid.active_count);
    arn_json_number(json, "wells", model->well_count);
    arn_json_number(json, "report_steps", model->report_step_count);
    arn_json_end_object(json);
}

static void write_settings(arn_json *json, const arn_simulator *simulator)
{
    const arn_run_options *options = arn_simulator_options(simulator);
    arn_json_begin_object(json, "settings");
    arn_json_number(json, "threads", options->threads);
    arn_json_string(json, "linear_solver",
                    options->linear_method == ARN_LINEAR_GMRES ? "gmres" : "bicgstab");
    arn_json_string(json, "pressure_solver", arn_pressure_solver_name(options->pressure_solver));
    arn_json_number(json, "max_step_days", options->max_step_days);
    arn_json_number(json, "time_tolerance", options->time_tolerance);
    arn_json_number(json, "cell_tolerance", options->cell_tolerance);
    arn_json_number(json, "mass_tolerance", options->mass_tolerance);
    if (options->save_jacobians > 0)
        arn_json_number(json, "save_jacobians", options->save_jacobians);
    arn_json_end_object(json);
}

static void write_device(arn_json *json, const arn_run_record *record)
{
    const arn_backend *backend = arn_simulator_backend(record->simulator);
    arn_json_begin_object(json, "device");
    arn_json_string(json, "kind",
                    arn_device_kind_name(arn_simulator_options(record->simulator)->device));
    arn_json_string(json, "instruction_set", arn_instruction_set_name(backend->instruction_set));
    if (backend->device) {
        arn_json_string(json, "name", backend->device->name);
        arn_json_number(json, "index", backend->device->index);
        arn_json_number(json, "launches", record->usage.launches);
        arn_json_number(json, "waits", record->usage.waits);
        arn_json_number(json, "bytes_moved", record->usage.bytes_moved);
        arn_json_number(json, "most_bytes_held", record->usage.most_bytes_held);
    }
    arn_json_end_object(json);
}

static void write_split(arn_json *json, const arn_split *split)
{
    const arn_traffic traffic = arn_split_traffic(split);
    arn_json_begin_object(json, "split");
    arn_json_number(json, "ranks", arn_split_size(split));
    arn_json_number(json, "reductions", traffic.reductions);
    arn_json_number(json, "exchanges", traffic.exchanges);
    arn_json_number(json, "messages", traffic.messages);
    arn_json_number(json, "bytes_sent", traffic.bytes);
    arn_json_end_object(json);
}

static void write_work(arn_json *json, const arn_run_record *record)
{
    const arn_counters *counters = &record->counters;
    arn_json_begin_object(json, "timings");
    arn_json_number(json, "total_seconds", record->seconds);
    arn_json_number(json, "output_seconds", record->output_seconds);
    arn_json_number(json, "assembly_seconds", counters->assembly_seconds);
    arn_json_number(json, "preconditioner_seconds", counters->preconditioner_seconds);
    arn_json_number(json, "linear_seconds", counters->linear_seconds);
    arn_json_end_object(json);

    arn_json_begin_object(json, "iterations");
    arn_json_number(json, "time_steps", counters->time_steps);
    arn_json_number(json, "retried_steps", counters->retried_steps);
    arn_json_number(json, "newton", counters->newton_iterations);
    arn_json_number(json, "linear", counters->linear_iterations);
    arn_json_end_object(json);
}

void arn_run_record_open(arn_json *json, arn_context *context, const char *folder,
                         const arn_run_record *record)
{
    arn_json_open(json, context, folder, "run.json");
    arn_json_number(json, "format_version", FORMAT_VERSION);
    arn_json_string(json, "arenite_version", arn_version());
    arn_json_string(json, "command", record->command);
    arn_json_string(json, "status", record->is_running ? "running" : STATUS_NAMES[record->status]);
    if (record->status != ARN_OK)
        arn_json_string(json, "message", arn_context_message(context));
    write_inputs(json, record);
    write_settings(json, record->simulator);
    write_device(json, record);
    if (arn_simulator_backend(record->simulator)->split)
        write_split(json, arn_simulator_backend(record->simulator)->split);
    write_work(json, record);
}

/* Quotes within a string are escaped, so no text of the user's can pass for these members. */
arn_status arn_run_record_inspect(arn_arena *arena, const char *folder,
                                  const arn_simulator *simulator, bool *is_complete, bool *is_same)
{
    const size_t most = 65536;
    const char *path = arn_arena_print(arena, "%s/run.json", folder);
    const char *member = arn_arena_print(arena, "\"fingerprint\": \"" FINGERPRINT,
                                         arn_simulator_fingerprint(simulator));
    char *text = ARN_NEW(arena, char, most + 1);
    ARN_TRY(arn_arena_status(arena));
    FILE *file = fopen(path, "rb");
    if (file) {
        text[fread(text, 1, most, file)] = '\0';
        fclose(file);
    }
    *is_complete = strstr(text, "\"command\": \"run\"") && strstr(text, "\"status\": \"ok\"");
    *is_same = strstr(text, member);
    return ARN_OK;
}
