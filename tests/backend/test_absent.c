/* Usage: test_backend_absent OPENCL_CAUSE CUDA_CAUSE, where neither kind of device is to be had. */
#include "rig.h"

static char **causes;

static void a_solver_says_why_and_does_not_fall_back(void **state)
{
    scratch *work = *state;
    arn_matrix *chain = chain_matrix(work, 5);
    for (tested_kind = ARN_DEVICE_OPENCL; tested_kind <= ARN_DEVICE_CUDA; tested_kind++) {
        assert_int_equal(solve_chain(work->context, chain, (arn_solver_options){0}),
                         ARN_UNAVAILABLE);
        assert_contains(arn_context_message(work->context), arn_device_kind_name(tested_kind));
        assert_contains(arn_context_message(work->context), causes[tested_kind]);
    }
    tested_kind = ARN_DEVICE_CPU;
    assert_ok(work->context, solve_chain(work->context, chain, (arn_solver_options){0}));
    arn_matrix_destroy(chain);
}

int main(int argc, char **argv)
{
    assert_int_equal(argc, 3);
    causes = argv;
    const struct CMUnitTest tests[] = {SCRATCH_TEST(a_solver_says_why_and_does_not_fall_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
