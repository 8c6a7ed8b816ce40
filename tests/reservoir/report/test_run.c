#include "arenite/run.h"
#include "deck/model.h"
#include "support/contents.h"
#include "support/full_disk.h"

#include <string.h>

static arn_model *read_model(scratch *work)
{
    arn_model *model;
    assert_ok(
        work->context,
        arn_model_read(work->context, PROJECT_DIR "/tests/reservoir/report/UNEVEN.DATA", &model));
    return model;
}

static int count_in(const char *text, const char *part)
{
    int count = 0;
    for (const char *at = text; (at = strstr(at, part)); at++)
        count++;
    return count;
}

static void keep_progress(void *user, double done, const char *text)
{
    double *latest = user;
    assert_between(done, *latest, 1);
    assert_contains(text, "of 40");
    *latest = done;
}

static void complete_run_says_so(void **state)
{
    scratch *work = *state;
    arn_model *model = read_model(work);
    double done = 0;
    arn_context_set_progress(work->context, keep_progress, &done);
    assert_ok(work->context, arn_run(work->context, model, NULL, scratch_path(work, "a/b")));
    assert_near(done, 1, 0);
    assert_contains(contents_of(work, "a/b/run.json"), "\"status\": \"ok\"");

    const char *account = contents_of(work, "a/b/UNEVEN.PRT");
    assert_contains(account, "not computed: FTPRSEA WBP9\n");
    assert_contains(account, "2021-04-11T06:00:00\n");
    assert_contains(account, "\nErrors 0\nBugs 0\n");
    assert_int_equal(count_in(contents_of(work, "a/b/UNEVEN.csv"), ",FOPR,"), 1);
    arn_model_destroy(model);
}

static void rows_follow_time_steps_unless_rptonly(void **state)
{
    scratch *work = *state;
    arn_model *model = read_model(work);
    arn_run_options options = ARN_RUN_OPTIONS_INIT;
    options.max_step_days = 2;
    assert_ok(work->context, arn_run(work->context, model, &options, work->folder));
    assert_true(count_in(contents_of(work, "UNEVEN.csv"), "\n") > 20);

    scratch_write(work, "UNEVEN.ESMRY", "a reader's copy of the older summary");
    scratch_write(work, "notes.txt", "mine");
    model->summary_at_reports_only = true;
    assert_ok(work->context, arn_run(work->context, model, &options, work->folder));
    assert_int_equal(count_in(contents_of(work, "UNEVEN.csv"), "\n"), 1 + 3);
    assert_int_equal(size_of(work, "UNEVEN.ESMRY"), -1);
    assert_string_equal(contents_of(work, "notes.txt"), "mine");
    arn_model_destroy(model);
}

static void refused_options_touch_nothing(void **state)
{
    scratch *work = *state;
    arn_model *model = read_model(work);
    arn_run_options options = ARN_RUN_OPTIONS_INIT;
    options.max_step_days = -1;
    assert_int_equal(arn_run(work->context, model, &options, scratch_path(work, "out")),
                     ARN_BAD_INPUT);
    options = ARN_RUN_OPTIONS_INIT;
    options.save_jacobians = -1;
    assert_int_equal(arn_run(work->context, model, &options, scratch_path(work, "out")),
                     ARN_BAD_INPUT);
    assert_int_equal(size_of(work, "out"), -1);
    arn_model_destroy(model);
}

static void full_disk_is_reported_and_recorded(void **state)
{
    scratch *work = *state;
    arn_model *model = read_model(work);
    model->summary_at_reports_only = true; /* so that the restart file is the largest */
    const rlim_t before = limit_file_size(20000);
    const arn_status status = arn_run(work->context, model, NULL, work->folder);
    limit_file_size(before);

    assert_int_equal(status, ARN_IO_ERROR);
    assert_contains(arn_context_message(work->context), "UNEVEN.UNRST: cannot write");
    assert_contains(contents_of(work, "run.json"), "\"status\": \"io_error\"");
    assert_contains(contents_of(work, "UNEVEN.PRT"), "\nErrors 1\n");
    arn_model_destroy(model);
}

static void any_allocation_may_fail(void **state)
{
    scratch *work = *state;
    arn_model *model = read_model(work);
    arn_run_options options = ARN_RUN_OPTIONS_INIT;
    options.threads = 1;
    options.save_jacobians = 1000;
    arn_status status = ARN_NO_MEMORY;
    for (long failing = 1; status != ARN_OK; failing++) {
        work->context->failing_allocation = failing;
        status = arn_run(work->context, model, &options, work->folder);
        assert_int_equal(status, work->context->failing_allocation ? ARN_OK : ARN_NO_MEMORY);
    }
    arn_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(complete_run_says_so),
        SCRATCH_TEST(rows_follow_time_steps_unless_rptonly),
        SCRATCH_TEST(refused_options_touch_nothing),
        SCRATCH_TEST(full_disk_is_reported_and_recorded),
        SCRATCH_TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
