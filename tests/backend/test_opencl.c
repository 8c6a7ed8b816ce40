/* The OpenCL launcher's own failures, and its books. */
#include "backend/opencl/opencl.h"
#include "rig.h"

static void launch_source(rig *r, const char *source)
{
    static arn_kernel_module module = {.name = "trial"};
    static const arn_kernel KERNEL = {.name = "idle", .module = &module, .entry_names = {"idle_0"}};
    module.opencl_source = source;
    arn_backend_launch(&r->backend, &KERNEL, (arn_shape){0}, 1, NULL);
}

static void a_failed_build_gives_the_log(void **state)
{
    rig *r = *state;
    launch_source(r, "__kernel void idle_0(int width) { width = misspelt; }");
    assert_int_equal(arn_backend_status(&r->backend), ARN_UNAVAILABLE);
    assert_contains(arn_context_message(r->context), "trial kernels");
    assert_contains(arn_context_message(r->context), "misspelt");
}

static void groups_shrink_to_the_limit_but_no_further(void **state)
{
    const char *source = "__kernel void idle_0(int width) {}";
    rig *r = *state;
    arn_opencl *opencl = (arn_opencl *)r->backend.device;
    opencl->most_threads = ARN_GROUP - 1;
    launch_source(r, source);
    assert_ok(r->context, arn_backend_status(&r->backend));
    assert_int_equal(opencl->kernels->threads, ARN_GROUP / 2);

    arn_space space;
    opencl->most_threads = ARN_SLICE * ARN_PANEL - 1;
    assert_ok(r->context, arn_space_create(&r->arena, &r->backend, 1, 1, 1, 1, &space));
    arn_space_total(&space, 1, 0);
    assert_int_equal(arn_backend_status(&r->backend), ARN_UNAVAILABLE);
    assert_contains(arn_context_message(r->context), "groups of 63 threads");
}

static void memory_runs_out_and_comes_back(void **state)
{
    rig *r = *state;
    r->backend.device->memory = 1000;
    for (int round = 0; round < 2; round++) {
        assert_non_null(ARN_NEW_ON(&r->arena, &r->backend, char, 600));
        assert_null(ARN_NEW_ON(&r->arena, &r->backend, char, 600));
        arn_arena_release(&r->arena);
    }
}

/* LeakSanitizer is told to overlook what the driver allocates, so releases are counted here. */
static arn_opencl_api driver;
static int released;

#define COUNTING(function)                       \
    static int counting_##function(void *object) \
    {                                            \
        released++;                              \
        return driver.function(object);          \
    }
#define EACH_RELEASE(X)   \
    X(clReleaseMemObject) \
    X(clReleaseKernel) X(clReleaseProgram) X(clReleaseCommandQueue) X(clReleaseContext)
#define COUNT_CALLS(function) api->function = counting_##function;
EACH_RELEASE(COUNTING)

static void everything_is_built_once_and_released(void **state)
{
    (void)state;
    rig r = {.context = arn_context_create()};
    r.arena.context = r.context;
    reopen(&r);
    arn_opencl_api *api = &((arn_opencl *)r.backend.device)->api;
    driver = *api;
    EACH_RELEASE(COUNT_CALLS)

    for (int round = 0; round < 2; round++) {
        arn_space space;
        assert_ok(r.context, arn_space_create(&r.arena, &r.backend, 1, 1, 1, 1, &space));
        double *y = ARN_NEW_ON(&r.arena, &r.backend, double, space.length);
        arn_vector_zero(&space, y);
        arn_vector_dots(&space, 1, y, y);
        assert_ok(r.context, arn_backend_status(&r.backend));
        reopen(&r);
    }
    arn_backend_close(&r.backend);
    assert_int_equal(released, 2 * 3); /* the arrays */
    released = 0;
    arn_context_destroy(r.context);
    assert_int_equal(released, 2 + 1 + 1 + 1); /* the kernels, a program, a queue, a context */
}

int main(void)
{
    choose_kind("opencl");
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_failed_build_gives_the_log),
        RIG_TEST(groups_shrink_to_the_limit_but_no_further),
        RIG_TEST(memory_runs_out_and_comes_back),
        cmocka_unit_test(everything_is_built_once_and_released),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
