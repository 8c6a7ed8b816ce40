/* Every call that writes fails in turn: once, and then with all that follow it. */
#include "faults/injector.h"
#include "faults/trial.h"
#include "support/check.h"

static void arm_one_write(arn_context *context, long nth)
{
    (void)context;
    arm_fault(FAULT_OF_ONE_WRITE, nth);
}

static void arm_full_disk(arn_context *context, long nth)
{
    (void)context;
    arm_fault(FAULT_OF_FULL_DISK, nth);
}

static bool disarm(arn_context *context)
{
    (void)context;
    return disarm_fault();
}

static void disturb(command *run)
{
    disturb_at_every_place(run, (disturbance){arm_one_write, disarm, 1});
    disturb_at_every_place(run, (disturbance){arm_full_disk, disarm, 1});
}

#define TEST_OF(name, run)         \
    static void name(void **state) \
    {                              \
        (void)state;               \
        disturb(run);              \
    }

TEST_OF(in_a_run, run_sample)
TEST_OF(in_a_longer_run, run_past_a_checkpoint)
TEST_OF(in_a_match, match_sample)
TEST_OF(in_sensitivities, differentiate_sample)
TEST_OF(in_a_survey, shoot_sample)
TEST_OF(in_a_flow, simulate_sample_flow)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_a_run),    cmocka_unit_test(in_a_longer_run),
        cmocka_unit_test(in_a_match),  cmocka_unit_test(in_sensitivities),
        cmocka_unit_test(in_a_survey), cmocka_unit_test(in_a_flow)};
    return cmocka_run_group_tests(tests, enter_samples, NULL);
}
