/* Each allocation of a run fails in turn. A build with sanitizers also shows that none leaks. */
#include "busy_field.h"

static arn_status take_one_step(arn_context *context, const arn_model *model)
{
    const double stop = 1e-3 * ARN_DAY;
    const arn_run_plan plan = {.stop_count = 1, .stops = &stop};
    arn_run_options options = ARN_RUN_OPTIONS_INIT;
    options.threads = 2;

    arn_simulator *simulator = NULL;
    arn_status status = arn_simulator_create(context, model, &options, &simulator);
    if (status == ARN_OK)
        status = arn_simulator_run(simulator, &plan);
    else
        assert_null(simulator);
    arn_simulator_destroy(simulator);
    return status;
}

static void every_failed_allocation_is_reported(void **state)
{
    scratch *work = *state;
    arn_context *context = work->context;
    arn_model *model = read_model(work, busy_field(work, 11, 9)); /* enough for coarse levels */

    long failures = 0;
    for (;; failures++) {
        arn_clear_message(context);
        context->failing_allocation = failures + 1;
        const arn_status status = take_one_step(context, model);
        if (context->failing_allocation > 0) {
            assert_ok(context, status);
            break;
        }
        assert_int_equal(status, ARN_NO_MEMORY);
        assert_contains(arn_context_message(context), "memory");
    }
    context->failing_allocation = 0;
    print_message("%ld allocations\n", failures);
    assert_true(failures > 0);
    arn_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(every_failed_allocation_is_reported)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
