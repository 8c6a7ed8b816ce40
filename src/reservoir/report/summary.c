#include "reservoir/report/summary.h"

#include "io/date_text.h"
#include "io/eclipse.h"
#include "reservoir/report/header.h"

#include <math.h>

static const char NO_WELL[] = ":+:+:+:+";

static void write_dimensions(arn_output *output, const arn_model *model, int vector_count)
{
    const int *shape = model->grid.shape;
    const int head[] = {arn_unit_system_code(model->units), ARN_ECLIPSE_100};
    const char *const restarted_from[9] = {NULL};
    const int dimensions[6] = {vector_count, shape[0], shape[1], shape[2]};
    arn_eclipse_write_ints(output, "INTEHEAD", head, ARN_COUNT_OF(head));
    arn_eclipse_write_strings(output, "RESTART", restarted_from, ARN_COUNT_OF(restarted_from));
    arn_eclipse_write_ints(output, "DIMENS", dimensions, ARN_COUNT_OF(dimensions));
}

static void write_start(arn_output *output, arn_date start)
{
    const int parts[] = {start.day,  start.month,  start.year,
                         start.hour, start.minute, (int)lround(1e6 * start.second)};
    arn_eclipse_write_ints(output, "STARTDAT", parts, ARN_COUNT_OF(parts));
}

static arn_status write_specification(const arn_summary *summary, const arn_case *files)
{
    const arn_model *model = summary->model;
    const int count = summary->vectors.count;
    const char **keywords = ARN_NEW(files->arena, const char *, count);
    const char **wells = ARN_NEW(files->arena, const char *, count);
    const char **units = ARN_NEW(files->arena, const char *, count);
    int *cells = ARN_NEW(files->arena, int, count);
    if (!keywords || !wells || !units || !cells)
        return ARN_NO_MEMORY;
    for (int i = 0; i < count; i++) {
        const arn_vector *vector = &summary->vectors.items[i];
        keywords[i] = vector->keyword;
        const arn_subject of = vector->quantity.of;
        wells[i] = arn_subject_owner(model, of) ? arn_subject_owner(model, of) : NO_WELL;
        units[i] = arn_vector_unit(vector, model);
        cells[i] = (of.region >= 0 ? of.region : of.cell) + 1;
    }

    arn_output output;
    ARN_TRY(arn_case_open(files, "SMSPEC", ARN_OUTPUT_WHOLE, &output));
    write_dimensions(&output, model, count);
    arn_eclipse_write_strings(&output, "KEYWORDS", keywords, count);
    const bool has_long_names = arn_eclipse_string_width(wells, count) > ARN_ECLIPSE_WORD;
    arn_eclipse_write_strings(&output, has_long_names ? "NAMES" : "WGNAMES", wells, count);
    arn_eclipse_write_ints(&output, "NUMS", cells, count);
    arn_eclipse_write_strings(&output, "UNITS", units, count);
    write_start(&output, model->start);
    return arn_output_close(&output);
}

static arn_status open_csv(arn_summary *summary, const arn_case *files)
{
    ARN_TRY(arn_case_open(files, "csv", ARN_OUTPUT_GROWING, &summary->csv.output));
    for (int i = 0; i < summary->vectors.count; i++) {
        const char *name =
            arn_vector_name(files->arena, summary->model, &summary->vectors.items[i]);
        if (!name)
            return ARN_NO_MEMORY;
        arn_csv_text(&summary->csv, name);
        if (i == 0)
            arn_csv_text(&summary->csv, "DATE");
    }
    return arn_csv_end_row(&summary->csv);
}

arn_status arn_summary_open(arn_summary *summary, const arn_case *files, arn_vector_list vectors)
{
    *summary = (arn_summary){.model = files->model, .vectors = vectors, .report_step = -1};
    summary->values = ARN_NEW(files->arena, double, summary->vectors.count);
    summary->row = ARN_NEW(files->arena, float, summary->vectors.count);
    ARN_TRY(arn_arena_status(files->arena));
    ARN_TRY(write_specification(summary, files));
    ARN_TRY(arn_case_open(files, "UNSMRY", ARN_OUTPUT_GROWING, &summary->output));
    return open_csv(summary, files);
}

static arn_status write_row(arn_summary *summary, int report_step)
{
    arn_output *output = &summary->output;
    if (report_step != summary->report_step) {
        const int number = report_step + 1;
        arn_eclipse_write_ints(output, "SEQHDR", &number, 1);
        summary->report_step = report_step;
    }
    arn_eclipse_write_ints(output, "MINISTEP", &summary->row_count, 1);
    arn_eclipse_write_floats(output, "PARAMS", summary->row, summary->vectors.count);
    summary->row_count++;
    return arn_output_flush(output);
}

arn_status arn_summary_add_values(arn_summary *summary, double time, int report_step,
                                  const double *values)
{
    const arn_date_text date = arn_format_date(arn_date_to_seconds(summary->model->start) + time);
    for (int i = 0; i < summary->vectors.count; i++) {
        summary->row[i] = (float)values[i];
        arn_csv_number(&summary->csv, values[i]);
        if (i == 0)
            arn_csv_text(&summary->csv, date.text);
    }
    ARN_TRY(arn_csv_end_row(&summary->csv));
    return write_row(summary, report_step);
}

arn_status arn_summary_add(arn_summary *summary, const arn_snapshot *snapshot)
{
    const arn_model *model = summary->model;
    if (snapshot->time == 0 || (model->summary_at_reports_only && !snapshot->ends_report_step))
        return ARN_OK;
    for (int i = 0; i < summary->vectors.count; i++)
        summary->values[i] = arn_vector_value(&summary->vectors.items[i], model, snapshot);
    return arn_summary_add_values(summary, snapshot->time, snapshot->report_step, summary->values);
}
