/* The CUDA launcher, with the mock driver set to be another machine or to fail. */
#include "backend/cuda/api.h"
#include "mock_cuda/controls.h"
#include "rig.h"

#include <string.h>

static struct {
    mock_controls *(*controls)(void);
    int (*context_depth)(void);
} mock;
static mock_controls *machine, usual;

static int set_up(void **state)
{
    *machine = usual;
    return scratch_setup(state);
}

#define MOCK_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, scratch_teardown)

static void assert_unavailable(arn_context *context, const char *cause)
{
    arn_device *device;
    assert_int_equal(arn_device_open(context, ARN_DEVICE_CUDA, 0, &device), ARN_UNAVAILABLE);
    assert_contains(arn_context_message(context), cause);
    *machine = usual;
}

static void an_unsuitable_machine_is_unavailable(void **state)
{
    scratch *work = *state;
    machine->devices = 0;
    assert_unavailable(work->context, "there is no cuda device: the driver finds no GPU");
    machine->version = 10020;
    assert_unavailable(work->context, "the driver is for CUDA 10.2");
    machine->capability = 75;
    assert_unavailable(work->context, "compute capability 7.5");
}

/* With a context of its own, so that the device is closed afterwards. */
static arn_status solve_afresh(scratch *work, const arn_matrix *chain, arn_solver_options options)
{
    arn_context *context = arn_context_create();
    const arn_status status = solve_chain(context, chain, options);
    arn_set_message(work->context, "%s", arn_context_message(context));
    arn_context_destroy(context);
    assert_int_equal(machine->context_users + machine->modules + machine->arrays, 0);
    assert_int_equal(mock.context_depth(), 0);
    return status;
}

static void the_images_suit_each_generation(void **state)
{
    scratch *work = *state;
    arn_matrix *chain = chain_matrix(work, 11);
    const int capabilities[] = {80, 86, 89, 90, 100, 120};
    for (int k = 0; k < ARN_COUNT_OF(capabilities); k++) {
        machine->capability = capabilities[k];
        assert_ok(work->context, solve_afresh(work, chain, (arn_solver_options){0}));
    }
    arn_matrix_destroy(chain);
}

static void keep_line(void *context, arn_log_level level, const char *text)
{
    (void)level;
    arn_add_message(context, "%s", text);
}

static void a_second_device_is_listed_and_used(void **state)
{
    scratch *work = *state;
    machine->devices = 2;
    arn_context *listener = arn_context_create();
    arn_context_set_logger(listener, keep_line, work->context);
    arn_describe_devices(listener);
    arn_context_destroy(listener);
    assert_contains(arn_context_message(work->context),
                    "cuda 0: Mock GPU 0, 8.0 GB\ncuda 1: Mock GPU 1, 8.0 GB");

    for (int index = 0; index < 2; index++) {
        arn_device *device;
        assert_ok(work->context, arn_device_open(work->context, ARN_DEVICE_CUDA, index, &device));
        assert_string_equal(device->name, index ? "Mock GPU 1" : "Mock GPU 0");
        arn_device_close(device);
        assert_int_equal(machine->context_users, 1);
    }
}

static void modules_are_loaded_once_and_when_needed(void **state)
{
    rig *r = *state;
    for (int round = 0; round < 2; round++) {
        arn_space space;
        assert_ok(r->context, arn_space_create(&r->arena, &r->backend, 1, 1, 1, 1, &space));
        assert_int_equal(machine->modules, round);
        arn_space_total(&space, 1, 0);
        assert_int_equal(machine->modules, 1);
        reopen(r);
        assert_int_equal(machine->arrays, 0);
    }
}

static void a_full_device_is_out_of_memory(void **state)
{
    scratch *work = *state;
    arn_matrix *chain = chain_matrix(work, 1000);
    machine->memory = 100000;
    assert_int_equal(solve_afresh(work, chain, (arn_solver_options){0}), ARN_NO_MEMORY);
    assert_contains(arn_context_message(work->context), "out of memory on Mock GPU 0");
    arn_matrix_destroy(chain);
}

static bool is_clearing_up(const char *function)
{
    const char *const names[] = {
        "cuCtxPushCurrent_v2", "cuCtxPopCurrent_v2", "cuStreamSynchronize",         "cuMemFree_v2",
        "cuModuleUnload",      "cuStreamDestroy_v2", "cuDevicePrimaryCtxRelease_v2"};
    for (int k = 0; k < ARN_COUNT_OF(names); k++)
        if (strcmp(function, names[k]) == 0)
            return true;
    return false;
}

static void fail_each_call(scratch *work, arn_precond precond, int failure, arn_status expected,
                           const char *cause)
{
    arn_matrix *chain = chain_matrix(work, 3);
    long call = 1;
    for (;; call++) {
        machine->failing_call = call;
        machine->failure = failure;
        const arn_status status =
            solve_afresh(work, chain, (arn_solver_options){.precond = precond});
        if (machine->failing_call > 0) {
            assert_ok(work->context, status);
            break;
        }
        if (status == ARN_OK && is_clearing_up(machine->failed_function))
            continue;
        if (status != expected)
            fail_msg("call %ld, to %s, gave status %d: %s", call, machine->failed_function, status,
                     arn_context_message(work->context));
        assert_contains(arn_context_message(work->context), cause);
    }
    machine->failing_call = 0;
    assert_true(call > 200);
    arn_matrix_destroy(chain);
}

static void every_call_may_fail(void **state)
{
    fail_each_call(*state, ARN_PRECOND_CPR, 999, ARN_UNAVAILABLE, "error 999");
    fail_each_call(*state, ARN_PRECOND_JACOBI, CUDA_NO_MEMORY, ARN_NO_MEMORY, "out of memory");
}

int main(void)
{
    const arn_symbol symbols[] = {{"mock_cuda_controls", 0},
                                  {"mock_cuda_context_depth", sizeof mock.controls}};
    arn_context *context = arn_context_create();
    void *library;
    assert_ok(context, arn_library_open(context, "libcuda.so.1", symbols, ARN_COUNT_OF(symbols),
                                        &mock, &library));
    arn_context_destroy(context);
    machine = mock.controls();
    usual = *machine;
    choose_kind("cuda");

    const struct CMUnitTest tests[] = {
        RIG_TEST(modules_are_loaded_once_and_when_needed),
        MOCK_TEST(an_unsuitable_machine_is_unavailable),
        MOCK_TEST(the_images_suit_each_generation),
        MOCK_TEST(a_second_device_is_listed_and_used),
        MOCK_TEST(a_full_device_is_out_of_memory),
        MOCK_TEST(every_call_may_fail),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arn_library_close(library);
    return failures;
}
