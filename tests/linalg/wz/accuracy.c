/* Backward errors of the five structured methods, over shapes, flavours, partitions and threads. */
#include "sample.h"

#include <math.h>
#include <string.h>

static int cases;

/* Threads take turns. PBWZA may honestly fail where there are no margins. */
static void check_case(arn_wz_method method, int order, int size, flavour kind, int partitions)
{
    const sample s = make_sample(method, order, size, kind);
    const arn_wz_arrays arrays = arrays_of(&s);
    arn_wz_options options = options_with(1 + cases++ % 3, partitions);
    options.max_iterations = kind >= NO_MARGIN ? 60 : 0;
    const double *wanted = random_numbers(order);
    const double *b = cases % 2 && kind != SCALED_ROWS ? wanted : product_with(&s, 1, wanted);
    double *x = ARN_NEW(&arena, double, order);

    const arn_status status = arn_wz_solve_once(context, &arrays, &options, 1, b, x, NULL);
    if (method == ARN_WZ_BLOCK && kind >= NO_MARGIN && status == ARN_NO_CONVERGENCE) {
        assert_contains(arn_context_message(context), "out of iterations");
    } else {
        assert_ok(context, status);
        assert_backward_stable(&s, 1, b, x);
        for (int i = 0; kind == SCALED_ROWS && i < order; i++)
            assert_near(x[i], wanted[i], 1e-12);

        arn_wz_result result;
        memset(x, 0xff, order * sizeof *x);
        assert_ok(context, arn_wz_solve(factor_sample(&s, options), 1, b, x, &result));
        assert_backward_stable(&s, 1, b, x);
        assert_true(result.backward_error >= 0.99 * backward_error(&s, b, x) - U / 100);
    }
    assert_string_equal(last_warning, "");
    arn_arena_release(&arena);
}

static void check_flavours(arn_wz_method method, int order, int size, int partitions)
{
    for (flavour kind = STRICT; kind < FLAVOURS; kind++)
        check_case(method, order, size, kind, partitions);
    cases++;
}

static void orders_up_to_nine_with_more_partitions_and_band_than_rows(void **state)
{
    (void)state;
    for (int n = 1; n <= 9; n++) {
        check_flavours(ARN_WZ_DENSE, n, 0, 0);
        for (int partitions = 0; partitions <= 12; partitions += 12) {
            check_flavours(ARN_WZ_TRIDIAGONAL, n, n, partitions);
            check_flavours(ARN_WZ_BANDED, n, (n + partitions) % 4, partitions);
            check_flavours(ARN_WZ_BANDED, n, n + partitions, partitions);
            check_flavours(ARN_WZ_TOEPLITZ, n * (1 + n % 3), 1 + n % 3, partitions);
            check_flavours(ARN_WZ_BLOCK, n * (1 + n % 3), 1 + n % 3, partitions);
        }
    }
}

static void dense(void **state)
{
    (void)state;
    check_flavours(ARN_WZ_DENSE, 16, 0, 0);
    check_flavours(ARN_WZ_DENSE, 101, 0, 0);
    check_case(ARN_WZ_DENSE, 331, 0, NEGATIVE, 0); /* several blocks and chunks */
}

static void tridiagonal(void **state)
{
    (void)state;
    check_flavours(ARN_WZ_TRIDIAGONAL, 71, 71, 0);
    check_flavours(ARN_WZ_TRIDIAGONAL, 1152, 1152, 0);
    check_flavours(ARN_WZ_TRIDIAGONAL, 1000, 1000, 143);
    check_flavours(ARN_WZ_TRIDIAGONAL, 1001, 1001, 50);
    check_flavours(ARN_WZ_TRIDIAGONAL, 20011, 20011, 0); /* reduced twice */
    check_flavours(ARN_WZ_TRIDIAGONAL, 3 * 1081, 1081, 0);
}

/* It is streamed past the cache by whole lines, wherever it starts. */
static void a_solution_of_a_million_rows(void **state)
{
    (void)state;
    const int order = 127 * 8263, sizes[] = {order, 127};
    for (int k = 0; k < ARN_COUNT_OF(sizes); k++) {
        const sample s = make_sample(ARN_WZ_TRIDIAGONAL, order, sizes[k], STRICT);
        const arn_wz_arrays arrays = arrays_of(&s);
        const arn_wz_options options = options_with(2, 0);
        const double *b = random_numbers(order);
        double *x = ARN_NEW(&arena, double, order + 2) + 1;
        assert_ok(context, arn_wz_solve_once(context, &arrays, &options, 1, b, x, NULL));
        assert_backward_stable(&s, 1, b, x);
        assert_true(x[-1] == 0 && x[order] == 0);
        arn_arena_release(&arena);
    }
}

static void batches(void **state)
{
    (void)state;
    const int shapes[][2] = {{1, 5}, {2, 3}, {3, 17}, {8, 8}, {13, 1}, {13, 41}, {4, 300}};
    for (int k = 0; k < ARN_COUNT_OF(shapes); k++) {
        const int n = shapes[k][0], systems = shapes[k][1];
        if (device == ARN_DEVICE_CPU)
            check_flavours(ARN_WZ_TRIDIAGONAL, n * systems, n, 0);
        else
            check_case(ARN_WZ_TRIDIAGONAL, n * systems, n, k % FLAVOURS, 0);
    }
}

static void banded(void **state)
{
    (void)state;
    const int shapes[][3] = {{300, 1, 7},  {211, 3, 5}, {64, 8, 2},  {403, 10, 0},
                             {500, 10, 4}, {77, 37, 3}, {700, 33, 3}};
    for (int k = 0; k < ARN_COUNT_OF(shapes); k++)
        check_flavours(ARN_WZ_BANDED, shapes[k][0], shapes[k][1], shapes[k][2]);
}

/* One solve settles x on the way, unless there are no margins. */
static void long_bands(void **state)
{
    (void)state;
    check_flavours(ARN_WZ_BANDED, 9001, 3, 2);
    check_flavours(ARN_WZ_BANDED, 12007, 10, 2);
    check_case(ARN_WZ_BANDED, 30011, 4, NEGATIVE, 3);
}

static void margins_that_end_half_way_along_a_partition(void **state)
{
    (void)state;
    const sample s = make_sample(ARN_WZ_BANDED, 16000, 5, STRICT);
    for (int i = 4000; i < 11000; i++)
        ROW_COLUMNS (&s, i, j)
            *entry_of(&s, i, j) = i == j ? 10 : -1;
    const arn_wz_arrays arrays = arrays_of(&s);
    const arn_wz_options options = options_with(2, 2);
    const double *b = random_numbers(3L * s.order);
    double *x = ARN_NEW(&arena, double, 3L * s.order);
    assert_ok(context, arn_wz_solve_once(context, &arrays, &options, 3, b, x, NULL));
    assert_backward_stable(&s, 3, b, x);
}

static void blocks(void **state)
{
    (void)state;
    const int shapes[][3] = {{200, 1, 0}, {31, 3, 4}, {150, 2, 7}, {40, 8, 2}, {13, 11, 0}};
    for (int k = 0; k < ARN_COUNT_OF(shapes); k++)
        for (arn_wz_method method = ARN_WZ_TOEPLITZ; method <= ARN_WZ_BLOCK; method++)
            check_flavours(method, shapes[k][0] * shapes[k][1], shapes[k][1], shapes[k][2]);
}

static sample small_sample(arn_wz_method method)
{
    const int sizes[] = {0, 180, 4, 3, 3, 4};
    return make_sample(method, method == ARN_WZ_DENSE ? 45 : 180, sizes[method], NEGATIVE);
}

static void many_columns_also_in_place(void **state)
{
    (void)state;
    for (arn_wz_method method = ARN_WZ_DENSE; method < ARN_WZ_INCOMPLETE; method++) {
        const sample s = small_sample(method);
        const arn_wz_arrays arrays = arrays_of(&s);
        const arn_wz_options options = options_with(2, 3);
        arn_wz *factors = factor_sample(&s, options);
        for (int columns = 3; columns < 80; columns += 72) {
            const size_t count = (size_t)s.order * columns;
            double *b = random_numbers(count), *x = ARN_NEW(&arena, double, count);
            memset(b + s.order, 0, s.order * sizeof *b);
            assert_ok(context, arn_wz_solve(factors, columns, b, x, NULL));
            assert_backward_stable(&s, columns, b, x);

            memcpy(x, b, count * sizeof *x);
            arn_wz_result *results = ARN_NEW(&arena, arn_wz_result, columns);
            assert_ok(context,
                      arn_wz_solve_once(context, &arrays, &options, columns, x, x, results));
            assert_backward_stable(&s, columns, b, x);
            assert_between(results[columns - 1].residual, 1e-20, 1e-14);
            assert_between(results[1].backward_error, 0, 0);
        }
    }
}

static void given_partitions_the_threads_and_ranks_change_no_digit(void **state)
{
    (void)state;
    for (arn_wz_method method = ARN_WZ_DENSE; method < ARN_WZ_INCOMPLETE; method++) {
        const sample s = small_sample(method);
        const double *b = random_numbers(s.order);
        double *first = ARN_NEW(&arena, double, s.order), *x = ARN_NEW(&arena, double, s.order);
        for (int threads = 1; threads <= 3; threads++) {
            arn_wz_options options = options_with(threads, method == ARN_WZ_TRIDIAGONAL ? 45 : 5);
            options.across_ranks = threads > 1;
            arn_wz *factors = factor_sample(&s, options);
            assert_ok(context, arn_wz_solve(factors, 1, b, threads == 1 ? first : x, NULL));
            assert_int_equal(info_of(factors).partitions, method ? options.partitions : 1);
            if (threads > 1)
                assert_memory_equal(x, first, s.order * sizeof *x);
        }
    }
}

static sample constant_chain(arn_wz_method method, int order, double diagonal)
{
    const sample s = make_sample(method, order, method == ARN_WZ_TRIDIAGONAL ? order : 1, STRICT);
    for (int i = 0; i < order; i++)
        ROW_COLUMNS (&s, i, j)
            *entry_of(&s, i, j) = i == j ? diagonal : -1;
    return s;
}

/* -x'' = 2 has the parabola for its exact solution. Its partitions never come apart, and its pivots
 * never converge. */
static void the_second_difference(void **state)
{
    (void)state;
    const int n = 3000;
    double *b = ARN_NEW(&arena, double, n), *x = ARN_NEW(&arena, double, n);
    for (int i = 0; i < n; i++)
        b[i] = 2;
    for (arn_wz_method method = ARN_WZ_TRIDIAGONAL; method <= ARN_WZ_TOEPLITZ; method++) {
        const sample s = constant_chain(method, n, 2);
        arn_wz *factors = factor_sample(&s, options_with(2, 4));
        assert_ok(context, arn_wz_solve(factors, 1, b, x, NULL));
        for (int i = 0; i < n; i++)
            assert_near(x[i] / ((i + 1.0) * (n - i)), 1, 1e-9);
        assert_int_equal(info_of(factors).dominance, ARN_WEAKLY_DOMINANT);
        assert_int_equal(info_of(factors).method,
                         method == ARN_WZ_TOEPLITZ ? ARN_WZ_BANDED : method);
    }
}

static void a_barely_dominant_toeplitz_matrix(void **state)
{
    (void)state;
    const sample s = constant_chain(ARN_WZ_TOEPLITZ, 8000, 2.00001);
    const double *b = product_with(&s, 1, random_numbers(s.order));
    double *x = ARN_NEW(&arena, double, s.order);
    arn_wz *factors = factor_sample(&s, options_with(2, 4));
    assert_int_equal(info_of(factors).method, ARN_WZ_TOEPLITZ);
    assert_ok(context, arn_wz_solve(factors, 1, b, x, NULL));
    assert_backward_stable(&s, 1, b, x);
}

/* Swapped rows leave a matrix dominant by blocks, with zeros on its diagonal. */
static void blocks_are_pivoted(void **state)
{
    (void)state;
    for (arn_wz_method method = ARN_WZ_TOEPLITZ; method <= ARN_WZ_BLOCK; method++) {
        const sample s = make_sample(method, 60, 2, STRICT);
        for (int i = 0; i < s.order; i++) {
            *entry_of(&s, i, i ^ 1) = 10;
            *entry_of(&s, i, i) = 0;
        }
        const double *b = random_numbers(s.order);
        double *x = ARN_NEW(&arena, double, s.order);
        assert_ok(context, arn_wz_solve(factor_sample(&s, options_with(2, 3)), 1, b, x, NULL));
        assert_backward_stable(&s, 1, b, x);
    }
}

const struct CMUnitTest DEVICE_TESTS[] = {
    cmocka_unit_test(batches), cmocka_unit_test(every_krylov_method_takes_incomplete_wz), {0}};

const struct CMUnitTest ACCURACY_TESTS[] = {
    cmocka_unit_test(orders_up_to_nine_with_more_partitions_and_band_than_rows),
    cmocka_unit_test(dense),
    cmocka_unit_test(tridiagonal),
    cmocka_unit_test(a_solution_of_a_million_rows),
    cmocka_unit_test(banded),
    cmocka_unit_test(long_bands),
    cmocka_unit_test(margins_that_end_half_way_along_a_partition),
    cmocka_unit_test(blocks),
    cmocka_unit_test(many_columns_also_in_place),
    cmocka_unit_test(given_partitions_the_threads_and_ranks_change_no_digit),
    cmocka_unit_test(the_second_difference),
    cmocka_unit_test(a_barely_dominant_toeplitz_matrix),
    cmocka_unit_test(blocks_are_pivoted),
    {0}};
