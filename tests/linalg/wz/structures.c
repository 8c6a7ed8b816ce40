/* Finding a matrix's structure, and refusing one that lacks it. */
#include "sample.h"

static arn_wz_info find_structure(const sample *s, arn_wz_method method)
{
    const arn_wz_options options = options_with(1, 0);
    const double *b = random_numbers(s->order);
    double *x = ARN_NEW(&arena, double, s->order);
    arn_wz *factors;
    assert_ok(context, arn_wz_factor_matrix(context, matrix_of(s), method, &options, &factors));
    assert_ok(context, arn_wz_solve(factors, 1, b, x, NULL));
    assert_backward_stable(s, 1, b, x);
    const arn_wz_info info = info_of(factors);
    arn_wz_destroy(factors);
    return info;
}

static void bands_batches_and_blocks_are_found(void **state)
{
    (void)state;
    const sample batch = make_sample(ARN_WZ_TRIDIAGONAL, 84, 12, STRICT);
    assert_int_equal(find_structure(&batch, ARN_WZ_TRIDIAGONAL).systems, 7);
    assert_int_equal(find_structure(&batch, ARN_WZ_BLOCK).block_size, 1);
    *entry_of(&batch, 36, 35) = 1e-3;
    assert_int_equal(find_structure(&batch, ARN_WZ_TRIDIAGONAL).systems, 1);

    const sample band = make_sample(ARN_WZ_BANDED, 60, 6, STRICT);
    for (int i = 6; i < band.order; i++)
        *entry_of(&band, i, i - 6) = *entry_of(&band, i - 6, i) = *entry_of(&band, i, i - 5) = 0;
    assert_int_equal(find_structure(&band, ARN_WZ_BANDED).semibandwidth, 5);
    assert_int_equal(find_structure(&band, ARN_WZ_BLOCK).block_size, 5);
    assert_int_equal(find_structure(&band, ARN_WZ_DENSE).order, 60);

    const sample toeplitz = make_sample(ARN_WZ_TOEPLITZ, 120, 6, STRICT);
    assert_int_equal(find_structure(&toeplitz, ARN_WZ_TOEPLITZ).block_size, 6);
    assert_int_equal(find_structure(&toeplitz, ARN_WZ_BANDED).semibandwidth, 11);
    const sample two_rows = make_sample(ARN_WZ_BLOCK, 46, 23, STRICT);
    assert_int_equal(find_structure(&two_rows, ARN_WZ_BLOCK).block_size, 23);
}

static void assert_misfit(const sample *s, arn_wz_method method, int block_size, const char *cause)
{
    arn_wz_options options = options_with(1, 0);
    options.block_size = block_size;
    arn_wz *factors;
    assert_int_equal(arn_wz_factor_matrix(context, matrix_of(s), method, &options, &factors),
                     ARN_BAD_INPUT);
    assert_contains(arn_context_message(context), cause);
}

static void a_misfit_is_refused_with_its_first_entry(void **state)
{
    (void)state;
    const sample blocks = make_sample(ARN_WZ_TOEPLITZ, 120, 4, STRICT);
    const sample s = make_sample(ARN_WZ_DENSE, 120, 0, STRICT);
    for (int i = 0; i < s.order; i++)
        for (int j = 0; j < s.order; j++)
            *entry_of(&s, i, j) = value_of(&blocks, i, j);
    assert_misfit(&s, ARN_WZ_TRIDIAGONAL, 0, "entry (1, 3)");
    assert_misfit(&s, ARN_WZ_BLOCK, 3, "entry (1, 7)");
    assert_misfit(&s, ARN_WZ_BLOCK, 7, "a divisor of the order");

    *entry_of(&s, 50, 49) = 0;
    assert_misfit(&s, ARN_WZ_TOEPLITZ, 0, "entry (51, 50) is 0;");
    *entry_of(&s, 50, 49) = 0.125;
    assert_misfit(&s, ARN_WZ_TOEPLITZ, 0, "entry (51, 50) is 0.125;");
    assert_contains(arn_context_message(context), "of entry (47, 46), for blocks of 4");

    *entry_of(&s, 9, 110) = *entry_of(&s, 110, 9) = 0.5;
    assert_misfit(&s, ARN_WZ_BLOCK, 0, "entry (10, 111) is 0.5; expected zero, for blocks of 4");
    assert_misfit(&s, ARN_WZ_TOEPLITZ, 0, "entry (10, 111)");
}

const struct CMUnitTest STRUCTURE_TESTS[] = {
    cmocka_unit_test(bands_batches_and_blocks_are_found),
    cmocka_unit_test(a_misfit_is_refused_with_its_first_entry),
    {0}};
