/* arn_wave() when memory runs out, or it is told to stop. */
#include "arenite/wave.h"
#include "support/no_memory.h"

#include <unistd.h>

static const char *const CASE[] = {
    "model={velocity: 2000, shape: [12, 10], spacing: 10}",
    "time={duration: 0.1, step: 0.001}",
    "absorbing=4",
    "sources={at: [52, 43], ricker: 20}",
    "receivers={from: [0, 20], to: [100, 20], count: 3}",
    "pictures=false",
    "snapshots.at=0.08",
};

static arn_status run_with(scratch *work, bool resumes)
{
    const arn_case_options options = {sizeof options,
                                      .threads = 1,
                                      .setting_count = ARN_COUNT_OF(CASE),
                                      .settings = CASE,
                                      .checkpoint_seconds = 1e-9,
                                      .resume = resumes};
    return arn_wave(work->context, NULL, &options, work->folder);
}

static arn_status run(scratch *work)
{
    return run_with(work, false);
}

static void every_allocation_may_fail(void **state)
{
    fail_each_allocation(*state, run);
}

static void a_stop_leaves_a_checkpoint_and_no_gather(void **state)
{
    scratch *work = *state;
    arn_context_stop(work->context);
    assert_int_equal(run(work), ARN_STOPPED);
    assert_int_equal(access(scratch_path(work, "shot_0001.checkpoint"), F_OK), 0);
    assert_int_not_equal(access(scratch_path(work, "shot_0001.sgy"), F_OK), 0);
    assert_ok(work->context, run_with(work, true));
    assert_int_not_equal(access(scratch_path(work, "shot_0001.checkpoint"), F_OK), 0);
    assert_int_equal(access(scratch_path(work, "shot_0001.sgy"), F_OK), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_allocation_may_fail),
        SCRATCH_TEST(a_stop_leaves_a_checkpoint_and_no_gather),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
