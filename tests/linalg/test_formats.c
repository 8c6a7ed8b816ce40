/* Creating a matrix from each format, and converting it to each. */
#include "linalg/matrix.h"
#include "support/no_memory.h"

#include <limits.h>
#include <math.h>

#define INTS(...) ((const int[]){__VA_ARGS__})
#define DOUBLES(...) ((const double[]){__VA_ARGS__})
#define ARRAYS(name, ...)  \
    (&(arn_matrix_arrays){ \
        .size = sizeof(arn_matrix_arrays), .format = ARN_FORMAT_##name, __VA_ARGS__})
#define assert_ints(array, ...) \
    assert_memory_equal(array, INTS(__VA_ARGS__), sizeof INTS(__VA_ARGS__))
#define assert_doubles(array, ...) \
    assert_memory_equal(array, DOUBLES(__VA_ARGS__), sizeof DOUBLES(__VA_ARGS__))

enum {
    ORDER = 36,
    SCATTERED = 150
};

static arn_matrix *create(scratch *work, const arn_matrix_arrays *arrays)
{
    arn_matrix *matrix;
    assert_ok(work->context, arn_matrix_create(work->context, arrays, &matrix));
    return matrix;
}

static arn_matrix_arrays convert(scratch *work, arn_matrix *matrix, arn_format format)
{
    arn_matrix_arrays arrays = ARN_MATRIX_ARRAYS_INIT;
    assert_ok(work->context, arn_matrix_convert(work->context, matrix, format, &arrays));
    assert_int_equal(arrays.format, format);
    return arrays;
}

/*  1 2 . 3
 *  . 4 . .
 *  . . 0 .
 *  . . . 5, given out of order and with the 4 in two parts. */
static arn_matrix *create_sample(scratch *work)
{
    return create(work, ARRAYS(COO, .order = 4, .count = 7, .row = INTS(3, 0, 1, 0, 2, 1, 0),
                               .column = INTS(3, 3, 1, 0, 2, 1, 1),
                               .value = DOUBLES(5, 3, 1.5, 1, 0, 2.5, 2)));
}

static void entry_formats_are_laid_out_as_documented(void **state)
{
    arn_matrix *matrix = create_sample(*state);
    assert_int_equal(arn_matrix_order(matrix), 4);
    assert_int_equal(arn_matrix_entries(matrix), 6);

    const arn_matrix_arrays coo = convert(*state, matrix, ARN_FORMAT_COO);
    assert_int_equal(coo.count, 6);
    assert_ints(coo.row, 0, 0, 0, 1, 2, 3);
    assert_ints(coo.column, 0, 1, 3, 1, 2, 3);
    assert_doubles(coo.value, 1, 2, 3, 4, 0, 5);

    const arn_matrix_arrays csr = convert(*state, matrix, ARN_FORMAT_CSR);
    assert_ints(csr.start, 0, 3, 4, 5, 6);

    const arn_matrix_arrays ell = convert(*state, matrix, ARN_FORMAT_ELL);
    assert_int_equal(ell.width, 3);
    assert_ints(ell.padded_column, 0, 1, 2, 3, 1, -1, -1, -1, 3, -1, -1, -1);
    assert_doubles(ell.padded_value, 1, 4, 0, 5, 2, 0, 0, 0, 3, 0, 0, 0);

    const arn_matrix_arrays hyb = convert(*state, matrix, ARN_FORMAT_HYB);
    assert_int_equal(hyb.width, 1);
    assert_int_equal(hyb.count, 2);
    assert_doubles(hyb.padded_value, 1, 4, 0, 5);
    assert_doubles(hyb.value, 2, 3);
    arn_matrix_destroy(matrix);
}

static void block_formats_are_laid_out_as_documented(void **state)
{
    scratch *work = *state;
    arn_matrix *matrix = create_sample(work);
    assert_ok(work->context, arn_matrix_set_block_size(work->context, matrix, 2));

    const arn_matrix_arrays bsr = convert(work, matrix, ARN_FORMAT_BSR);
    assert_ints(bsr.start, 0, 2, 3);
    assert_ints(bsr.column, 0, 1, 1);
    assert_doubles(bsr.value, 1, 2, 0, 4, 0, 3, 0, 0, 0, 0, 0, 5);

    const arn_matrix_arrays dia = convert(work, matrix, ARN_FORMAT_DIA);
    assert_int_equal(dia.width, 2);
    assert_ints(dia.offset, 0, 1);
    assert_doubles(dia.padded_value, 1, 2, 0, 4, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 0, 0);
    arn_matrix_destroy(matrix);
}

static void assert_is_dense(const arn_matrix *matrix, double dense[ORDER][ORDER])
{
    const arn_csr *rows = &matrix->rows;
    for (int i = 0; i < ORDER; i++) {
        int k = rows->start[i];
        for (int j = 0; j < ORDER; j++) {
            const bool is_stored = k < rows->start[i + 1] && rows->column[k] == j;
            assert_near(is_stored ? rows->value[k++] : 0, dense[i][j], 0);
        }
        assert_int_equal(k, rows->start[i + 1]);
    }
}

static void every_format_and_block_size_keeps_the_matrix(void **state)
{
    scratch *work = *state;
    int row[SCATTERED], column[SCATTERED];
    double value[SCATTERED], dense[ORDER][ORDER] = {{0}};
    uint64_t seed = 1;
    for (int k = 0; k < SCATTERED; k++) {
        /* The power makes some rows long and leaves others empty. */
        row[k] = (int)(ORDER * pow(next_random(&seed), 4));
        column[k] = (int)(ORDER * fabs(next_random(&seed)));
        value[k] = next_random(&seed);
        dense[row[k]][column[k]] += value[k];
    }
    arn_matrix *matrix = create(work, ARRAYS(COO, .order = ORDER, .count = SCATTERED, .row = row,
                                             .column = column, .value = value));
    assert_true(arn_matrix_entries(matrix) < SCATTERED);

    for (int block = 1; block <= ARN_MAX_BLOCK_SIZE; block++)
        for (arn_format format = ARN_FORMAT_COO; format <= ARN_FORMAT_BSR; format++) {
            assert_ok(work->context, arn_matrix_set_block_size(work->context, matrix, block));
            const arn_matrix_arrays arrays = convert(work, matrix, format);
            arn_matrix *copy = create(work, &arrays);
            assert_int_equal(arn_matrix_block_size(copy), block);
            assert_is_dense(copy, dense);
            arn_matrix_destroy(copy);
        }
    arn_matrix_destroy(matrix);
}

static void padding_is_not_read(void **state)
{
    const arn_matrix_arrays *padded[] = {
        ARRAYS(ELL, .order = 2, .width = 2, .padded_column = INTS(-1, 1, 1, -1),
               .padded_value = DOUBLES(NAN, 4, 2, NAN)),
        ARRAYS(DIA, .order = 2, .width = 3, .offset = INTS(1, INT_MAX, -1),
               .padded_value = DOUBLES(2, NAN, NAN, NAN, NAN, 4)),
    };
    for (int i = 0; i < ARN_COUNT_OF(padded); i++) {
        arn_matrix *matrix = create(*state, padded[i]);
        assert_int_equal(arn_matrix_entries(matrix), 2);
        assert_doubles(matrix->rows.value, 2, 4);
        arn_matrix_destroy(matrix);
    }
}

static void matrix_without_entries_converts(void **state)
{
    arn_matrix *matrix = create(*state, ARRAYS(COO, .order = 4));
    assert_int_equal(arn_matrix_block_size(matrix), 1);
    for (arn_format format = ARN_FORMAT_COO; format <= ARN_FORMAT_BSR; format++) {
        const arn_matrix_arrays arrays = convert(*state, matrix, format);
        assert_int_equal(arrays.count + arrays.width, 0);
    }
    arn_matrix_destroy(matrix);
}

/* Of a matrix of stored zeros, in diagonal blocks that each lack their last `missing` entries. */
static int found_block_size(scratch *work, int order, int block, int missing)
{
    int row[ORDER * ORDER], column[ORDER * ORDER], count = 0;
    const double zeros[ORDER * ORDER] = {0};
    for (int first = 0; first < order; first += block)
        for (int k = 0; k < block * block - missing; k++, count++) {
            row[count] = first + k / block;
            column[count] = first + k % block;
        }
    arn_matrix *matrix = create(work, ARRAYS(COO, .order = order, .count = count, .row = row,
                                             .column = column, .value = zeros));
    const int found = arn_matrix_block_size(matrix);
    arn_matrix_destroy(matrix);
    return found;
}

static void block_size_is_found(void **state)
{
    for (int block = 1; block <= ARN_MAX_BLOCK_SIZE; block++)
        assert_int_equal(found_block_size(*state, ORDER, block, 0), block);
    assert_int_equal(found_block_size(*state, ORDER, 6, 0), 3); /* ties with 2 */
    assert_int_equal(found_block_size(*state, 35, 7, 0), 1);
    assert_int_equal(found_block_size(*state, ORDER, 2, 1), 2); /* 75% full */
    assert_int_equal(found_block_size(*state, 33, 3, 2), 3);    /* 78% */
    assert_int_equal(found_block_size(*state, 33, 3, 3), 1);    /* 67% */
}

static void faulty_arrays_are_refused(void **state)
{
    scratch *work = *state;
    const int *zeros = INTS(0, 0);
    const double *ones = DOUBLES(1, 1, 1, 1);
    const struct {
        const arn_matrix_arrays *arrays;
        const char *cause;
    } faults[] = {
        {NULL, "ARN_MATRIX_ARRAYS_INIT"},
        {ARRAYS(COO, .order = 0), "order is 0"},
        {ARRAYS(COO, .order = INT_MAX), "order is 2147483647"},
        {ARRAYS(AUTO, .order = 2), "format is not one of"},
        {ARRAYS(SLICED, .order = 2), "format is not one of"},
        {ARRAYS(COO, .order = 5, .block_size = 5), "expected 1 to 4"},
        {ARRAYS(BSR, .order = 5, .block_size = 2), "divides the order, 5"},
        {ARRAYS(COO, .order = 2, .count = -1), "`count` is -1"},
        {ARRAYS(COO, .order = 2, .count = 1, .row = zeros, .value = ones), "`column` is NULL"},
        {ARRAYS(COO, .order = 2, .count = 1, .row = INTS(2), .column = zeros, .value = ones),
         "(2, 0) is outside"},
        {ARRAYS(COO, .order = 2, .count = 1, .row = zeros, .column = zeros, .value = DOUBLES(NAN)),
         "(0, 0) is nan"},
        {ARRAYS(COO, .order = 2, .count = 2, .row = zeros, .column = zeros,
                .value = DOUBLES(1e308, 1e308)),
         "add up to inf"},
        {ARRAYS(CSR, .order = 2), "`start` is NULL"},
        {ARRAYS(CSR, .order = 2, .start = INTS(1, 2, 3)), "start[0] is 1"},
        {ARRAYS(CSR, .order = 2, .start = INTS(0, 2, 1)), "start[2] is 1"},
        {ARRAYS(BSR, .order = 2, .block_size = 2, .start = INTS(0, 1), .column = INTS(INT_MAX),
                .value = ones),
         "is outside"},
        {ARRAYS(ELL, .order = 2, .width = -1), "`width` is -1"},
        {ARRAYS(ELL, .order = 2, .width = 1, .padded_column = INTS(0, -2), .padded_value = ones),
         "(1, -2) is outside"},
        {ARRAYS(DIA, .order = 2, .width = 1, .padded_value = ones), "`offset` is NULL"},
    };
    for (int i = 0; i < ARN_COUNT_OF(faults); i++) {
        arn_matrix *matrix;
        assert_int_equal(arn_matrix_create(work->context, faults[i].arrays, &matrix),
                         ARN_BAD_INPUT);
        assert_contains(arn_context_message(work->context), faults[i].cause);
        assert_null(matrix);
    }
}

static void impossible_conversions_are_refused(void **state)
{
    scratch *work = *state;
    const int order = 50001; /* with one full row, which pads to over 2^31 entries */
    int *column = ARN_NEW(&work->arena, int, order);
    for (int j = 0; j < order; j++)
        column[j] = j;
    arn_matrix *matrix = create(work, ARRAYS(COO, .order = order, .count = order, .column = column,
                                             .row = ARN_NEW(&work->arena, int, order),
                                             .value = ARN_NEW(&work->arena, double, order)));
    const arn_format refused[] = {ARN_FORMAT_ELL, ARN_FORMAT_DIA, ARN_FORMAT_AUTO,
                                  ARN_FORMAT_SLICED};
    for (int i = 0; i < ARN_COUNT_OF(refused); i++) {
        arn_matrix_arrays arrays = ARN_MATRIX_ARRAYS_INIT;
        assert_int_equal(arn_matrix_convert(work->context, matrix, refused[i], &arrays),
                         ARN_BAD_INPUT);
        assert_contains(arn_context_message(work->context), i < 2 ? "2^31" : "converts only to");
    }
    assert_int_equal(convert(work, matrix, ARN_FORMAT_HYB).count, order);
    assert_int_equal(arn_matrix_set_block_size(work->context, matrix, 2), ARN_BAD_INPUT);
    assert_int_equal(arn_matrix_block_size(matrix), 1);
    arn_matrix_destroy(matrix);
}

static void formats_have_names(void **state)
{
    (void)state;
    assert_string_equal(arn_format_name(ARN_FORMAT_AUTO), "auto");
    assert_string_equal(arn_format_name(ARN_FORMAT_SLICED), "sliced");
    assert_null(arn_format_name(ARN_FORMAT_SLICED + 1));
}

static arn_status create_and_convert(scratch *work)
{
    arn_matrix *matrix;
    arn_status status = arn_matrix_create(work->context,
                                          ARRAYS(CSR, .order = 2, .start = INTS(0, 2, 2),
                                                 .column = INTS(1, 0), .value = DOUBLES(1, 2)),
                                          &matrix);
    arn_matrix_arrays arrays = ARN_MATRIX_ARRAYS_INIT;
    for (arn_format format = ARN_FORMAT_COO; format <= ARN_FORMAT_BSR && status == ARN_OK; format++)
        status = arn_matrix_convert(work->context, matrix, format, &arrays);
    arn_matrix_destroy(matrix);
    return status;
}

static void every_failed_allocation_is_reported(void **state)
{
    fail_each_allocation(*state, create_and_convert);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(entry_formats_are_laid_out_as_documented),
        SCRATCH_TEST(block_formats_are_laid_out_as_documented),
        SCRATCH_TEST(every_format_and_block_size_keeps_the_matrix),
        SCRATCH_TEST(padding_is_not_read),
        SCRATCH_TEST(matrix_without_entries_converts),
        SCRATCH_TEST(block_size_is_found),
        SCRATCH_TEST(faulty_arrays_are_refused),
        SCRATCH_TEST(impossible_conversions_are_refused),
        cmocka_unit_test(formats_have_names),
        SCRATCH_TEST(every_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
