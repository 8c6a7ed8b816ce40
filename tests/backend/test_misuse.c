/* Bad addresses, which a real CUDA device would not recover from.
 * Usage: test_backend_misuse opencl|cuda */
#include "rig.h"

static void assert_failed(rig *r)
{
    assert_int_not_equal(arn_backend_status(&r->backend), ARN_OK);
    assert_true(arn_context_message(r->context)[0]);
    arn_clear_message(r->context);
    reopen(r);
}

static void copies_beyond_an_array_fail(void **state)
{
    rig *r = *state;
    double host[9] = {0};
    arn_backend_upload(&r->backend, copy_to_device(r, host, 8), host, sizeof host);
    assert_failed(r);
    arn_backend_download(&r->backend, host, copy_to_device(r, host, 8) + 8, sizeof *host);
    assert_failed(r);
    arn_backend_clear(&r->backend, copy_to_device(r, host, 8) + 1, 8 * sizeof *host);
    assert_failed(r);
    arn_backend_clear(&r->backend, host, sizeof host);
    assert_failed(r);
}

static void a_kernel_fails_on_a_host_array_and_the_failure_sticks(void **state)
{
    rig *r = *state;
    arn_space space;
    assert_ok(r->context, arn_space_create(&r->arena, &r->backend, 1, 1, 1, 1, &space));
    double host[ARN_SLICE] = {0}, sum = 0;
    double *y = copy_to_device(r, host, ARN_SLICE);
    arn_vector_copy(&space, host, y);
    arn_space_fetch(&space, 1, 0, &sum);

    const long launches = r->backend.device->launches;
    arn_vector_zero(&space, y);
    assert_int_equal(r->backend.device->launches, launches);
    assert_failed(r);
}

int main(int argc, char **argv)
{
    choose_kind(argv[argc - 1]);
    const struct CMUnitTest tests[] = {
        RIG_TEST(copies_beyond_an_array_fail),
        RIG_TEST(a_kernel_fails_on_a_host_array_and_the_failure_sticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
