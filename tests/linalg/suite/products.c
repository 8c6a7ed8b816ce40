/* Products with A and A' in every format. */
#include "trial.h"

static const int RAGGED_SIZES[] = {1, 2, 7, 9, 255, 257, 1031};

static void check_products(fixture *f, int flags, int columns)
{
    const sample *s = f->sample;
    const double *x = random_columns(s, columns, 1);
    double *y = random_columns(s, columns, 2);
    assert_ok(f->context, arn_solver_multiply(f->solver, flags, columns, x, y));
    for (int first = 0; first < columns * s->order; first += s->order)
        assert_near(distance(s, y + first, product(s, flags, x + first)), 0, 1e-14);
}

static void check_format(fixture *f, const sample *s, arn_format format, int columns)
{
    open_solver(f, s, OPTIONS(.format = format, .precond = ARN_PRECOND_NONE));
    assert_int_equal(f->options.format, format);
    EACH_SIDE (flags) {
        check_products(f, flags, 1);
        check_products(f, flags, columns);
    }
}

static void every_format_multiplies(fixture *f)
{
    EACH_FORMAT (format)
        check_format(f, long_row_sample(f, 11, 1 + (int)format % 4), format, 3);
}

static void products_hold_on_boxes(fixture *f)
{
    const lattice boxes[] = {{{3, 3, 1}, .storage = 1},
                             {{17, 5, 3}, .hubs = 2, .storage = 1},
                             {{13, 9, 9}, .storage = 1, .jump = 1},
                             {{13, 9, 9}, .hubs = 5, .storage = 1}};
    int number = 0;
    for (int box = 0; box < ARN_COUNT_OF(boxes); box++)
        for (int block = 1; block <= ARN_MAX_BLOCK_SIZE; block++) {
            const sample *s = box_sample(f, boxes[box], block, 0.5);
            EACH_FORMAT (format)
                if (!skips_case(f, number++, 5))
                    check_format(f, s, format, 3);
        }
}

static void products_hold_on_odd_patterns(fixture *f)
{
    sample *(*const makers[])(fixture *, int, int) = {irregular_sample, gappy_sample,
                                                      long_row_sample};
    int number = 0;
    for (int maker = 0; maker < ARN_COUNT_OF(makers); maker++)
        for (int size = 0; size < ARN_COUNT_OF(RAGGED_SIZES); size++)
            for (int block = 1; block <= ARN_MAX_BLOCK_SIZE; block++) {
                const sample *s = makers[maker](f, RAGGED_SIZES[size], block);
                EACH_FORMAT (format)
                    if (!skips_case(f, number++, 11))
                        check_format(f, s, format, 3);
            }
}

static void products_hold_on_tiles_of_any_width(fixture *f)
{
    const int widths[] = {21, 2, 8, 9, 3};
    EACH_FORMAT (format) {
        check_format(f, irregular_sample(f, 257, 2), format, widths[0]);
        for (int width = 1; width < ARN_COUNT_OF(widths); width++)
            check_products(f, 0, widths[width]);
    }
}

static void check_choice(fixture *f, const sample *s, arn_precond precond, arn_format expected)
{
    open_solver(f, s, OPTIONS(.precond = precond));
    assert_string_equal(arn_format_name(f->options.format), arn_format_name(expected));
    check_products(f, 0, 1);
}

static void format_is_chosen_from_the_matrix(fixture *f)
{
    const lattice box = {{16, 12, 8}, .hubs = 2, .storage = 1};
    check_choice(f, box_sample(f, box, 1, 0.5), ARN_PRECOND_JACOBI, ARN_FORMAT_DIA);
    check_choice(f, box_sample(f, box, 2, 0.5), ARN_PRECOND_JACOBI, ARN_FORMAT_DIA);
    check_choice(f, box_sample(f, box, 2, 0.5), ARN_PRECOND_ILU, ARN_FORMAT_SLICED);
    check_choice(f, irregular_sample(f, 500, 1), ARN_PRECOND_JACOBI, ARN_FORMAT_CSR);
    check_choice(f, irregular_sample(f, 500, 3), ARN_PRECOND_JACOBI, ARN_FORMAT_BSR);

    sample *even = empty_sample(f, "scattered rows of one length", 503, 1);
    for (int i = 0; i < even->order; i++)
        for (int k = 0; k < 7; k++)
            add_triple(even, i, i * (1 + 10 * k) % even->order, 1);
    check_choice(f, even, ARN_PRECOND_JACOBI, ARN_FORMAT_ELL);
    for (int j = 0; j < 60; j++)
        add_triple(even, 7, j, 1);
    check_choice(f, even, ARN_PRECOND_JACOBI, ARN_FORMAT_HYB);
}

const suite_test PRODUCT_TESTS[] = {
    SUITE_TEST(every_format_multiplies, TINY),
    SUITE_TEST(products_hold_on_boxes, ANY_DEVICE),
    SUITE_TEST(products_hold_on_odd_patterns, ANY_DEVICE),
    SUITE_TEST(products_hold_on_tiles_of_any_width, ANY_DEVICE),
    SUITE_TEST(format_is_chosen_from_the_matrix, HOST_ONLY),
    {0},
};
