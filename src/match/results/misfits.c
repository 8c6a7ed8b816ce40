#include "match/results/results.h"

#include "match/methods/endings.h"
#include "match/results/cells.h"

#include <math.h>
#include <string.h>

static void start(arn_csv_writer *csv, const arn_results *results, const char *name,
                  const char *columns)
{
    arn_csv_start(csv, results->study->arena.context, results->study->folder, name, columns);
}

static arn_status write_iterations(const arn_results *results, double *work)
{
    arn_csv_writer csv;
    start(&csv, results, "misfit.csv", "iteration misfit prior simulations seconds");
    for (int k = 0; k <= arn_latest_iteration(results->problem); k++) {
        const arn_iterate iterate = arn_median_iterate(results->problem, k, work);
        arn_csv_number(&csv, k);
        arn_csv_number(&csv, iterate.misfit);
        arn_csv_number(&csv, iterate.prior);
        arn_csv_number(&csv, iterate.simulations);
        arn_csv_number(&csv, round(1e3 * iterate.seconds) / 1e3);
        arn_csv_end_row(&csv);
    }
    return arn_csv_close(&csv);
}

static double residual_of(const arn_member *member, bool is_after, int datum)
{
    return arn_is_dropped(member) ? NAN
                                  : (is_after ? member->residual : member->first_residual)[datum];
}

static arn_status write_fit(const arn_results *results, double *work)
{
    const arn_problem *problem = results->problem;
    const arn_model *model = results->study->model;
    arn_csv_writer csv;
    start(&csv, results, "fit.csv", ARN_OBSERVATION_COLUMNS " before after after_P10 after_P90");
    for (int k = 0; k < problem->data_count; k++) {
        const arn_observation *item = &results->study->observations->items[k];
        arn_csv_observation(&csv, model, item);
        arn_spread spread = {0};
        for (int is_after = 0; is_after < 2; is_after++) {
            for (int m = 0; m < problem->member_count; m++)
                work[m] = arn_simulated_value(model, item,
                                              residual_of(&problem->members[m], is_after, k));
            spread = arn_spread_of(problem->member_count, work);
            arn_csv_number(&csv, spread.median);
        }
        arn_csv_number(&csv, spread.low);
        arn_csv_number(&csv, spread.high);
        arn_csv_end_row(&csv);
    }
    return arn_csv_close(&csv);
}

/* ---- By well and by vector ---- */

static bool belong_together(const arn_observation *a, const arn_observation *b, bool by_vector)
{
    return by_vector ? a->vector == b->vector
                     : memcmp(&a->quantity.of, &b->quantity.of, sizeof(arn_subject)) == 0;
}

static void write_share(arn_csv_writer *csv, const arn_problem *problem, int count, const int *data,
                        double *work)
{
    arn_csv_number(csv, count);
    for (int is_after = 0; is_after < 2; is_after++) {
        for (int m = 0; m < problem->member_count; m++) {
            work[m] = 0;
            for (int k = 0; k < count; k++)
                work[m] += pow(residual_of(&problem->members[m], is_after, data[k]), 2) / count;
        }
        arn_csv_number(csv, arn_spread_of(problem->member_count, work).median);
    }
    arn_csv_end_row(csv);
}

static arn_status write_shares(arn_arena *scratch, const arn_results *results, bool by_vector,
                               double *work)
{
    const arn_observations *observations = results->study->observations;
    bool *is_written = ARN_NEW(scratch, bool, observations->count);
    int *data = ARN_NEW(scratch, int, observations->count);
    ARN_TRY(arn_arena_status(scratch));

    arn_csv_writer csv;
    start(&csv, results, by_vector ? "misfit_by_vector.csv" : "misfit_by_well.csv",
          by_vector ? "keyword well observations before after" : "well observations before after");
    for (int first = 0; first < observations->count; first++) {
        const arn_observation *item = &observations->items[first];
        if (is_written[first])
            continue;
        int count = 0;
        for (int k = first; k < observations->count; k++)
            if (belong_together(item, &observations->items[k], by_vector)) {
                is_written[k] = true;
                data[count++] = k;
            }
        if (by_vector)
            arn_csv_text(&csv, item->keyword);
        if (item->keyword[0] == 'F')
            arn_csv_text(&csv, "FIELD");
        else
            arn_csv_subject(&csv, observations->model, item->quantity.of);
        write_share(&csv, results->problem, count, data, work);
    }
    return arn_csv_close(&csv);
}

static arn_status write_member_list(const arn_results *results)
{
    const arn_problem *problem = results->problem;
    arn_csv_writer csv;
    start(&csv, results, "members.csv",
          "member source status before after iterations simulations stopped_because");
    for (int m = 0; m < problem->member_count; m++) {
        const arn_member *member = &problem->members[m];
        const bool is_dropped = arn_is_dropped(member);
        const int last = member->iterate_count - 1;
        const char *why = is_dropped ? member->failure : arn_describe_ending(member->ending);
        arn_csv_number(&csv, m + 1);
        arn_csv_text(&csv, member->name);
        arn_csv_text(&csv, is_dropped ? "dropped" : "kept");
        arn_csv_number(&csv, last < 0 ? NAN : member->iterates[0].misfit);
        arn_csv_number(&csv, last < 0 || is_dropped ? NAN : member->iterates[last].misfit);
        arn_csv_number(&csv, fmax(last, 0));
        arn_csv_number(&csv, member->simulations);
        arn_csv_text(&csv, why ? why : "");
        arn_csv_end_row(&csv);
    }
    return arn_csv_close(&csv);
}

arn_status arn_write_misfits(arn_arena *scratch, const arn_results *results)
{
    double *work = ARN_NEW(scratch, double, results->problem->member_count);
    ARN_TRY(arn_arena_status(scratch));
    ARN_TRY(write_fit(results, work));
    ARN_TRY(write_shares(scratch, results, false, work));
    ARN_TRY(write_shares(scratch, results, true, work));
    ARN_TRY(write_member_list(results));
    return write_iterations(results, work);
}
