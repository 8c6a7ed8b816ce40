#include "match/results/results.h"

#include "match/methods/endings.h"

static void write_settings(arn_json *json, const arn_results *results)
{
    static const char *const WAVELETS[] = {"none", "haar", "daubechies"};
    static const char *const LOCALISATIONS[] = {"distance", "correlation", "none"};
    const arn_match_config *config = &results->study->config;
    arn_json_begin_object(json, "match");
    arn_json_string(json, "method", arn_match_method_name(config->method));
    arn_json_string(json, "config", config->path);
    arn_json_number(json, "observations", results->problem->data_count);
    arn_json_number(json, "max_iterations", config->max_iterations);
    arn_json_number(json, "target_misfit", arn_target_misfit(results->problem));
    arn_json_number(json, "realizations", config->ensemble.realizations.count);
    if (results->problem->is_ensemble) {
        arn_json_number(json, "members", config->ensemble.size);
        arn_json_number(json, "side_by_side", results->study->crew.size);
        arn_json_number(json, "ranks", results->study->remote_count + 1);
        arn_json_number(json, "seed", config->seed);
        arn_json_string(json, "percentiles", "P10 is the low value");
    }
    if (config->method == ARN_MATCH_LM) {
        arn_json_string(json, "wavelets", WAVELETS[config->wavelets.kind]);
        arn_json_string(json, "wavelet_side",
                        config->wavelets.of_parameters ? "parameters" : "data");
        arn_json_number(json, "wavelets_kept", config->wavelets.keep);
    }
    if (config->method == ARN_MATCH_ESMDA) {
        arn_json_string(json, "localisation", LOCALISATIONS[config->localisation.kind]);
        arn_json_number(json, "localisation_radius", results->localisation_radius);
    }
    arn_json_end_object(json);
}

static arn_match_result sum_up(const arn_problem *problem, double *work)
{
    arn_match_result result = ARN_MATCH_RESULT_INIT;
    result.iterations = arn_latest_iteration(problem);
    result.initial_misfit = arn_median_iterate(problem, 0, work).misfit;
    result.final_misfit = arn_median_iterate(problem, result.iterations, work).misfit;
    result.members = arn_count_kept_members(problem);
    result.dropped_members = problem->member_count - result.members;
    for (int m = 0; m < problem->member_count; m++)
        result.simulations += (int)problem->members[m].simulations;
    return result;
}

static void write_outcome(arn_json *json, const arn_results *results,
                          const arn_match_result *result)
{
    const arn_member *best = arn_best_member(results->problem);
    const arn_work_done work = arn_study_work(results->study);
    arn_json_begin_object(json, "results");
    arn_json_number(json, "initial_misfit", result->initial_misfit);
    arn_json_number(json, "final_misfit", result->final_misfit);
    arn_json_string(json, "stopped_because", arn_describe_ending(best->ending));
    arn_json_number(json, "iterations", result->iterations);
    arn_json_number(json, "simulations", result->simulations);
    arn_json_number(json, "members", result->members);
    arn_json_number(json, "dropped_members", result->dropped_members);
    arn_json_number(json, "best_member", (double)(best - results->problem->members + 1));
    arn_json_number(json, "forward_seconds", work.forward_seconds);
    arn_json_number(json, "sensitivity_seconds", work.sensitivity_seconds);
    arn_json_number(json, "sensitivity_columns", work.sensitivity_columns);
    arn_json_number(json, "sensitivity_linear_iterations", work.sensitivity_iterations);
    arn_json_end_object(json);
}

arn_status arn_write_match_record(arn_arena *scratch, const arn_results *results, bool is_running,
                                  arn_status status, arn_match_result *result)
{
    double *work = ARN_NEW(scratch, double, results->problem->member_count);
    ARN_TRY(arn_arena_status(scratch));
    arn_json json;
    arn_study_open_record(results->study, &json, is_running, status);
    write_settings(&json, results);
    if (arn_latest_iteration(results->problem) >= 0) {
        const arn_match_result ours = sum_up(results->problem, work);
        write_outcome(&json, results, &ours);
        arn_copy_sized(result, &ours);
    }
    return arn_json_close(&json);
}
