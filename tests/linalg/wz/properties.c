/* What the theory says of the factors, the reduced systems and the splittings. */
#include "sample.h"

#include "linalg/wz/banded.h"
#include "linalg/wz/lines.h"
#include "linalg/wz/toeplitz.h"

#include <math.h>
#include <stdlib.h>

static int ring_of(int i, int n)
{
    return i < n - 1 - i ? i : n - 1 - i;
}

static void check_dense_factors(int n, flavour kind)
{
    const sample s = make_sample(ARN_WZ_DENSE, n, 0, kind);
    double *w = random_numbers((size_t)n * n), *z = random_numbers((size_t)n * n);
    assert_ok(context, arn_wz_dense_factors(factor_sample(&s, options_with(1 + n % 3, 0)), w, z));

    double error = 0, norm = 0, largest_entry = 0, largest_in_z = 0;
    for (int i = 0; i < n; i++) {
        double row_error = 0;
        for (int j = 0; j < n; j++) {
            if (ring_of(j, n) >= ring_of(i, n))
                assert_near(w[i * n + j], i == j, 0);
            if (ring_of(j, n) < ring_of(i, n))
                assert_near(z[i * n + j], 0, 0);
            long double product = 0;
            for (int k = 0; k < n; k++)
                product += (long double)w[i * n + k] * z[k * n + j];
            row_error += fabs((double)(product - value_of(&s, i, j)));
            largest_entry = fmax(largest_entry, fabs(value_of(&s, i, j)));
            largest_in_z = fmax(largest_in_z, fabs(z[i * n + j]));
        }
        error = arn_worse(error, row_error);
        norm = fmax(norm, 2 * fabs(value_of(&s, i, i)) - margin_of(&s, i));
    }
    assert_between(error, 0, (32 + n) * U * norm);
    assert_between(largest_in_z, 0, 2 * largest_entry);
}

static void w_and_z_have_their_shapes_and_their_product_and_do_not_grow(void **state)
{
    (void)state;
    for (flavour kind = STRICT; kind < FLAVOURS; kind++) {
        for (int n = 1; n <= 9; n++)
            check_dense_factors(n, kind);
        check_dense_factors(50, kind);
    }
    const sample s = make_sample(ARN_WZ_BANDED, 9, 9, STRICT);
    assert_int_equal(arn_wz_dense_factors(factor_sample(&s, options_with(1, 0)), NULL, NULL),
                     ARN_BAD_INPUT);
}

static void assert_margin_kept(const sample *s, int row, double margin)
{
    assert_between(margin, margin_of(s, row) - 32 * U * fabs(value_of(s, row, row)), INFINITY);
}

/* Its solution is that of the whole at the partitions' ends. */
static void the_reduced_tridiagonal_system(void **state)
{
    (void)state;
    const int r = 37, length = 6, n = r * length;
    const sample s = make_sample(ARN_WZ_TRIDIAGONAL, n, n, NEGATIVE);
    const double *x = random_numbers(n);
    const arn_wz *factors = factor_sample(&s, options_with(3, r));
    arn_lines lines = arn_lines_of(factors, length, product_with(&s, 1, x), NULL);
    assert_int_equal(arn_line_count(&lines), r);
    double *a = ARN_NEW(&arena, double, 8L * r), *b = a + 2L * r, *c = b + 2L * r, *f = c + 2L * r;
    lines.reduced = a;
    arn_run_line_pass(&factors->backend, arn_line_routines_for(&factors->backend)->reduce, &lines,
                      ARN_NEW(&arena, double, 3 * arn_line_buffer_size(length)));
    for (int k = 0; k < 2 * r; k++) {
        const int row = k / 2 * length + k % 2 * (length - 1);
        const double before = k == 0 ? 0 : x[k % 2 ? row - length + 1 : row - 1];
        const double after = k == 2 * r - 1 ? 0 : x[k % 2 ? row + 1 : row + length - 1];
        assert_near(a[k] * before + b[k] * x[row] + c[k] * after, f[k], 32 * U);
        assert_margin_kept(&s, row, fabs(b[k]) - fabs(a[k]) - fabs(c[k]));
    }
}

static arn_wz_options on_one_rank(int partitions)
{
    arn_wz_options options = options_with(2, partitions);
    options.across_ranks = false;
    return options;
}

static void the_reduced_banded_system(void **state)
{
    (void)state;
    const int r = 5, w = 7;
    const sample s = make_sample(ARN_WZ_BANDED, 333, w, NEGATIVE);
    const arn_banded_factors *factors = factor_sample(&s, on_one_rank(r))->factors;
    const arn_front *reduced = &factors->reduced;
    assert_int_equal(reduced->count, 2 * w * (r - 1));
    assert_int_equal(reduced->band.semibandwidth, 2 * w - 1);
    for (int i = 0; i < reduced->count; i++) {
        const double *row = reduced->band.values + i * reduced->band.pitch;
        double margin = 2 * fabs(row[i]);
        for (int j = i - 2 * w + 1; j < i + 2 * w; j++) {
            margin -= fabs(row[j]);
            if (j < 0 || j >= reduced->count || abs(i / w - j / w) > 1)
                assert_near(row[j], 0, 0);
        }
        assert_margin_kept(&s, factors->fronts[i / (2 * w) + 1].first - w + i % (2 * w), margin);
    }
}

static void decaying_fill_never_turns_subnormal(void **state)
{
    (void)state;
    const sample s = make_sample(ARN_WZ_BANDED, 20000, 2, STRICT);
    const arn_banded_factors *factors = factor_sample(&s, on_one_rank(3))->factors;
    const arn_front *middle = &factors->fronts[1];
    for (int p = 4; p < middle->tiles * ARN_TILE - 4; p++)
        for (int q = p - 4; q <= p + 4; q++)
            assert_int_not_equal(fpclassify(arn_front_entry(middle, p, q)), FP_SUBNORMAL);
    assert_near(arn_front_entry(middle, middle->count - 9, middle->count - 8), 0, 0);
}

/* Entry (i, j) of S. For both methods the chains come first in the factors. */
static double split_off(const sample *s, const arn_wz *factors, int i, int j)
{
    const arn_chains *chains = factors->factors;
    const int q = s->size, rows = chains->is_toeplitz ? 3 * q : 2 * q;
    for (long p = 0; p < chains->partitions; p++) {
        const int first = chains->chains[2 * p].start * q, a = i - first, b = j - first;
        if (a < 0 || a >= rows || b < 0 || b >= rows)
            continue;
        if (chains->is_toeplitz)
            return ((const arn_toeplitz_factors *)factors->factors)->patch[a * rows + b];
        return a / q != b / q ? value_of(s, i, j) : 0;
    }
    return 0;
}

/* A_t^-1 (A - S) = I, and each row of A_t^-1 S is within its bound. */
static void check_splitting(arn_wz_method method)
{
    const int n = 3 * 26;
    const sample s = make_sample(method, n, 3, NEGATIVE);
    const arn_wz *factors = factor_sample(&s, on_one_rank(3));
    double *y = ARN_NEW(&arena, double, 2L * n), *sums = ARN_NEW(&arena, double, n);
    double *split_sums = ARN_NEW(&arena, double, n);
    for (int j = 0; j < n; j++) {
        for (long i = 0; i < n; i++) {
            y[2 * i + 1] = split_off(&s, factors, (int)i, j);
            y[2 * i] = value_of(&s, (int)i, j) - y[2 * i + 1];
            split_sums[i] += fabs(y[2 * i + 1]);
        }
        arn_sweep_chains(factors->factors, 2, false, y);
        for (long i = 0; i < n; i++) {
            assert_near(y[2 * i], i == j, 32 * U);
            sums[i] += fabs(y[2 * i + 1]);
        }
    }
    double norm = 0, bound = 0;
    for (int i = 0; i < n; i++) {
        norm = fmax(norm, sums[i]);
        bound = fmax(bound, split_sums[i] / (split_sums[i] + margin_of(&s, i)));
    }
    assert_between(norm, 0.1, method == ARN_WZ_BLOCK ? bound : INFINITY);
    assert_true(bound < 1);
}

static void the_splittings_add_up_and_contract(void **state)
{
    (void)state;
    check_splitting(ARN_WZ_TOEPLITZ);
    check_splitting(ARN_WZ_BLOCK);
}

/* Refinement would hide a fault in either correction. */
static void well_dominant_blocks_need_no_refinement(void **state)
{
    (void)state;
    for (arn_wz_method method = ARN_WZ_TOEPLITZ; method <= ARN_WZ_BLOCK; method++)
        for (int m = 24; m < 1000; m *= 20) {
            const sample s = make_sample(method, 5 * m, 5, STRICT);
            arn_wz *factors = factor_sample(&s, options_with(3, 7));
            arn_wz_result result;
            assert_ok(context, arn_wz_solve(factors, 1, random_numbers(s.order),
                                            ARN_NEW(&arena, double, s.order), &result));
            assert_int_equal(info_of(factors).method, method);
            assert_int_equal(result.refinements, 0);
            assert_in_range(result.iterations, method == ARN_WZ_BLOCK ? 2 : 0,
                            method == ARN_WZ_BLOCK ? 40 : 0);
        }
}

const struct CMUnitTest PROPERTY_TESTS[] = {
    cmocka_unit_test(w_and_z_have_their_shapes_and_their_product_and_do_not_grow),
    cmocka_unit_test(the_reduced_tridiagonal_system),
    cmocka_unit_test(the_reduced_banded_system),
    cmocka_unit_test(decaying_fill_never_turns_subnormal),
    cmocka_unit_test(the_splittings_add_up_and_contract),
    cmocka_unit_test(well_dominant_blocks_need_no_refinement),
    {0}};
