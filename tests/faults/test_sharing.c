/* Work that shares a process, or tries to share a folder. */
#include "faults/trial.h"
#include "io/claim.h"
#include "support/check.h"
#include "support/samples.h"

#include <pthread.h>

enum {
    ROUNDS = 5
};

static command *const COMMANDS[] = {run_sample, match_sample, differentiate_sample, shoot_sample,
                                    simulate_sample_flow};

typedef struct errand {
    command *run;
    const char *folder;
    arn_status status;
} errand;

static void *carry_out(void *argument)
{
    errand *own = argument;
    arn_context *context = arn_context_create();
    for (int round = 0; round < ROUNDS && own->status == ARN_OK; round++)
        own->status = own->run(context, own->folder, false);
    arn_context_destroy(context);
    return NULL;
}

static void two_threads_get_the_results_of_one(void **state)
{
    (void)state;
    for (int k = 0; k < ARN_COUNT_OF(COMMANDS); k++) {
        errand errands[] = {{COMMANDS[k], "alone", ARN_OK},
                            {COMMANDS[k], "first", ARN_OK},
                            {COMMANDS[k], "second", ARN_OK}};
        carry_out(&errands[0]);
        pthread_t other;
        assert_int_equal(pthread_create(&other, NULL, carry_out, &errands[1]), 0);
        carry_out(&errands[2]);
        assert_int_equal(pthread_join(other, NULL), 0);
        for (int n = 0; n < ARN_COUNT_OF(errands); n++) {
            assert_int_equal(errands[n].status, ARN_OK);
            assert_true(has_results_of(errands[n].folder, "alone"));
        }
        remove_tree("alone");
    }
}

static void a_folder_takes_one_writer(void **state)
{
    (void)state;
    arn_context *context = arn_context_create();
    arn_arena holder = {.context = context};
    copy_tree("run", "out");
    assert_ok(context, arn_claim_folder(&holder, "./out/"));
    for (int k = 0; k < ARN_COUNT_OF(COMMANDS); k++) {
        assert_int_equal(COMMANDS[k](context, "out", k % 2), ARN_IO_ERROR);
        assert_contains(arn_context_message(context), "out: the folder is in use");
    }
    assert_int_equal(arn_view_write_report(context, "out"), ARN_IO_ERROR);
    assert_true(has_results_of("out", "run"));
    arn_arena_release(&holder);
    assert_ok(context, run_sample(context, "out", false));
    arn_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(two_threads_get_the_results_of_one),
                                       cmocka_unit_test(a_folder_takes_one_writer)};
    return cmocka_run_group_tests(tests, enter_samples, NULL);
}
