/* Matrices that are singular, not dominant or not finite, bad arguments, and a lack of memory. */
#include "sample.h"

#include <math.h>
#include <string.h>

enum {
    ORDER = 90
};

#define EACH_WZ_METHOD(method) \
    for (arn_wz_method method = ARN_WZ_DENSE; arn_wz_method_name(method); (method)++)

static sample sample_for(arn_wz_method method, flavour kind)
{
    return make_sample(method, ORDER, method == ARN_WZ_TRIDIAGONAL ? ORDER : 3, kind);
}

/* Both ways in: from the arrays at once, and from a matrix in two calls. They must agree. */
static arn_status solve(const sample *s, const double *b, double *x)
{
    const arn_wz_options options = options_with(2, 3);
    arn_wz *factors;
    arn_status status = arn_wz_factor_matrix(context, matrix_of(s), s->method, &options, &factors);
    if (status == ARN_OK)
        status = arn_wz_solve(factors, 1, b, x, NULL);
    arn_wz_destroy(factors);
    if (s->method != ARN_WZ_INCOMPLETE) {
        const arn_wz_arrays arrays = arrays_of(s);
        assert_int_equal(arn_wz_solve_once(context, &arrays, &options, 1, b, x, NULL), status);
    }
    return status;
}

/* b is in the range, so a solver that does not look could find an x. */
static void assert_refused(const sample *s, arn_status status, const char *cause)
{
    const double *b = product_with(s, 1, random_numbers(s->order));
    assert_int_equal(solve(s, b, ARN_NEW(&arena, double, s->order)), status);
    assert_contains(arn_context_message(context), cause);
}

/* Rows from `first` on lose their margins and their ties to the rest. */
static void set_afloat(const sample *s, int first)
{
    for (int i = first; i < s->order; i++) {
        *entry_of(s, i, i) = 0;
        ROW_COLUMNS (s, i, j) {
            *entry_of(s, i, j) *= j >= first;
            *entry_of(s, i, i) -= j != i ? *entry_of(s, i, j) : 0;
        }
    }
}

static void singular_matrices_are_refused(void **state)
{
    (void)state;
    EACH_WZ_METHOD (method) {
        if (method == ARN_WZ_TOEPLITZ)
            continue;
        for (flavour kind = NO_MARGIN; kind <= CONTRAST; kind++) {
            const sample s = sample_for(method, kind);
            set_afloat(&s, 60);
            assert_refused(&s, ARN_BAD_INPUT, "singular: counting from 1, row 61 has no margin");
            set_afloat(&s, 0);
            assert_refused(&s, ARN_BAD_INPUT, "singular");
        }
        const sample s = sample_for(method, STRICT);
        ROW_COLUMNS (&s, 41, j)
            *entry_of(&s, 41, j) = 0;
        assert_refused(&s, ARN_BAD_INPUT, "row 42 is all zero");
    }
}

/* Two rows are in proportion, up to rounding. */
static void a_singular_matrix_that_is_not_dominant_is_an_error(void **state)
{
    (void)state;
    EACH_WZ_METHOD (method) {
        const sample s = sample_for(method, STRICT);
        for (int i = 0; i < ORDER; i += method == ARN_WZ_TOEPLITZ ? 3 : ORDER) {
            ROW_COLUMNS (&s, i, j)
                *entry_of(&s, i, j) *= j == i || j == i + 1;
            ROW_COLUMNS (&s, i + 1, j)
                *entry_of(&s, i + 1, j) = 0.3 * value_of(&s, i, j);
        }
        const double *b = product_with(&s, 1, random_numbers(ORDER));
        assert_int_not_equal(solve(&s, b, ARN_NEW(&arena, double, ORDER)), ARN_OK);
        assert_contains(arn_context_message(context), "singular");
    }
}

/* No row has a margin, but the signs keep this one regular. */
static void no_margin_at_all_need_not_be_singular(void **state)
{
    (void)state;
    const sample s = make_sample(ARN_WZ_TRIDIAGONAL, 2, 2, STRICT);
    *entry_of(&s, 0, 0) = *entry_of(&s, 0, 1) = *entry_of(&s, 1, 1) = 1;
    *entry_of(&s, 1, 0) = -1;
    double x[2] = {0};
    assert_ok(context, solve(&s, (double[]){3, 1}, x));
    assert_near(x[0], 1, 0);
    assert_near(x[1], 2, 0);
}

static void a_matrix_that_is_not_dominant_is_warned_of_and_refined(void **state)
{
    (void)state;
    EACH_WZ_METHOD (method) {
        const sample s = sample_for(method, STRICT);
        for (int i = 0; i < ORDER; i += method == ARN_WZ_TOEPLITZ ? 3 : ORDER - 1)
            *entry_of(&s, i, i) *= i == 0 || method == ARN_WZ_TOEPLITZ ? 1e-9 : 0.5;
        for (int i = 0; method == ARN_WZ_TOEPLITZ && i < ORDER; i += 3)
            *entry_of(&s, i, i + 1) = *entry_of(&s, i + 1, i) = 20;
        const double *b = random_numbers(ORDER);
        double *x = ARN_NEW(&arena, double, ORDER);
        assert_ok(context, solve(&s, b, x));
        assert_contains(last_warning, "not diagonally dominant");
        assert_contains(last_warning, method == ARN_WZ_TOEPLITZ ? "row 4," : "row 1,");
        if (method == ARN_WZ_INCOMPLETE)
            assert_between(backward_error(&s, b, x), 0, 1e-8);
        else
            assert_backward_stable(&s, 1, b, x);
    }
}

static void a_zero_pivot_is_an_error(void **state)
{
    (void)state;
    for (arn_wz_method method = ARN_WZ_DENSE; method <= ARN_WZ_BANDED; method += 2) {
        const sample s = sample_for(method, STRICT);
        *entry_of(&s, 0, 0) = 0;
        assert_refused(&s, ARN_NO_CONVERGENCE, "a zero pivot");
    }
}

static void numbers_beyond_a_double_are_errors(void **state)
{
    (void)state;
    const arn_wz_options options = options_with(2, 3);
    for (arn_wz_method method = ARN_WZ_DENSE; method < ARN_WZ_INCOMPLETE; method++) {
        const sample s = sample_for(method, STRICT);
        double *b = random_numbers(ORDER), *x = ARN_NEW(&arena, double, ORDER);
        b[77] = NAN;
        assert_int_equal(solve(&s, b, x), ARN_NO_CONVERGENCE);
        assert_contains(arn_context_message(context), "NaN or overflow");

        for (int i = 0; i < ORDER; i++) { /* x underflows */
            b[i] = 1e-200;
            ROW_COLUMNS (&s, i, j)
                *entry_of(&s, i, j) *= 1e200;
        }
        assert_int_equal(solve(&s, b, x), ARN_NO_CONVERGENCE);

        *entry_of(&s, 1, 2) = INFINITY;
        const arn_wz_arrays arrays = arrays_of(&s);
        assert_int_equal(arn_wz_solve_once(context, &arrays, &options, 1, b, x, NULL),
                         ARN_BAD_INPUT);
        assert_contains(arn_context_message(context), "entry (2, 3) is inf");
    }
}

static void bad_arguments_are_refused(void **state)
{
    (void)state;
    const double one = 1;
    const arn_wz_arrays good = {sizeof good, ARN_WZ_BLOCK, 1, 0, 0, 1, NULL, &one, &one, &one};
    arn_wz_arrays bad[] = {good, good, good, good, good, good};
    bad[0].size = 0;
    bad[1].method = ARN_WZ_INCOMPLETE;
    bad[2].method = ARN_WZ_DENSE;
    bad[3].order = 0;
    bad[4].block_size = 2;
    bad[5].method = ARN_WZ_INCOMPLETE + 1;
    arn_wz *factors;
    for (int k = 0; k < ARN_COUNT_OF(bad); k++) {
        assert_int_equal(arn_wz_factor(context, &bad[k], NULL, &factors), ARN_BAD_INPUT);
        assert_null(factors);
    }
    const arn_wz_options options[] = {{0},
                                      {sizeof *options, .threads = -1},
                                      {sizeof *options, .partitions = -1},
                                      {sizeof *options, .device = ARN_DEVICE_CUDA}};
    for (int k = 0; k < ARN_COUNT_OF(options); k++)
        assert_int_equal(arn_wz_factor(context, &good, &options[k], &factors), ARN_BAD_INPUT);
    double x = 0;
    assert_int_equal(arn_wz_factor(context, NULL, NULL, &factors), ARN_BAD_INPUT);
    assert_int_equal(arn_wz_solve_once(context, &good, NULL, 0, &one, &x, NULL), ARN_BAD_INPUT);
    assert_ok(context, arn_wz_solve_once(context, &good, NULL, 1, &one, &x, NULL));
    assert_near(x, 1, 0);
}

/* Across ranks only the last one fails, and none may hang. */
static void each_allocation_may_fail(void **state)
{
    (void)state;
    const bool fails = arn_context_rank(context) == arn_context_rank_count(context) - 1;
    const arn_wz_options options = options_with(2, 4);
    EACH_WZ_METHOD (method) {
        const sample s = sample_for(method, method == ARN_WZ_TRIDIAGONAL ? NO_MARGIN : STRICT);
        if (method != ARN_WZ_TOEPLITZ)
            *entry_of(&s, 0, 0) /= 4;
        const arn_matrix *matrix = matrix_of(&s);
        const double *b = random_numbers(ORDER);
        double *x = ARN_NEW(&arena, double, ORDER);
        arn_status status = ARN_NO_MEMORY;
        for (long allocation = 1; status == ARN_NO_MEMORY; allocation++) {
            arn_wz *factors;
            memcpy(x, b, ORDER * sizeof *x);
            context->failing_allocation = fails ? allocation : 0;
            status = arn_wz_factor_matrix(context, matrix, method, &options, &factors);
            if (status == ARN_OK)
                status = arn_wz_solve(factors, 1, x, x, NULL);
            context->failing_allocation = 0;
            arn_wz_destroy(factors);
        }
        assert_ok(context, status);
        assert_between(backward_error(&s, b, x), 0, 1e-8);
    }
}

const struct CMUnitTest FAULT_TESTS[] = {
    cmocka_unit_test(singular_matrices_are_refused),
    cmocka_unit_test(a_singular_matrix_that_is_not_dominant_is_an_error),
    cmocka_unit_test(no_margin_at_all_need_not_be_singular),
    cmocka_unit_test(a_matrix_that_is_not_dominant_is_warned_of_and_refined),
    cmocka_unit_test(a_zero_pivot_is_an_error),
    cmocka_unit_test(numbers_beyond_a_double_are_errors),
    cmocka_unit_test(bad_arguments_are_refused),
    cmocka_unit_test(each_allocation_may_fail),
    {0}};
