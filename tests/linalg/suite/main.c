/* Usage: test_linalg_suite cpu|opencl|cuda [tiny]
 *
 * The status is 77 if the device, or the instruction set in ARENITE_ISA, is absent. */
#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    STATUS_USAGE = 2,
    STATUS_ABSENT = 77,
    MOST_TESTS = 100
};

typedef struct test_run {
    const suite_test *test;
    fixture fixture;
    bool has_passed;
} test_run;

static int set_up(void **state)
{
    fixture *f = &((test_run *)*state)->fixture;
    void *work = NULL;
    if (scratch_setup(&work) != 0)
        return -1;
    f->work = work;
    f->context = f->work->context;
    return 0;
}

static void perform(void **state)
{
    test_run *run = *state;
    run->test->run(&run->fixture);
    run->has_passed = true;
}

static int tear_down(void **state)
{
    test_run *run = *state;
    if (!run->has_passed)
        describe_trial(&run->fixture);
    close_solver(&run->fixture);
    void *work = run->fixture.work;
    return scratch_teardown(&work);
}

static bool is_absent(arn_device_kind device)
{
    arn_matrix_arrays arrays = ARN_MATRIX_ARRAYS_INIT;
    arrays.format = ARN_FORMAT_COO;
    arrays.order = arrays.count = 1;
    arrays.row = arrays.column = (const int[]){0};
    arrays.value = (const double[]){1};
    const arn_solver_options options = {
        .size = sizeof options, .precond = ARN_PRECOND_NONE, .device = device};

    arn_context *context = arn_context_create();
    arn_matrix *matrix = NULL;
    arn_solver *solver = NULL;
    arn_status status = arn_matrix_create(context, &arrays, &matrix);
    if (status == ARN_OK)
        status = arn_solver_create(context, matrix, &options, &solver);
    const char *message = arn_context_message(context);
    const bool absent = status == ARN_UNAVAILABLE || strstr(message, "ARENITE_ISA");
    if (absent)
        puts(message);
    arn_solver_destroy(solver);
    arn_matrix_destroy(matrix);
    arn_context_destroy(context);
    return absent;
}

static int run_suite(arn_device_kind device, reach widest)
{
    const suite_test *const lists[] = {
        PRODUCT_TESTS, PRECONDITIONER_TESTS, SOLVE_TESTS,    HISTORY_TESTS,
        OUTCOME_TESTS, COLUMN_TESTS,         ARGUMENT_TESTS, BOX_TESTS};
    static test_run runs[MOST_TESTS];
    struct CMUnitTest tests[MOST_TESTS];
    int count = 0;
    for (int list = 0; list < ARN_COUNT_OF(lists); list++)
        for (const suite_test *test = lists[list]; test->name; test++) {
            if (test->reach > widest)
                continue;
            assert_true(count < MOST_TESTS);
            runs[count] = (test_run){test, {.device = device}, false};
            tests[count] =
                (struct CMUnitTest){test->name, perform, set_up, tear_down, &runs[count]};
            count++;
        }
    const int failures =
        _cmocka_run_group_tests(arn_device_kind_name(device), tests, count, NULL, NULL);
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    const bool is_tiny = argc == 3 && strcmp(argv[2], "tiny") == 0;
    for (int device = 0; (argc == 2 || is_tiny) && arn_device_kind_name(device); device++) {
        if (strcmp(argv[1], arn_device_kind_name(device)) != 0)
            continue;
        const reach full = device == ARN_DEVICE_CPU ? HOST_ONLY : ANY_DEVICE;
        return is_absent(device) ? STATUS_ABSENT : run_suite(device, is_tiny ? TINY : full);
    }
    fprintf(stderr, "usage: %s cpu|opencl|cuda [tiny]\n", argv[0]);
    return STATUS_USAGE;
}
