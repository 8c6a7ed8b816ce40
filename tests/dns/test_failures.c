/* arn_dns() when memory runs out, or it is told to stop. */
#include "arenite/dns.h"
#include "support/no_memory.h"

#include <unistd.h>

/* The last of them makes for two levels over planes. */
static const char *const CASE[] = {
    "mesh={x: {length: 1, cells: 5}, y: {length: 1, cells: 5}, z: {length: 1, cells: 4}}",
    "sides={x_low: {type: inflow, velocity: [1 + y, 0, 0]}, x_high: outflow, y: wall, z: periodic}",
    "reynolds=10",
    "time.steps=2",
    "poisson.direct=1",
    "probes=[[0.5, 0.5, 0.5]]",
    "statistics=true",
    "spectra=true",
    "slices=[]",
    "obstacles=[{from: [0, 0, 0], to: [0.4, 0.2, 1]}, {from: [0, 0, 0], to: [0.4, 0.4, 0.25]}]",
};

static arn_status run_with(scratch *work, int setting_count, bool resumes)
{
    const arn_case_options options = {sizeof options, .threads = 1, .setting_count = setting_count,
                                      .settings = CASE, .resume = resumes};
    return arn_dns(work->context, NULL, &options, work->folder);
}

static arn_status run_with_obstacles(scratch *work)
{
    return run_with(work, ARN_COUNT_OF(CASE), false);
}

static arn_status resume_without_them(scratch *work)
{
    return run_with(work, ARN_COUNT_OF(CASE) - 1, true);
}

static void every_allocation_may_fail(void **state)
{
    fail_each_allocation(*state, run_with_obstacles);
}

static void a_stop_leaves_a_checkpoint_that_outlasts_any_failure(void **state)
{
    scratch *work = *state;
    arn_context_stop(work->context);
    assert_int_equal(resume_without_them(work), ARN_STOPPED);
    assert_int_equal(access(scratch_path(work, "flow.checkpoint"), F_OK), 0);
    assert_int_not_equal(access(scratch_path(work, "final.h5"), F_OK), 0);
    fail_each_allocation(work, resume_without_them);
    assert_int_equal(access(scratch_path(work, "final.h5"), F_OK), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_allocation_may_fail),
        SCRATCH_TEST(a_stop_leaves_a_checkpoint_that_outlasts_any_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
