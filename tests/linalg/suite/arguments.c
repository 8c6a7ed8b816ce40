/* Defaults, faulty options and arguments, and memory that runs out. */
#include "trial.h"

#include <math.h>
#include <string.h>

static sample *small_sample(fixture *f)
{
    return box_sample(f, (lattice){{5, 4, 4}, .storage = 1}, 2, 0.5);
}

static void defaults_are_as_documented(fixture *f)
{
    const sample *s = small_sample(f);
    open_solver(f, s, OPTIONS(.method = ARN_METHOD_CG));
    assert_int_equal(f->options.precond, ARN_PRECOND_AMG);
    open_solver(f, s, OPTIONS(.method = ARN_METHOD_QMR));
    assert_int_equal(f->options.precision, ARN_PRECISION_DOUBLE);

    arn_solver_destroy(f->solver);
    assert_ok(f->context, arn_solver_create(f->context, f->matrix, NULL, &f->solver));
    const arn_solver_options options = options_in_force(f);
    assert_int_equal(options.method, ARN_METHOD_BICGSTAB);
    assert_int_equal(options.precond, ARN_PRECOND_ILU);
    assert_int_equal(options.precision, ARN_PRECISION_SINGLE);
    assert_int_equal(options.device, ARN_DEVICE_CPU);
    assert_near(options.tolerance, 1e-8, 0);
    assert_int_equal(options.max_iterations, 10000);
    assert_int_equal(options.restart, 30);
    assert_true(options.threads >= 1);
}

static void faulty_options_are_refused(fixture *f)
{
    const struct {
        arn_solver_options options;
        const char *cause;
    } faults[] = {
        {OPTIONS(.method = ARN_METHOD_RICHARDSON + 1), "unknown"},
        {OPTIONS(.precond = ARN_PRECOND_IWZ + 1), "unknown"},
        {OPTIONS(.format = ARN_FORMAT_SLICED + 1), "unknown"},
        {OPTIONS(.precision = ARN_PRECISION_DOUBLE + 1), "unknown"},
        {OPTIONS(.tolerance = -1e-8), "tolerance"},
        {OPTIONS(.tolerance = 1), "tolerance"},
        {OPTIONS(.tolerance = NAN), "tolerance"},
        {OPTIONS(.max_iterations = -1), "iteration limit"},
        {OPTIONS(.restart = -1), "restart"},
        {OPTIONS(.restart = 1000000), "restart"},
        {OPTIONS(.threads = -1), "threads"},
        {OPTIONS(.threads = 1000000), "threads"},
        {OPTIONS(.device_index = -1), "device index"},
        {OPTIONS(.method = ARN_METHOD_CG, .precond = ARN_PRECOND_CPR), "symmetric"},
        {{.method = ARN_METHOD_QMR}, "ARN_SOLVER_OPTIONS_INIT"},
    };
    const sample *s = small_sample(f);
    for (int k = 0; k < ARN_COUNT_OF(faults); k++) {
        assert_int_equal(try_solver(f, s, faults[k].options), ARN_BAD_INPUT);
        assert_contains(arn_context_message(f->context), faults[k].cause);
        assert_null(f->solver);
    }
}

static void absent_device_is_an_error(fixture *f)
{
    assert_int_equal(try_solver(f, small_sample(f), OPTIONS(.device_index = 99)), ARN_UNAVAILABLE);
    assert_contains(arn_context_message(f->context), "99");
    assert_null(f->solver);
}

static void faulty_arguments_are_refused(fixture *f)
{
    const sample *s = small_sample(f);
    open_solver(f, s, ARN_SOLVER_OPTIONS_INIT);
    arn_solver *solver = f->solver, *other = solver;
    const double *b = random_columns(s, 1, 1);
    double *x = zeros(s, 1);
    const arn_status statuses[] = {
        arn_solver_create(f->context, NULL, NULL, &other),
        arn_solver_create(f->context, f->matrix, NULL, NULL),
        arn_solver_solve(solver, 4, 1, b, x, NULL),
        arn_solver_solve(solver, 0, 0, b, x, NULL),
        arn_solver_solve(solver, 0, -1, b, x, NULL),
        arn_solver_solve(solver, 0, 1, NULL, x, NULL),
        arn_solver_solve(solver, 0, 1, b, NULL, NULL),
        arn_solver_solve_tiles(solver, 0, 1, NULL, NULL, NULL),
        arn_solver_multiply(solver, ARN_FROM_GUESS, 1, b, x),
        arn_solver_multiply(solver, 0, 1, b, NULL),
        arn_solver_precondition(solver, 0, 0, b, x),
    };
    for (int k = 0; k < ARN_COUNT_OF(statuses); k++)
        assert_int_equal(statuses[k], ARN_BAD_INPUT);
    assert_null(other);

    assert_ok(f->context, arn_solver_solve(solver, 0, 1, b, x, NULL));
    assert_between(distance(s, product(s, 0, x), b), 0, 1e-8);
}

static void count_warning(void *user, arn_log_level level, const char *text)
{
    *(int *)user += level == ARN_LOG_WARNING && strstr(text, "symmetric");
}

static void cg_warns_of_an_unsymmetric_matrix(fixture *f)
{
    int *warnings = ARN_NEW(&f->work->arena, int, 1);
    arn_context_set_logger(f->context, count_warning, warnings);
    const arn_solver_options options = OPTIONS(.method = ARN_METHOD_CG);
    open_solver(f, box_sample(f, (lattice){{5, 4, 4}, .storage = 1}, 2, 0), options);
    assert_int_equal(*warnings, 0);
    open_solver(f, small_sample(f), options);
    assert_int_equal(*warnings, 1);
}

static void later_block_size_leaves_the_solver_alone(fixture *f)
{
    const sample *s = small_sample(f);
    open_solver(f, s, ARN_SOLVER_OPTIONS_INIT);
    assert_ok(f->context, arn_matrix_set_block_size(f->context, f->matrix, 4));
    solve(f, ARN_TRANSPOSED, 1, random_columns(s, 1, 1));
}

/* Unlike support/no_memory.h, this goes on to use a solver whose call has failed. */
static void fail_each_allocation_in_turn(fixture *f, const sample *s, arn_solver_options options)
{
    arn_context *context = f->context;
    const double *b = random_columns(s, 3, 1);
    double *x = zeros(s, 3);
    for (long failing = 1;; failing++) {
        arn_clear_message(context);
        context->failing_allocation = failing;
        arn_status status = try_solver(f, s, options);
        if (status == ARN_OK)
            status = arn_solver_solve(f->solver, ARN_TRANSPOSED, 3, b, x, NULL);
        if (context->failing_allocation > 0) {
            context->failing_allocation = 0;
            assert_ok(context, status);
            assert_true(failing > 1);
            return;
        }
        assert_int_equal(status, ARN_NO_MEMORY);
        assert_contains(arn_context_message(context), "memory");
        if (f->solver)
            solve(f, ARN_TRANSPOSED, 1, b);
    }
}

static void every_allocation_may_fail(fixture *f)
{
    const sample *s = small_sample(f);
    EACH_FORMAT (format) {
        const arn_precond precond = format % ARN_PRECOND_CPR + 1;
        const arn_method method = ARN_METHOD_BICG + format % 5;
        fail_each_allocation_in_turn(
            f, s, OPTIONS(.method = method, .precond = precond, .format = format));
    }

    sample *beyond_floats = box_sample(f, (lattice){{5, 4, 4}, .storage = 1}, 1, 0.5);
    add_triple(beyond_floats, 0, 0, 1e100);
    fail_each_allocation_in_turn(f, beyond_floats, ARN_SOLVER_OPTIONS_INIT);
    assert_int_equal(options_in_force(f).precision, ARN_PRECISION_DOUBLE);
}

const suite_test ARGUMENT_TESTS[] = {
    SUITE_TEST(defaults_are_as_documented, HOST_ONLY),
    SUITE_TEST(faulty_options_are_refused, ANY_DEVICE),
    SUITE_TEST(absent_device_is_an_error, ANY_DEVICE),
    SUITE_TEST(faulty_arguments_are_refused, ANY_DEVICE),
    SUITE_TEST(cg_warns_of_an_unsymmetric_matrix, HOST_ONLY),
    SUITE_TEST(later_block_size_leaves_the_solver_alone, HOST_ONLY),
    SUITE_TEST(every_allocation_may_fail, HOST_ONLY),
    {0},
};
