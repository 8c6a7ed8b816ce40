#include "match/results/results.h"

#include "io/folder.h"
#include "match/results/cells.h"
#include "reservoir/report/summary.h"

#include <math.h>

arn_spread *arn_forecast_spread(arn_arena *arena, const arn_problem *problem)
{
    arn_spread *spreads = ARN_NEW(arena, arn_spread, problem->forecast_size);
    double *work = ARN_NEW(arena, double, problem->member_count);
    if (arena->failed)
        return NULL;
    for (size_t k = 0; k < problem->forecast_size; k++) {
        for (int m = 0; m < problem->member_count; m++)
            work[m] = arn_is_dropped(&problem->members[m]) ? NAN : problem->members[m].forecast[k];
        spreads[k] = arn_spread_of(problem->member_count, work);
    }
    arn_arena_free(arena, work);
    return spreads;
}

static arn_status add_rows(arn_summary *summary, const arn_forecast_plan *plan, const double *table)
{
    int report = 0;
    for (int k = 0; k < plan->time_count; k++) {
        const double *row = table + (size_t)k * plan->vectors.count;
        if (isnan(row[0]))
            break;
        report += plan->times[k] > summary->model->report_steps[report].end_time;
        ARN_TRY(arn_summary_add_values(summary, plan->times[k], report, row));
    }
    return ARN_OK;
}

arn_status arn_write_forecast_summary(const arn_study *study, const char *folder,
                                      const double *table)
{
    arn_arena scratch = {.context = study->arena.context};
    arn_summary summary;
    arn_status status = arn_summary_open(
        &summary, &(arn_case){&scratch, study->model, folder, false}, study->plan.vectors);
    if (status == ARN_OK)
        status = add_rows(&summary, &study->plan, table);
    const arn_status closed[] = {arn_output_close(&summary.output), arn_csv_close(&summary.csv)};
    arn_arena_release(&scratch);
    ARN_TRY(status);
    ARN_TRY(closed[0]);
    return closed[1];
}

typedef struct forecast {
    arn_arena *scratch;
    const arn_results *results;
    const arn_spread *matched;
} forecast;

static arn_status write_table(const forecast *all)
{
    const arn_study *study = all->results->study;
    const arn_forecast_plan *plan = &study->plan;
    arn_csv_writer csv;
    arn_csv_start(&csv, study->arena.context, study->folder, "forecast.csv",
                  "vector unit " ARN_TIME_COLUMNS " " ARN_SPREAD_COLUMNS);
    for (int v = 0; v < plan->vectors.count; v++) {
        const arn_vector *vector = &plan->vectors.items[v];
        const char *name = arn_vector_name(all->scratch, study->model, vector);
        for (int k = 0; name && vector->source < ARN_VECTOR_TIME && k < plan->time_count; k++) {
            const size_t at = (size_t)k * plan->vectors.count + v;
            arn_csv_text(&csv, name);
            arn_csv_text(&csv, arn_vector_unit(vector, study->model));
            arn_csv_time(&csv, study->model, plan->times[k]);
            arn_csv_spread(&csv, all->matched[at]);
            arn_csv_spread(&csv, all->results->prior_forecast[at]);
            arn_csv_end_row(&csv);
        }
    }
    ARN_TRY(arn_csv_close(&csv));
    return arn_arena_status(all->scratch);
}

static arn_status write_summaries(void *user, const char *parent)
{
    const forecast *all = user;
    const arn_problem *problem = all->results->problem;
    static const char *const NAMES[] = {"P50", "prior_P50", "P10", "P90"};
    double *table = ARN_NEW(all->scratch, double, problem->forecast_size);
    for (int which = 0; which < (problem->member_count > 1 ? 4 : 2); which++) {
        const char *folder = arn_arena_print(all->scratch, "%s/%s", parent, NAMES[which]);
        ARN_TRY(arn_arena_status(all->scratch));
        for (size_t k = 0; k < problem->forecast_size; k++) {
            const double values[] = {all->matched[k].median, all->results->prior_forecast[k].median,
                                     all->matched[k].low, all->matched[k].high};
            table[k] = values[which];
        }
        ARN_TRY(arn_make_folder(all->scratch->context, folder));
        ARN_TRY(arn_write_forecast_summary(all->results->study, folder, table));
    }
    return ARN_OK;
}

arn_status arn_write_forecast(arn_arena *scratch, const arn_results *results)
{
    forecast all = {scratch, results, arn_forecast_spread(scratch, results->problem)};
    ARN_TRY(arn_arena_status(scratch));
    ARN_TRY(write_table(&all));
    return arn_replace_folder(scratch->context, results->study->folder, "forecast", write_summaries,
                              &all);
}
