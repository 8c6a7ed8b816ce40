#include "reservoir/report/print_file.h"

#include "io/date_text.h"
#include "reservoir/dual.h"

/* People read this file on terminals, so the deck's control characters stay out of it. */
static void write_line(arn_print_file *print, const char *label, const char *text)
{
    arn_output_text(&print->output, label);
    for (const char *at = text; *at; at++) {
        const bool is_control = (unsigned char)*at < ' ' || *at == '\x7f';
        arn_output_write(&print->output, is_control ? "?" : at, 1);
    }
    arn_output_text(&print->output, "\n");
}

void arn_print_file_log(arn_print_file *print, arn_log_level level, const char *text)
{
    print->warning_count += level == ARN_LOG_WARNING;
    write_line(print, level == ARN_LOG_WARNING ? "Warning: " : "", text);
}

static void log_to_file(void *print, arn_log_level level, const char *text)
{
    arn_print_file_log(print, level, text);
}

arn_status arn_print_file_open(arn_print_file *print, const arn_case *files)
{
    const arn_model *model = files->model;
    *print = (arn_print_file){.model = model};
    ARN_TRY(arn_case_open(files, "PRT", ARN_OUTPUT_GROWING, &print->output));
    arn_output_print(&print->output, "Arenite %s\n\n", arn_version());
    arn_context into_file = {.log = log_to_file, .log_user = print};
    arn_model_describe(&into_file, model);
    arn_output_text(&print->output, "\n");
    for (int i = 0; i < model->warning_count; i++)
        arn_print_file_log(print, ARN_LOG_WARNING, model->warnings[i]);
    return arn_output_flush(&print->output);
}

static const char *const PHASE_NAMES[ARN_PHASES] = {"Oil", "Water", "Gas"};

static const struct {
    const char *name;
    arn_direction direction;
    int phase;
} RATES[] = {
    {"Oil out", ARN_PRODUCED, ARN_OIL}, {"Water out", ARN_PRODUCED, ARN_WATER},
    {"Gas out", ARN_PRODUCED, ARN_GAS}, {"Water in", ARN_INJECTED, ARN_WATER},
    {"Gas in", ARN_INJECTED, ARN_GAS},
};

static void write_column_names(arn_print_file *print)
{
    const arn_model *model = print->model;
    arn_output_print(&print->output, "\n%6s %10s %10s", "Report", "Day", "Pressure");
    for (int k = 0; k < ARN_COUNT_OF(RATES); k++)
        if (ARN_HAS_PHASE(model->phases, RATES[k].phase))
            arn_output_print(&print->output, " %11s", RATES[k].name);
    arn_output_print(&print->output, " %6s %7s %7s  %s\n%28s", "Steps", "Newton", "Linear", "Date",
                     arn_unit_name(model->units, ARN_DIM_PRESSURE));
    for (int k = 0; k < ARN_COUNT_OF(RATES); k++)
        if (ARN_HAS_PHASE(model->phases, RATES[k].phase))
            arn_output_print(
                &print->output, " %11s",
                arn_unit_name(model->units, arn_surface_dimension(RATES[k].phase, true)));
    arn_output_print(&print->output, " %22s\n", "(so far)");
}

static void write_report_step(arn_print_file *print, const arn_snapshot *snapshot,
                              const arn_flow *wells)
{
    const arn_model *model = print->model;
    const arn_counters *counters = &snapshot->counters;
    arn_output_print(&print->output, "%6d %10.3f %10.2f", snapshot->report_step + 1,
                     snapshot->time / ARN_DAY,
                     arn_in_deck_units(model, ARN_DIM_PRESSURE, snapshot->mean_pressure));
    for (int k = 0; k < ARN_COUNT_OF(RATES); k++)
        if (ARN_HAS_PHASE(model->phases, RATES[k].phase))
            arn_output_print(&print->output, " %11.2f",
                             arn_in_deck_units(model, arn_surface_dimension(RATES[k].phase, true),
                                               wells->rate[RATES[k].direction][RATES[k].phase]));
    arn_output_print(&print->output, " %6d %7d %7d  %s\n", counters->time_steps,
                     counters->newton_iterations, counters->linear_iterations,
                     arn_format_date(arn_date_to_seconds(model->start) + snapshot->time).text);
}

arn_status arn_print_file_add(arn_print_file *print, const arn_snapshot *snapshot,
                              const arn_totals *totals)
{
    if (snapshot->time == 0)
        write_column_names(print);
    else if (snapshot->ends_report_step)
        write_report_step(print, snapshot, &totals->wells);
    return arn_output_flush(&print->output);
}

static void write_volumes(arn_print_file *print, const char *label, const double *by_phase)
{
    const arn_model *model = print->model;
    arn_output_print(&print->output, "\n%-28s", label);
    FOR_PHASES (a, model->phases)
        arn_output_print(&print->output, " %16.1f",
                         arn_in_deck_units(model, arn_surface_dimension(a, false), by_phase[a]));
}

static void write_balance(arn_print_file *print, const arn_totals *totals)
{
    const arn_model *model = print->model;
    arn_output_print(&print->output, "\nTotals at day %.10g\n%28s", totals->time / ARN_DAY, "");
    FOR_PHASES (a, model->phases)
        arn_output_print(&print->output, " %10s, %-4s", PHASE_NAMES[a],
                         arn_unit_name(model->units, arn_surface_dimension(a, false)));
    write_volumes(print, "In place at the start", totals->initially_in_place);
    write_volumes(print, "Produced", totals->wells.total[ARN_PRODUCED]);
    write_volumes(print, "Injected", totals->wells.total[ARN_INJECTED]);
    if (model->boundary_face_count > 0) {
        write_volumes(print, "Out through held sides", totals->boundary.total[ARN_PRODUCED]);
        write_volumes(print, "In through held sides", totals->boundary.total[ARN_INJECTED]);
    }
    if (model->aquifer_count > 0)
        write_volumes(print, "In from aquifers", totals->from_aquifers);
    write_volumes(print, "In place now", totals->in_place);
    arn_output_print(&print->output, "\n%-28s", "Mass balance error, relative");
    FOR_PHASES (a, model->phases)
        arn_output_print(&print->output, " %16.2e", arn_totals_mass_error(totals, a));
    arn_output_text(&print->output, "\n");
}

void arn_print_file_finish(arn_print_file *print, const arn_totals *totals,
                           const arn_counters *counters, const char *failure)
{
    if (!print->output.is_open)
        return;
    write_balance(print, totals);
    arn_output_print(&print->output,
                     "\n%d time steps, %d retried; %d Newton and %d linear iterations\n",
                     counters->time_steps, counters->retried_steps, counters->newton_iterations,
                     counters->linear_iterations);
    if (failure)
        write_line(print, "\nError: ", failure);
    /* ERT looks for these lines to learn whether the run succeeded. */
    arn_output_print(&print->output, "\nError summary:\nWarnings %d\nErrors %d\nBugs 0\n",
                     print->warning_count, failure != NULL);
}
