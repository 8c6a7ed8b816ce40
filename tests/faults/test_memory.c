/* Every allocation fails in turn. A build with the sanitizers also shows that nothing leaks. */
#include "faults/injector.h"
#include "faults/trial.h"
#include "support/check.h"

static void arm_malloc(arn_context *context, long nth)
{
    (void)context;
    arm_fault(FAULT_OF_MALLOC, nth);
}

static bool disarm_malloc(arn_context *context)
{
    (void)context;
    return disarm_fault();
}

/* FFTW, libfyaml and HDF5 do not outlive a failure of malloc, so beside them only ours fail. */
static void arm_arenas(arn_context *context, long nth)
{
    context->failing_allocation = nth;
}

static bool disarm_arenas(arn_context *context)
{
    const bool came = context->failing_allocation == 0;
    context->failing_allocation = 0;
    return came;
}

static void in_a_run(void **state)
{
    (void)state;
    disturb_at_every_place(run_sample, (disturbance){arm_malloc, disarm_malloc, 1});
}

/* Most of its allocations are those of its runs. */
static void in_a_match(void **state)
{
    (void)state;
    disturb_at_every_place(match_sample, (disturbance){arm_malloc, disarm_malloc, 13});
}

static void in_a_survey(void **state)
{
    (void)state;
    disturb_at_every_place(shoot_sample, (disturbance){arm_arenas, disarm_arenas, 1});
}

static void in_a_flow(void **state)
{
    (void)state;
    disturb_at_every_place(simulate_sample_flow, (disturbance){arm_arenas, disarm_arenas, 1});
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(in_a_run), cmocka_unit_test(in_a_match),
                                       cmocka_unit_test(in_a_survey), cmocka_unit_test(in_a_flow)};
    return cmocka_run_group_tests(tests, enter_samples, NULL);
}
