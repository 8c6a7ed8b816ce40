/* Twin experiments through the public interface. */
#include "match/twin.h"

#include <math.h>
#include <stdio.h>

static const char SCHEDULE[] = "WCONINJE\n I1 WATER OPEN RATE 300 1* 400 /\n/\n"
                               "WCONPROD\n P* OPEN BHP 5* 170 /\n/\nTSTEP\n 4*30 /\n";
static const char GAUGES[] = "WBHP,I1,2021-01-31,0,0.3\nWOPR,P1,2021-01-31,0,3\n"
                             "WOPR,P2,2021-03-02,0,3\nWWPR,P1,2021-03-02,0,3\n"
                             "WBHP,I1,2021-05-01,0,0.3\nWWPR,P2,2021-05-01,0,3\n";

/* The misfit of a model with the given multipliers. With `adopt`, it becomes the truth. */
static double misfit_of(scratch *work, arn_observations *observations, const double *log_multiplier,
                        bool adopt)
{
    arn_study study;
    open_study(work, observations, "", &study);
    const double *residual = residuals_at(work, &study, log_multiplier);
    for (int k = 0; adopt && k < observations->count; k++)
        observations->items[k].value += residual[k] * observations->items[k].error;
    arn_study_close(&study);
    return dot(observations->count, residual, residual) / observations->count;
}

static double *random_field(scratch *work, const arn_model *model, uint64_t seed, double size)
{
    return random_vector(work, model->grid.active_count, seed, size);
}

static arn_observations *observe_a_truth(scratch *work, const arn_model *model)
{
    arn_observations *observations = twin_observations(work, model, GAUGES);
    double *truth = random_field(work, model, 7, 0.2);
    for (int active = 0; active < model->grid.active_count; active++)
        truth[active] += 0.2 * (model->grid.cell_of_active[active] % 7 - 4);
    misfit_of(work, observations, truth, true);
    return observations;
}

static void check_matched_deck(scratch *work, const char *settings)
{
    arn_model *model = twin_model(work, SCHEDULE), *matched = NULL;
    arn_observations *observations = observe_a_truth(work, model);
    arn_match_options options = ARN_MATCH_OPTIONS_INIT;
    options.config = scratch_write(work, "match.yml", "%s", settings);
    arn_match_result result = ARN_MATCH_RESULT_INIT;
    assert_ok(work->context, arn_match(work->context, model, observations, &options,
                                       scratch_path(work, "out"), &result));
    assert_between(result.initial_misfit, 20, INFINITY);
    assert_between(result.final_misfit, 0.01, 1);

    assert_ok(work->context,
              arn_model_read(work->context, scratch_path(work, "out/matched/TWIN.DATA"), &matched));
    observations->model = matched;
    assert_near(misfit_of(work, observations, random_field(work, matched, 0, 0), false),
                result.final_misfit, 0.01);
    arn_observations_destroy(observations);
    arn_model_destroy(matched);
    arn_model_destroy(model);
}

static void the_matched_deck_gives_the_reported_misfit(void **state)
{
    check_matched_deck(*state, "");
    check_matched_deck(*state, "method: lm");
    check_matched_deck(*state, "method: lm\nwavelets: {kind: haar, side: data, keep: 4}");
    check_matched_deck(*state, "method: lm\nwavelets: {side: parameters, keep: 5}");
}

static void a_model_that_already_fits_is_left_alone(void **state)
{
    scratch *work = *state;
    arn_model *model = twin_model(work, SCHEDULE);
    arn_observations *observations = twin_observations(work, model, GAUGES);
    misfit_of(work, observations, random_field(work, model, 0, 0), true);
    arn_match_result result = ARN_MATCH_RESULT_INIT;
    assert_ok(work->context, arn_match(work->context, model, observations, NULL,
                                       scratch_path(work, "out"), &result));
    assert_int_equal(result.iterations, 0);
    assert_near(result.final_misfit, 0, 1e-20); /* the rounding of the adopted values */
    arn_observations_destroy(observations);
    arn_model_destroy(model);
}

static void keep_warnings(void *context, arn_log_level level, const char *text)
{
    if (level == ARN_LOG_WARNING)
        arn_add_message(context, "%s", text);
}

static void data_that_no_permeability_can_fit_end_the_match(void **state)
{
    scratch *work = *state;
    arn_model *model = twin_model(
        work, "WCONPROD\n P1 OPEN BHP 5* 170 /\n P2 OPEN BHP 5* 300 /\n/\nTSTEP\n 60 /\n");
    arn_observations *observations = twin_observations(work, model, "WBHP,P1,2021-03-02,160,1\n");
    arn_context warnings = {0};
    arn_context_set_logger(work->context, keep_warnings, &warnings);
    arn_match_result result = ARN_MATCH_RESULT_INIT;
    assert_ok(work->context, arn_match(work->context, model, observations, NULL,
                                       scratch_path(work, "out"), &result));
    assert_near(result.final_misfit, 100, 1e-9);
    assert_int_equal(result.iterations, 0);
    assert_contains(warnings.message, "the model does not fit: its misfit is 100");
    assert_contains(warnings.message, "well P2 cannot flow at its pressure limit on day 0.1,");
    arn_observations_destroy(observations);
    arn_model_destroy(model);
}

static void spoil_deck(void *work, double done, const char *text)
{
    (void)done;
    (void)text;
    scratch_write(work, "TWIN.DATA", "not a deck any more");
}

static void the_deck_may_change_while_it_is_matched(void **state)
{
    scratch *work = *state;
    arn_model *model = twin_model(work, SCHEDULE), *matched = NULL;
    arn_observations *observations = observe_a_truth(work, model);
    arn_context_set_progress(work->context, spoil_deck, work);
    assert_ok(work->context,
              arn_match(work->context, model, observations, NULL, work->folder, NULL));
    assert_ok(work->context,
              arn_model_read(work->context, scratch_path(work, "matched/TWIN.DATA"), &matched));
    assert_int_equal(matched->grid.active_count, model->grid.active_count);
    arn_observations_destroy(observations);
    arn_model_destroy(matched);
    arn_model_destroy(model);
}

static void results_never_replace_the_observations(void **state)
{
    scratch *work = *state;
    arn_model *model = twin_model(work, SCHEDULE);
    arn_observations *observations = twin_observations(work, model, GAUGES);
    assert_int_equal(rename(observations->path, scratch_path(work, "fit.csv")), 0);
    observations->path = scratch_path(work, "./fit.csv");
    assert_int_equal(arn_match(work->context, model, observations, NULL, work->folder, NULL),
                     ARN_BAD_INPUT);
    assert_contains(arn_context_message(work->context), "over these observations");
    arn_observations_destroy(observations);
    arn_model_destroy(model);
}

/* The methods share most allocations, so they take turns. The default stands for `sens`. */
static void each_allocation_may_fail(void **state)
{
    scratch *work = *state;
    arn_model *model = twin_model(work, "WCONPROD\n P1 OPEN BHP 5* 170 /\n/\nTSTEP\n 0.2 /\n");
    arn_observations *observations =
        twin_observations(work, model, "WOPR,P1,2021-01-01T04:48,1,9\n");
    const char *const settings[] = {"threads=1", "max_iterations=1", "ensemble.size=2",
                                    "wavelets={side: parameters, keep: 2}"};
    arn_match_options options = {.size = sizeof options, .setting_count = 4, .settings = settings};
    const char *folder = scratch_path(work, "out");
    for (; options.method <= ARN_MATCH_RML; options.method++)
        for (long failing = 1 + options.method;; failing += 3L * SLOW_TEST_STRIDE) {
            work->context->failing_allocation = failing;
            const arn_status status =
                options.method
                    ? arn_match(work->context, model, observations, &options, folder, NULL)
                    : arn_sensitivities(work->context, model, observations, &options, folder);
            const bool has_failed = work->context->failing_allocation == 0;
            assert_int_equal(status, has_failed ? ARN_NO_MEMORY : ARN_OK);
            if (!has_failed)
                break;
        }
    arn_observations_destroy(observations);
    arn_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_matched_deck_gives_the_reported_misfit),
        SCRATCH_TEST(a_model_that_already_fits_is_left_alone),
        SCRATCH_TEST(data_that_no_permeability_can_fit_end_the_match),
        SCRATCH_TEST(the_deck_may_change_while_it_is_matched),
        SCRATCH_TEST(results_never_replace_the_observations),
        SCRATCH_TEST(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
