/* Failures are reported as what they are, and leave the solver fit for use. */
#include "trial.h"

#include <math.h>

static const lattice SMALL_BOX = {{5, 4, 4}, .storage = 0.3};

static arn_solve_result expect_failure(fixture *f, const double *b, arn_outcome expected)
{
    const arn_solve_result result = *attempt(f, 0, 1, b, NULL).results;
    assert_string_equal(arn_outcome_name(result.outcome), arn_outcome_name(expected));
    assert_contains(arn_context_message(f->context), arn_outcome_name(expected));
    return result;
}

static sample *cyclic_shift(fixture *f, int order)
{
    sample *s = empty_sample(f, "a cyclic shift", order, 1);
    for (int i = 0; i < order; i++)
        add_triple(s, (i + 1) % order, i, 1);
    return s;
}

/* A e_0 is orthogonal to e_0, whereas a constant vector solves itself. */
static void check_failure_on_shift(fixture *f, int order, arn_method method, arn_outcome expected)
{
    const sample *s = cyclic_shift(f, order);
    open_solver(f, s, OPTIONS(.method = method, .precond = ARN_PRECOND_NONE, .restart = 4));
    double *b = zeros(s, 1);
    b[0] = 1;
    const arn_solve_result result = expect_failure(f, b, expected);
    assert_near(result.residual, 1, 1e-14);
    assert_between(result.iterations, 0, 20);

    for (int i = 0; i < order; i++)
        b[i] = 1;
    solve(f, 0, 1, b);
}

static void breakdown_is_reported(fixture *f)
{
    for (arn_method method = ARN_METHOD_CG; method <= ARN_METHOD_QMR; method++)
        check_failure_on_shift(f, 2, method, ARN_BREAKDOWN);
}

static void restarted_gmres_stagnates_on_a_cyclic_shift(fixture *f)
{
    check_failure_on_shift(f, 9, ARN_METHOD_GMRES, ARN_STAGNATION);
    check_failure_on_shift(f, 9, ARN_METHOD_FGMRES, ARN_STAGNATION);
}

static void tolerance_below_rounding_stagnates(fixture *f)
{
    const double tolerances[] = {1e-18, 1e-30, 1e-300};
    int number = 0;
    EACH_METHOD (method)
        for (int k = 0; k < ARN_COUNT_OF(tolerances); k++) {
            if (skips_case(f, number++, 2))
                continue;
            const sample *s = sample_for(f, method, SMALL_BOX, 2);
            open_solver(f, s, OPTIONS(.method = method, .tolerance = tolerances[k]));
            const arn_solve_result result =
                expect_failure(f, random_columns(s, 1, 1), ARN_STAGNATION);
            assert_between(result.residual, 0, 1e-14);
        }
}

static void odd_right_hand_sides_leave_no_trace(fixture *f)
{
    int number = 0;
    EACH_METHOD (method)
        EACH_PRECOND (precond) {
            if (!can_pair(method, precond) || skips_case(f, number++, 5))
                continue;
            const sample *s = sample_for(f, method, SMALL_BOX, 2);
            open_solver(f, s, OPTIONS(.method = method, .precond = precond));
            const double *b = random_columns(s, 1, 1), *before = solve(f, 0, 1, b).x;

            double *faulty = scaled_copy(s, 1, b);
            faulty[5] = NAN;
            assert_int_equal(expect_failure(f, faulty, ARN_NOT_FINITE).iterations, 0);
            assert_true(isnan(preconditioned(f, 0, 1, faulty)[5]));
            faulty[5] = INFINITY;
            expect_failure(f, faulty, ARN_NOT_FINITE);

            const solution of_zero = attempt(f, 0, 1, zeros(s, 1), b);
            assert_int_equal(of_zero.results->outcome, ARN_CONVERGED);
            assert_int_equal(of_zero.results->iterations, 0);
            assert_near(norm(s, of_zero.x), 0, 0);

            assert_memory_equal(solve(f, 0, 1, b).x, before, sizeof(double) * s->order);
        }
}

static void solution_beyond_the_range_of_doubles_is_no_success(fixture *f)
{
    const double scales[] = {1e-200, 1e200};
    for (int k = 0; k < ARN_COUNT_OF(scales); k++) {
        sample *s = box_sample(f, SMALL_BOX, 1, 0.5);
        scale_sample(s, scales[k]);
        open_solver(f, s, ARN_SOLVER_OPTIONS_INIT);
        const double *b = random_columns(s, 1, 1);
        expect_failure(f, scaled_copy(s, 1 / scales[k], b), ARN_NOT_FINITE);
        solve(f, 0, 1, b);
    }
}

static void iteration_limit_is_kept(fixture *f)
{
    EACH_METHOD (method) {
        const sample *s = sample_for(f, method, SMALL_BOX, 2);
        open_solver(f, s, OPTIONS(.method = method, .max_iterations = 3, .restart = 2));
        const double *b = random_columns(s, 1, 1);
        assert_int_equal(expect_failure(f, b, ARN_OUT_OF_ITERATIONS).iterations, 3);

        solution found = {NULL, NULL};
        for (int round = 0; round < 100; round++) {
            found = attempt(f, 0, 1, b, found.x);
            if (found.results->outcome == ARN_CONVERGED)
                break;
        }
        assert_int_equal(found.results->outcome, ARN_CONVERGED);
    }
}

/* In a closed box without storage, what flows in must flow out. */
static void singular_system_is_solved_only_if_consistent(fixture *f)
{
    const sample *s = box_sample(f, (lattice){{5, 4, 4}, .storage = 0}, 1, 0);
    double *inconsistent = random_columns(s, 1, 1);
    const double *consistent = product(s, 0, inconsistent);
    for (int i = 0; i < s->order; i++)
        inconsistent[i] += 1;

    int number = 0;
    EACH_METHOD (method)
        EACH_PRECOND (precond) {
            if (!can_pair(method, precond) || skips_case(f, number++, 5))
                continue;
            open_solver(f, s, OPTIONS(.method = method, .precond = precond, .max_iterations = 200));
            const arn_solve_result result = *attempt(f, 0, 1, inconsistent, NULL).results;
            assert_int_not_equal(result.outcome, ARN_CONVERGED);
            solve(f, 0, 1, consistent);
        }
}

static void matrix_of_zeros_is_no_success(fixture *f)
{
    const sample *s = empty_sample(f, "a matrix without entries", 70, 2);
    EACH_PRECOND (precond) {
        open_solver(f, s, OPTIONS(.precond = precond));
        assert_near(expect_failure(f, random_columns(s, 1, 1), ARN_BREAKDOWN).residual, 1, 1e-14);
    }
}

/* Floats cannot hold rows that are 10^100 times as large as others. */
static void precision_rises_when_single_fails(fixture *f)
{
    sample *s = box_sample(f, SMALL_BOX, 1, 0.5);
    add_triple(s, 0, 0, 1e100);
    const double *b = random_columns(s, 3, 1);
    int number = 0;
    for (arn_precond precond = ARN_PRECOND_ILU; precond <= ARN_PRECOND_CPR; precond++) {
        open_solver(f, s, OPTIONS(.precond = precond, .precision = ARN_PRECISION_SINGLE));
        assert_int_not_equal(attempt(f, 0, 1, b, NULL).results->outcome, ARN_CONVERGED);
        assert_int_equal(options_in_force(f).precision, ARN_PRECISION_SINGLE);

        EACH_SIDE (flags) {
            if (skips_case(f, number++, 3))
                continue;
            open_solver(f, s, OPTIONS(.precond = precond));
            assert_int_equal(f->options.precision, ARN_PRECISION_SINGLE);
            solve(f, flags, 3, b);
            assert_int_equal(options_in_force(f).precision, ARN_PRECISION_DOUBLE);
            solve(f, flags ^ ARN_TRANSPOSED, 1, b);
        }
    }
}

const suite_test OUTCOME_TESTS[] = {
    SUITE_TEST(breakdown_is_reported, ANY_DEVICE),
    SUITE_TEST(restarted_gmres_stagnates_on_a_cyclic_shift, ANY_DEVICE),
    SUITE_TEST(tolerance_below_rounding_stagnates, ANY_DEVICE),
    SUITE_TEST(odd_right_hand_sides_leave_no_trace, ANY_DEVICE),
    SUITE_TEST(solution_beyond_the_range_of_doubles_is_no_success, ANY_DEVICE),
    SUITE_TEST(iteration_limit_is_kept, ANY_DEVICE),
    SUITE_TEST(singular_system_is_solved_only_if_consistent, ANY_DEVICE),
    SUITE_TEST(matrix_of_zeros_is_no_success, ANY_DEVICE),
    SUITE_TEST(precision_rises_when_single_fails, ANY_DEVICE),
    {0},
};
