#include "reservoir/report/run_record.h"

#include "io/record.h"

static void write_inputs(arn_json *json, const arn_run_record *record)
{
    const arn_model *model = record->model;
    arn_json_begin_object(json, "inputs");
    arn_json_string(json, "deck", model->path);
    if (record->observations_path)
        arn_json_string(json, "observations", record->observations_path);
    arn_record_fingerprint(json, arn_simulator_fingerprint(record->simulator));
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
    arn_record_open(json, context, folder, record->command, record->is_running, record->status);
    write_inputs(json, record);
    write_settings(json, record->simulator);
    arn_record_machine(json, arn_simulator_backend(record->simulator),
                       arn_simulator_options(record->simulator)->device, &record->usage);
    write_work(json, record);
}
