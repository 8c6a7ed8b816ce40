/* What holds for every device: closed memory, running out of it, and use from several threads.
 * Usage: test_backend_device opencl|cuda */
#include "rig.h"

#include <errno.h>
#include <pthread.h>
#include <unistd.h>

static void the_host_cannot_read_an_array(void **state)
{
    rig *r = *state;
    const double *array = copy_to_device(r, whole_numbers(r, 8, 1), 8);
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], array, sizeof *array), -1);
    assert_int_equal(errno, EFAULT);
    close(ends[0]);
    close(ends[1]);
}

static void too_large_an_array_is_refused_without_harm(void **state)
{
    rig *r = *state;
    const size_t counts[] = {r->backend.device->memory / sizeof(double) + 1, SIZE_MAX / 2};
    for (int k = 0; k < ARN_COUNT_OF(counts); k++) {
        assert_null(ARN_NEW_ON(&r->arena, &r->backend, double, counts[k]));
        assert_int_equal(arn_arena_status(&r->arena), ARN_NO_MEMORY);
        assert_contains(arn_context_message(r->context), "out of memory");
        assert_contains(arn_context_message(r->context), r->backend.device->name);
        arn_arena_release(&r->arena);
    }
    assert_near(*copy_to_host(r, copy_to_device(r, &(double){7}, 1), 1), 7, 0);
}

static void an_absent_index_is_unavailable(void **state)
{
    rig *r = *state;
    const int indices[] = {-1, 99};
    for (int k = 0; k < ARN_COUNT_OF(indices); k++) {
        arn_device *device;
        assert_int_equal(arn_device_open(r->context, tested_kind, indices[k], &device),
                         ARN_UNAVAILABLE);
        assert_null(device);
        assert_contains(arn_context_message(r->context), "device number");
    }
}

static void every_allocation_may_fail(void **state)
{
    scratch *work = *state;
    arn_matrix *chain = chain_matrix(work, 11);
    const arn_solver_options options = {.method = ARN_METHOD_CG, .precond = ARN_PRECOND_JACOBI};
    long failures = 0;
    for (bool has_failed = true; has_failed; failures += has_failed) {
        work->context->failing_allocation = failures + 1;
        const arn_status status = solve_chain(work->context, chain, options);
        has_failed = work->context->failing_allocation == 0;
        assert_int_equal(status, has_failed ? ARN_NO_MEMORY : ARN_OK);
    }
    work->context->failing_allocation = 0;
    assert_true(failures > 20);
    arn_matrix_destroy(chain);
}

typedef struct errand {
    const arn_matrix *chain;
    arn_context *context;
    arn_status status;
} errand;

static void *run_errand(void *argument)
{
    errand *own = argument;
    own->status = solve_chain(own->context, own->chain, (arn_solver_options){0});
    return NULL;
}

/* In the second round, each device is taken up by a thread that did not open it. */
static void threads_work_side_by_side(void **state)
{
    arn_matrix *chain = chain_matrix(*state, 300);
    errand errands[] = {{chain, arn_context_create(), ARN_OK},
                        {chain, arn_context_create(), ARN_OK}};
    for (int round = 0; round < 2; round++) {
        pthread_t other;
        assert_int_equal(pthread_create(&other, NULL, run_errand, &errands[round]), 0);
        run_errand(&errands[!round]);
        assert_int_equal(pthread_join(other, NULL), 0);
        for (int k = 0; k < 2; k++)
            assert_ok(errands[k].context, errands[k].status);
    }
    for (int k = 0; k < 2; k++)
        arn_context_destroy(errands[k].context);
    arn_matrix_destroy(chain);
}

int main(int argc, char **argv)
{
    choose_kind(argv[argc - 1]);
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_host_cannot_read_an_array),
        RIG_TEST(too_large_an_array_is_refused_without_harm),
        RIG_TEST(an_absent_index_is_unavailable),
        SCRATCH_TEST(every_allocation_may_fail),
        SCRATCH_TEST(threads_work_side_by_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
