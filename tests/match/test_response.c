/* What a match does about a run that would take too long. */
#include "match/twin.h"

static void a_run_that_crawls_is_given_up_and_does_no_harm(void **state)
{
    scratch *work = *state;
    arn_model *model = twin_model(work, "WCONINJE\n I1 WATER OPEN RATE 300 1* 400 /\n/\n"
                                        "WCONPROD\n 'P*' OPEN BHP 5* 100 /\n/\nTSTEP\n 2*30 /\n");
    arn_observations *observations = observe_any_deck(work, model);
    arn_study study;
    open_study(work, observations, "simulation: {cell_tolerance: 1e-9}\n", &study);
    const double *x = random_parameters(work, &study.config.parameters, 1, 0.1);
    const double *usual = residuals_at(work, &study, x);

    arn_run_options *options = &study.runners->simulator->options;
    const double longest = options->max_step_days;
    options->max_step_days = 1e-4;
    const arn_model_run crawl = {.x = x,
                                 .residual = random_vector(work, observations->count, 0, 0)};
    assert_int_equal(study.forwards->run(study.forwards->self, &crawl), ARN_NO_CONVERGENCE);
    assert_contains(arn_context_message(study.forwards->context), "given up at day 0.");

    options->max_step_days = longest;
    const double *again = residuals_at(work, &study, x);
    for (int k = 0; k < observations->count; k++)
        assert_near(again[k], usual[k], 0);
    arn_study_close(&study);
    arn_observations_destroy(observations);
    arn_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_run_that_crawls_is_given_up_and_does_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
