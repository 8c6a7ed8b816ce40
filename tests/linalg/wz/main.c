/* Usage: [mpirun -np N] test_linalg_wz cpu|opencl|cuda
 *
 * The status is 77 if the device, or the instruction set in ARENITE_ISA, is absent. */
#include "sample.h"

#include "backend/backend.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    STATUS_ABSENT = 77,
    MOST_TESTS = 50
};

arn_context *context;
arn_arena arena;
arn_device_kind device;
char last_warning[512];

static void keep_warning(void *user, arn_log_level level, const char *message)
{
    (void)user;
    if (level == ARN_LOG_WARNING)
        snprintf(last_warning, sizeof last_warning, "%s", message);
}

static int tear_down(void **state)
{
    (void)state;
    last_warning[0] = '\0';
    context->failing_allocation = 0;
    arn_arena_release(&arena);
    return 0;
}

static bool is_absent(void)
{
    arn_backend backend;
    const bool is_there = arn_backend_open(context, 1, &backend) == ARN_OK &&
                          arn_backend_use_device(context, device, 0, &backend) == ARN_OK;
    arn_backend_close(&backend);
    return !is_there;
}

static int run_all(void)
{
    const struct CMUnitTest *const lists[] = {DEVICE_TESTS,     ACCURACY_TESTS, FAULT_TESTS,
                                              INCOMPLETE_TESTS, PROPERTY_TESTS, STRUCTURE_TESTS};
    struct CMUnitTest tests[MOST_TESTS];
    int count = 0;
    for (int list = 0; list < (device == ARN_DEVICE_CPU ? ARN_COUNT_OF(lists) : 1); list++)
        for (const struct CMUnitTest *test = lists[list]; test->name; test++) {
            assert_true(count < MOST_TESTS);
            tests[count] = *test;
            tests[count++].teardown_func = tear_down;
        }
    return _cmocka_run_group_tests("wz", tests, count, NULL, NULL) ? EXIT_FAILURE : EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    while (arn_device_kind_name(device) &&
           strcmp(arn_device_kind_name(device), argv[argc - 1]) != 0)
        device++;
    arena.context = context = arn_context_create();
    if (!arn_device_kind_name(device) || arn_context_join_ranks(context) != ARN_OK)
        return EXIT_FAILURE;
    arn_context_set_logger(context, keep_warning, NULL);
    const int status = is_absent() ? STATUS_ABSENT : run_all();
    arn_context_destroy(context);
    return status;
}
