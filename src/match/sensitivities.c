/* arn_sensitivities(): the matrix, the meaning of its rows and columns, and its rows on
 * the grid. */
#include "core/timer.h"
#include "io/claim.h"
#include "io/npy.h"
#include "match/jacobian.h"
#include "match/results/cells.h"
#include "match/results/grid_view.h"
#include "match/study.h"

#include <string.h>

enum {
    MOST_NAMED_VECTORS = 99999 /* an array's name has eight characters */
};

typedef struct sensitivities {
    arn_study study;
    arn_sensitivity_method method;
    double tolerance;
    size_t columns;
    double *residual, *matrix;
    int *datum_of_row; /* the files follow the order of input */
} sensitivities;

/* From residuals in the order of time to the deck's units in the order of input. */
static arn_status arrange_rows(sensitivities *s)
{
    const arn_observations *observations = s->study.observations;
    double *spare = ARN_NEW(&s->study.arena, double, s->columns);
    bool *is_placed = ARN_NEW(&s->study.arena, bool, observations->count);
    ARN_TRY(arn_arena_status(&s->study.arena));
    for (int k = 0; k < observations->count; k++) {
        const arn_observation *item = &observations->items[k];
        const double error = item->error / arn_observation_unit(observations->model, item);
        for (size_t column = 0; column < s->columns; column++)
            s->matrix[k * s->columns + column] *= error;
        s->datum_of_row[item->row] = k;
    }

    const size_t bytes = s->columns * sizeof(double);
    for (int first = 0; first < observations->count; first++) {
        memcpy(spare, s->matrix + first * s->columns, bytes);
        for (int row = first; !is_placed[row]; row = s->datum_of_row[row]) {
            const int from = s->datum_of_row[row];
            memcpy(s->matrix + row * s->columns,
                   from == first ? spare : s->matrix + from * s->columns, bytes);
            is_placed[row] = true;
        }
    }
    return ARN_OK;
}

static arn_status write_rows(sensitivities *s)
{
    const arn_study *study = &s->study;
    arn_csv_writer csv;
    arn_csv_start(&csv, study->arena.context, study->folder, "rows.csv",
                  "row " ARN_OBSERVATION_COLUMNS " simulated unit grid_number");
    for (int row = 0; row < study->observations->count; row++) {
        const int datum = s->datum_of_row[row];
        const arn_observation *item = &study->observations->items[datum];
        arn_csv_number(&csv, row);
        arn_csv_observation(&csv, study->model, item);
        arn_csv_number(&csv, arn_simulated_value(study->model, item, s->residual[datum]));
        arn_csv_text(&csv, arn_unit_name(study->model->units, item->quantity.dimension));
        arn_csv_number(&csv, item->vector + 1);
        arn_csv_end_row(&csv);
    }
    return arn_csv_close(&csv);
}

static arn_status write_columns(sensitivities *s)
{
    arn_study *study = &s->study;
    const arn_parameters *parameters = &study->config.parameters;
    arn_csv_writer csv;
    arn_csv_start(&csv, study->arena.context, study->folder, "columns.csv",
                  "column parameter of meaning");
    for (int b = 0; b < parameters->block_count; b++) {
        const arn_parameter_block *block = &parameters->blocks[b];
        for (int k = 0; k < block->count; k++) {
            arn_arena scratch = {.context = study->arena.context};
            const char *subject = arn_parameter_subject(&scratch, study->model, block, k);
            study->arena.failed |= !subject;
            arn_csv_number(&csv, block->first + k);
            arn_csv_text(&csv, block->name);
            arn_csv_text(&csv, subject ? subject : "");
            arn_csv_text(&csv, arn_block_shifts(block) ? "shift" : "ln multiplier");
            arn_csv_end_row(&csv);
            arn_arena_release(&scratch);
        }
    }
    ARN_TRY(arn_csv_close(&csv));
    return arn_arena_status(&study->arena);
}

static void show_row(const sensitivities *s, arn_grid_view *view, const arn_observation *item)
{
    const arn_parameters *parameters = &s->study.config.parameters;
    for (int b = 0; b < parameters->block_count; b++) {
        const arn_parameter_block *block = &parameters->blocks[b];
        if (!block->short_name || item->vector >= MOST_NAMED_VECTORS)
            continue;
        char name[24];
        snprintf(name, sizeof name, "%s%d", block->short_name, item->vector + 1);
        arn_grid_view_add(view, name, s->matrix + item->row * s->columns + block->first,
                          block->parameter_of);
    }
}

/* A step for each date, with an array for each vector and kind of parameter. */
static arn_status write_grid(sensitivities *s)
{
    arn_study *study = &s->study;
    const arn_observations *observations = study->observations;
    int *shown_in_step = ARN_NEW(&study->arena, int, observations->vector_count);
    arn_grid_view view;
    const arn_status status = arn_grid_view_open(&study->arena, study->model, study->folder, &view);
    for (int k = 0; status == ARN_OK && k < observations->count; k++) {
        const arn_observation *item = &observations->items[k];
        if (k == 0 || item->time != item[-1].time)
            arn_grid_view_begin_step(&view, item->time);
        if (shown_in_step[item->vector] != view.step_count)
            show_row(s, &view, item);
        shown_in_step[item->vector] = view.step_count;
    }
    const arn_status closed = arn_grid_view_close(&view);
    return status != ARN_OK ? status : closed;
}

static arn_status record(const sensitivities *s, bool is_running, arn_status status)
{
    const arn_work_done work = arn_study_work(&s->study);
    arn_json json;
    arn_study_open_record(&s->study, &json, is_running, status);
    arn_json_begin_object(&json, "sensitivity");
    arn_json_string(&json, "method", arn_sensitivity_method_name(s->method));
    arn_json_number(&json, "tolerance", s->tolerance);
    arn_json_number(&json, "rows", s->study.observations->count);
    arn_json_number(&json, "columns", (double)s->columns);
    arn_json_number(&json, "forward_seconds", work.forward_seconds);
    arn_json_number(&json, "sensitivity_seconds", work.sensitivity_seconds);
    arn_json_number(&json, "sensitivity_linear_iterations", work.sensitivity_iterations);
    arn_json_end_object(&json);
    return arn_json_close(&json);
}

static arn_status find_and_write(sensitivities *s)
{
    arn_study *study = &s->study;
    ARN_TRY(arn_find_jacobian(study->runners, s->method, s->tolerance, s->residual, s->matrix));
    const double start = arn_seconds();
    ARN_TRY(arrange_rows(s));
    ARN_TRY(arn_npy_write(study->arena.context, study->folder, "sensitivity.npy",
                          study->observations->count, s->columns, s->matrix));
    ARN_TRY(write_rows(s));
    ARN_TRY(write_columns(s));
    ARN_TRY(write_grid(s));
    study->output_seconds = arn_seconds() - start;
    return ARN_OK;
}

static arn_status check(arn_study *study)
{
    const arn_match_config *config = &study->config;
    const int rows = study->observations->count, columns = config->parameters.count;
    ARN_TRY(arn_study_protect_inputs(study, "run.json sensitivity.npy rows.csv columns.csv"));
    ARN_TRY(arn_study_check_room(study, (double)rows * columns,
                                 "choose fewer observations, or parameters per region"));
    if (config->wavelets.kind != ARN_NO_WAVELETS)
        arn_log(study->arena.context, ARN_LOG_INFO, "The matrix is exact: wavelets are for lm");
    return ARN_OK;
}

static arn_status run(sensitivities *s)
{
    arn_study *study = &s->study;
    const arn_match_config *config = &study->config;
    const int rows = study->observations->count, columns = config->parameters.count;
    s->tolerance =
        config->sensitivity.tolerance > 0 ? config->sensitivity.tolerance : ARN_MATRIX_TOLERANCE;
    s->method = config->sensitivity.method;
    if (s->method == ARN_SENSITIVITY_AUTO)
        s->method = arn_study_direction(study, rows, columns) == ARN_ADJOINT
                        ? ARN_SENSITIVITY_ADJOINT
                        : ARN_SENSITIVITY_FORWARD;
    s->columns = columns;
    s->residual = ARN_NEW(&study->arena, double, rows);
    s->datum_of_row = ARN_NEW(&study->arena, int, rows);
    s->matrix = ARN_NEW(&study->arena, double, (size_t)rows *columns);
    ARN_TRY(arn_arena_status(&study->arena));

    arn_log(study->arena.context, ARN_LOG_INFO, "%d observations against %d parameters; method: %s",
            rows, columns, arn_sensitivity_method_name(s->method));
    ARN_TRY(arn_claim_folder(&study->arena, study->folder));
    ARN_TRY(arn_keep_earlier_results(&study->arena, study->folder, "*.csv *.npy grid"));
    ARN_TRY(record(s, true, ARN_OK));
    const arn_status status = find_and_write(s);
    ARN_TRY(record(s, false, status));
    return arn_conclude_claim(study->arena.context, study->folder, status);
}

static arn_status lead_or_serve(sensitivities *s)
{
    if (arn_context_rank(s->study.arena.context) > 0) {
        arn_study_serve(&s->study);
        return ARN_OK;
    }
    const arn_status status = run(s);
    arn_study_dismiss(&s->study);
    return status;
}

arn_status arn_sensitivities(arn_context *context, const arn_model *model,
                             const arn_observations *observations, const arn_match_options *options,
                             const char *folder)
{
    sensitivities s = {0};
    arn_status status =
        arn_study_open(&s.study, context, "sens", model, observations, options, folder);
    status = arn_context_agree(context, status == ARN_OK ? check(&s.study) : status);
    if (status == ARN_OK)
        status = arn_study_hire(&s.study, 1);
    if (status == ARN_OK)
        status = arn_context_agree(context, lead_or_serve(&s));
    arn_study_close(&s.study);
    return status;
}
