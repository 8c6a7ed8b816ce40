#include "faults/trial.h"

#include "io/claim.h"
#include "support/check.h"
#include "support/samples.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RESUMING_STRIDE = 7 /* but every fault that comes after the results are whole is resumed */
};

/* ---- Commands ---- */

typedef enum deck_work {
    RUN,
    RUN_LONGER,
    MATCH,
    DIFFERENTIATE
} deck_work;

static arn_status work_on_deck(deck_work work, arn_context *context, const char *folder,
                               bool resume)
{
    const arn_run_options run = {sizeof run, .threads = 1,
                                 .max_step_days = work == RUN_LONGER ? 0.19 : 0, .resume = resume};
    const arn_match_options match = {sizeof match, &run, .max_iterations = 1,
                                     .observations_path = "observations.csv"};
    arn_model *model = NULL;
    ARN_TRY(arn_model_read(context, "SAMPLE.DATA", &model));
    const arn_status status = work <= RUN_LONGER ? arn_run(context, model, &run, folder)
                              : work == MATCH
                                  ? arn_match(context, model, NULL, &match, folder, NULL)
                                  : arn_sensitivities(context, model, NULL, &match, folder);
    arn_model_destroy(model);
    return status;
}

arn_status run_sample(arn_context *context, const char *folder, bool resume)
{
    ARN_TRY(work_on_deck(RUN, context, folder, resume));
    return arn_view_write_report(context, folder);
}

arn_status run_past_a_checkpoint(arn_context *context, const char *folder, bool resume)
{
    return work_on_deck(RUN_LONGER, context, folder, resume);
}

arn_status match_sample(arn_context *context, const char *folder, bool resume)
{
    return work_on_deck(MATCH, context, folder, resume);
}

arn_status differentiate_sample(arn_context *context, const char *folder, bool resume)
{
    return work_on_deck(DIFFERENTIATE, context, folder, resume);
}

arn_status shoot_sample(arn_context *context, const char *folder, bool resume)
{
    const arn_case_options options = {sizeof options, .threads = 1, .resume = resume};
    return arn_wave(context, "wave.yaml", &options, folder);
}

arn_status simulate_sample_flow(arn_context *context, const char *folder, bool resume)
{
    const arn_case_options options = {sizeof options, .threads = 1, .resume = resume};
    return arn_dns(context, "flow.yaml", &options, folder);
}

int enter_samples(void **state)
{
    (void)state;
    enter_copy_of_samples();
    return 0;
}

/* ---- Folders ---- */

static bool holds_timings(const char *name)
{
    static const char *const NAMES[] = {"run.json",    "report.html",      "misfit.csv",
                                        "members.csv", "match.checkpoint", "flow.checkpoint"};
    for (int k = 0; k < ARN_COUNT_OF(NAMES); k++)
        if (strcmp(name, NAMES[k]) == 0)
            return true;
    return false;
}

static bool are_same_files(const char *path, const char *expected)
{
    size_t size = 0, expected_size = 0;
    char *bytes = read_file(path, &size), *expected_bytes = read_file(expected, &expected_size);
    const bool is_same = bytes && size == expected_size && memcmp(bytes, expected_bytes, size) == 0;
    free(bytes);
    free(expected_bytes);
    if (!is_same)
        print_message("%s differs\n", path);
    return is_same;
}

bool has_results_of(const char *folder, const char *expected)
{
    DIR *listing = opendir(expected);
    if (!listing)
        return are_same_files(folder, expected);
    bool has_all = true;
    for (const struct dirent *entry; has_all && (entry = readdir(listing));) {
        char own[PATH_MAX], other[PATH_MAX];
        snprintf(own, sizeof own, "%s/%s", folder, entry->d_name);
        snprintf(other, sizeof other, "%s/%s", expected, entry->d_name);
        has_all =
            *entry->d_name == '.' || holds_timings(entry->d_name) || has_results_of(own, other);
    }
    closedir(listing);
    return has_all;
}

static bool claims_success(void)
{
    size_t size = 0;
    char *record = read_file("out/run.json", &size);
    const bool claims = record && strstr(record, "\"status\": \"ok\"");
    free(record);
    return claims;
}

static int count_entries(const char *folder, const char *part)
{
    int count = 0;
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        count += strstr(entry->d_name, part) != NULL;
    if (listing)
        closedir(listing);
    return count;
}

/* ---- Trials ---- */

static void check_aftermath(arn_context *context, arn_status status, long nth)
{
    const char *message = arn_context_message(context);
    if (status != ARN_OK && !strstr(message, "memory") && !strstr(message, "No space left"))
        fail_msg("fault %ld gives the status %d and the message '%s'", nth, status, message);
    if (status == ARN_OK && !claims_success())
        fail_msg("fault %ld is passed over, but run.json is not complete", nth);
    if (!has_results_of(claims_success() ? "out" : "out/" ARN_EARLIER_FOLDER, "whole"))
        fail_msg("fault %ld damages the results: %s", nth, message);
    if (count_entries("out", ".partial") + count_entries("out", ".lock") > 0)
        fail_msg("fault %ld leaves a hidden file: %s", nth, message);
}

static bool has_earlier_beside_success(void)
{
    return claims_success() && count_entries("out", ARN_EARLIER_FOLDER) > 0;
}

static void check_resuming(command *run, long nth)
{
    arn_context *context = arn_context_create();
    assert_ok(context, run(context, "out", true));
    if (!claims_success() || !has_results_of("out", "whole"))
        fail_msg("resuming after fault %ld gives other results", nth);
    assert_int_equal(count_entries("out", ARN_EARLIER_FOLDER), 0);
    arn_context_destroy(context);
}

void disturb_at_every_place(command *run, disturbance how)
{
    arn_context *context = arn_context_create();
    remove_tree("whole");
    assert_ok(context, run(context, "whole", false));
    const int descriptors = count_entries("/proc/self/fd", "");
    long failures = 0;
    for (long nth = 1;; nth += how.stride) {
        copy_tree("whole", "out");
        arn_clear_message(context);
        how.arm(context, nth);
        const arn_status status = run(context, "out", false);
        if (!how.disarm(context)) {
            assert_ok(context, status);
            break;
        }
        check_aftermath(context, status, nth);
        if (count_entries("/proc/self/fd", "") != descriptors)
            fail_msg("fault %ld leaves a file open: %s", nth, arn_context_message(context));
        if (status != ARN_OK && (failures++ % RESUMING_STRIDE == 0 || has_earlier_beside_success()))
            check_resuming(run, nth);
    }
    print_message("%ld faults were reported\n", failures);
    assert_true(failures >= 10);
    arn_context_destroy(context);
}
