/* Matrix Market files. */
#include "linalg/matrix.h"
#include "support/contents.h"
#include "support/no_memory.h"

#include <fcntl.h>
#include <float.h>
#include <math.h>
#include <unistd.h>

#define BANNER(words) "%%MatrixMarket matrix " words "\n"
#define GENERAL BANNER("coordinate real general")
#define SYMMETRIC BANNER("coordinate real symmetric")
#define ARRAY BANNER("array real general")

static const char *file_of(scratch *work, const char *text)
{
    return scratch_write(work, "a.mtx", "%s", text);
}

static arn_matrix *read_matrix(scratch *work, const char *path)
{
    arn_matrix *matrix;
    assert_ok(work->context, arn_matrix_read(work->context, path, &matrix));
    return matrix;
}

static void assert_refused(scratch *work, const char *path, const char *cause)
{
    arn_matrix *matrix;
    assert_int_equal(arn_matrix_read(work->context, path, &matrix), ARN_BAD_INPUT);
    assert_null(matrix);
    assert_contains(arn_context_message(work->context), path);
    assert_contains(arn_context_message(work->context), cause);
}

static const struct {
    const char *text;
    int entries;
    double by_rows[3][3];
} SOUND_FILES[] = {
    {GENERAL "3 3 4\n1 1 1\n3 1 -2.5\n2 2 0\n1 3 4e2\n", 4, {{1, 0, 400}, {0}, {-2.5}}},
    {GENERAL "3 3 5\n1 2 1\n2 1 2\n1 2 3\n3 3 1\n3 3 -1\n", 3, {{0, 4}, {2}}},
    {GENERAL "3 3 3\n+1 01 +1.5D+1\n2 2 -.5d0\n3 3 2.E-1", 3, {{15}, {0, -0.5}, {0, 0, 0.2}}},
    {"\xEF\xBB\xBF\r\n% MatrixMarket file\r\n%%matrixmarket\tMATRIX  Coordinate Real GENERAL "
     "\r\n%\r\n"
     "\r\n 3\t3 3\r\n1 1 1 % one\r\n  % between\r\n2\t2\t2\t\r\n\r\n3 3 3\r\n% after\r\n\r\n",
     3,
     {{1}, {0, 2}, {0, 0, 3}}},
    {"%MatrixMarket matrix coordinate integer general\r3 3 3\r1 3 -7\r2 2 2.0\r3 1 3\r",
     3,
     {{0, 0, -7}, {0, 2}, {3}}},
    {BANNER("coordinate pattern symmetric") "3 3 2\n2 1\n3 3\n", 3, {{0, 1}, {1}, {0, 0, 1}}},
    {SYMMETRIC "3 3 3\n1 2 5\n2 2 1\n1 2 1\n", 3, {{0, 6}, {6, 1}}},
    {SYMMETRIC "3 3 2\n1 2 5\n3 2 7\n", 4, {{0, 5}, {5, 0, 7}, {0, 7}}},
    {BANNER("coordinate real skew-symmetric") "3 3 2\n2 1 5\n2 3 7\n",
     4,
     {{0, -5}, {5, 0, 7}, {0, -7}}},
    {ARRAY "3 3\n1\n2\n0\n0\n3\n0\n4\n0\n5\n", 5, {{1, 0, 4}, {2, 3}, {0, 0, 5}}},
    {BANNER("array integer symmetric") "3 3\n1\n2\n0\n3\n4\n5\n",
     7,
     {{1, 2}, {2, 3, 4}, {0, 4, 5}}},
    {BANNER("array real skew-symmetric") "3 3\n1\n2\n3\n", 6, {{0, -1, -2}, {1, 0, -3}, {2, 3}}},
};

static void every_dialect_reads_as_a_matrix(void **state)
{
    for (int n = 0; n < ARN_COUNT_OF(SOUND_FILES); n++) {
        arn_matrix *matrix = read_matrix(*state, file_of(*state, SOUND_FILES[n].text));
        assert_int_equal(arn_matrix_order(matrix), 3);
        assert_int_equal(arn_matrix_entries(matrix), SOUND_FILES[n].entries);
        double dense[3][3] = {{0}};
        for (int i = 0; i < 3; i++)
            for (int k = matrix->rows.start[i]; k < matrix->rows.start[i + 1]; k++)
                dense[i][matrix->rows.column[k]] = matrix->rows.value[k];
        assert_memory_equal(dense, SOUND_FILES[n].by_rows, sizeof dense);
        arn_matrix_destroy(matrix);
    }
}

static void every_dialect_reads_as_columns(void **state)
{
    scratch *work = *state;
    for (int n = 0; n < ARN_COUNT_OF(SOUND_FILES); n++) {
        const char *path = file_of(work, SOUND_FILES[n].text);
        int columns;
        double *values;
        assert_ok(work->context, arn_columns_read(work->context, path, 3, &columns, &values));
        assert_int_equal(columns, 3);
        for (int k = 0; k < 9; k++)
            assert_near(values[k], SOUND_FILES[n].by_rows[k % 3][k / 3], 0);
        arn_columns_free(values);
    }
}

static const struct {
    const char *text, *cause;
} FAULTY_FILES[] = {
    {"", ":1: the file is empty"},
    {"% words\n\n", ":1: the file has no banner"},
    {"\n1 1 1\n1 1 1\n", ":2: the file has no banner"},
    {"\x1F\x8B\x08", ":1: the file is compressed; expected text, so unpack it with gunzip"},
    {"\xFD\x37zXZ", "unxz"},
    {BANNER("coordinate real"), ":1: the banner has 4 words"},
    {"%%MatrixMarket vector array real general\n", ":1: the object 'vector'"},
    {BANNER("sparse real general"), ":1: the format 'sparse'"},
    {BANNER("coordinate complex general"), ":1: the field 'complex' is not supported"},
    {BANNER("array pattern general"), ":1: the field 'pattern'"},
    {BANNER("coordinate real hermitian"), ":1: the symmetry 'hermitian' is not supported"},
    {BANNER("coordinate pattern skew-symmetric"), ":1: the symmetry 'skew-symmetric'"},
    {GENERAL "% no more\n", ":2: the file ends early"},
    {GENERAL "2 2\n", ":2: the size line has 2 fields"},
    {ARRAY "2 2 4\n", ":2: the size line has 3 fields"},
    {GENERAL "0 0 0\n", ":2: the number of rows is '0'"},
    {GENERAL "2 2 -1\n", ":2: the number of entries is '-1'"},
    {GENERAL "2 3 2\n", ":2: the matrix is 2 x 3, not square"},
    {SYMMETRIC "3 2 2\n", ":2: the matrix is 3 x 2, not square"},
    {GENERAL "2 2 1000000000000\n1 1 1\n", ":2: the number of entries is '1000000000000'"},
    {GENERAL "2 2 18446744073709551617\n1 1 1\n", ":2: the number of entries"},
    {GENERAL "2 2 2000000000\n1 1 1\n", ":3: the file ends early, after 1 entries"},
    {ARRAY "1000000 1000000\n1\n", "expected the 1000000000000 of line 2"},
    {GENERAL "2000000000 2000000000 1\n1 1 1\n", ":2: the matrix is singular"},
    {GENERAL "1 1 1\n1 1 1\n\n1 1 1\n", ":5: the file has too many entries"},
    {BANNER("array real symmetric") "2 2\n1\n2\n2\n1\n", ":6: the file has too many entries"},
    {GENERAL "1 1 1\n1 1", ":3: the file ends with a line of 2 fields"},
    {GENERAL "1 1 1\r\n\r1 1 1 0\r\n", ":4: the line has 4 fields"},
    {GENERAL "1 1 1\n1 1 1 1 1 1 1\n", ":3: the line has 7 fields"},
    {BANNER("coordinate pattern general") "1 1 1\n1 1 5\n", ":3: the line has 3 fields"},
    {ARRAY "2 2\n1 2\n3 4\n", ":3: the line has 2 fields; expected one value"},
    {GENERAL "2 2 2\n0 1 1\n", ":3: the row index is '0'; expected a whole number from 1 to 2"},
    {GENERAL "2 2 2\n1 3 1\n", ":3: the column index is '3'"},
    {GENERAL "2 2 2\n1.5 1 1\n", ":3: the row index is '1.5'"},
    {GENERAL "2 2 2\n4294967297 1 1\n", ":3: the row index is '4294967297'"},
    {GENERAL "1 1 1\n1 1 NaN\n", ":3: the value is 'NaN'; expected a finite number"},
    {GENERAL "1 1 1\n1 1 -inf\n", ":3: the value is '-inf'"},
    {GENERAL "1 1 1\n1 1 1D999\n", ":3: the value is '1D999'"},
    {GENERAL "1 1 1\n1 1 1,5\n", ":3: the value is '1,5'"},
    {GENERAL "1 1 1\n1 1 0x10\n", ":3: the value is '0x10'"},
    {GENERAL "1 1 1\n1 1 1.5e", ":3: the value is '1.5e'"},
    {GENERAL "1 1 1\n1 1 5%\n", ":3: the value is '5%'"},
    {BANNER("coordinate integer general") "1 1 1\n1 1 2.5\n", ":3: the value is '2.5'"},
    {BANNER("coordinate real skew-symmetric") "2 2 1\n1 1 3\n", ":3: the value is '3'"},
    {GENERAL "2 2 3\n1 2 1e308\n2 1 1e308\n1 2 1e308\n", ":5: the entries at (1, 2) add up to inf"},
    {SYMMETRIC "2 2 3\n2 1 5\n1 1 1\n1 2 5\n", ":5: entry (1, 2) mirrors entry (2, 1) of line 3"},
};

static void faults_are_refused_with_their_line(void **state)
{
    for (int n = 0; n < ARN_COUNT_OF(FAULTY_FILES); n++)
        assert_refused(*state, file_of(*state, FAULTY_FILES[n].text), FAULTY_FILES[n].cause);
}

static void what_is_not_text_is_refused(void **state)
{
    scratch *work = *state;
    assert_refused(work, scratch_path(work, "absent.mtx"), "cannot open");
    assert_refused(work, work->folder, "directory");
    assert_refused(work, scratch_write(work, "a.mtx", "%s1 1 1\n1 1 1%c5\n", GENERAL, 0),
                   ":3: the line holds a NUL byte");
    assert_refused(work, scratch_write(work, "a.mtx", "%s%2000000d\n", GENERAL, 1),
                   ":2: the line is over 1 MB long");
}

static void faulty_columns_are_refused(void **state)
{
    scratch *work = *state;
    static const char *const FAULTS[][2] = {
        {ARRAY "3 1\n1\n2\n3\n", ":2: the columns have the wrong length, 3 rows; expected 2"},
        {ARRAY "2 2000000000\n1\n2\n3\n", ":5: the file ends early"},
        {ARRAY "2 1\n1\n2\n3\n", ":5: the file has too many entries"},
        {GENERAL "2 2000000000 1\n1 1 1\n", ":2: the file has 2000000000 columns"},
        {GENERAL "2 1 1\n1 2 1\n", ":3: the column index is '2'"},
    };
    for (int n = 0; n < ARN_COUNT_OF(FAULTS); n++) {
        const char *path = file_of(work, FAULTS[n][0]);
        int columns;
        double *values;
        assert_int_equal(arn_columns_read(work->context, path, 2, &columns, &values),
                         ARN_BAD_INPUT);
        assert_contains(arn_context_message(work->context), FAULTS[n][1]);
        assert_null(values);
    }
}

/* The blanks move a CR LF across the edge of the reader's buffer. */
static void long_files_keep_their_line_numbers(void **state)
{
    scratch *work = *state;
    const int lines = 400000;
    char *body = ARN_NEW(&work->arena, char, 3 * lines + 1);
    for (int i = 0; i < 3 * lines; i++)
        body[i] = "1\r\n"[i % 3];
    for (int blanks = 0; blanks < 3; blanks++)
        assert_refused(work,
                       scratch_write(work, "a.mtx", "%s999 999%*s\n%sx\n", ARRAY, blanks, "", body),
                       ":400003: the value is 'x'");
}

static void numbers_read_back_exactly(void **state)
{
    scratch *work = *state;
    double values[49] = {DBL_MAX, -DBL_MIN, DBL_TRUE_MIN, 0.1};
    uint64_t seed = 1;
    for (int k = 4; k < 49; k++)
        values[k] = next_random(&seed) * pow(10, 300 * next_random(&seed));
    const char *dense = scratch_path(work, "dense.mtx"), *sparse = scratch_path(work, "sparse.mtx");
    assert_ok(work->context, arn_columns_write(work->context, dense, 7, 7, values));
    arn_matrix *matrix = read_matrix(work, dense);
    assert_ok(work->context, arn_matrix_write(work->context, matrix, sparse));
    arn_matrix_destroy(matrix);

    int columns;
    double *again;
    assert_ok(work->context, arn_columns_read(work->context, sparse, 7, &columns, &again));
    assert_memory_equal(again, values, sizeof values);
    arn_columns_free(again);
}

static arn_status write_one(scratch *work, const char *path, double value)
{
    return arn_columns_write(work->context, path, 1, 1, &value);
}

static void failed_writing_keeps_the_older_file(void **state)
{
    scratch *work = *state;
    assert_int_equal(write_one(work, file_of(work, "old"), NAN), ARN_BAD_INPUT);
    assert_string_equal(contents_of(work, "a.mtx"), "old");
    assert_int_equal(write_one(work, scratch_path(work, "absent/a.mtx"), 1), ARN_IO_ERROR);
    assert_int_equal(write_one(work, work->folder, 1), ARN_IO_ERROR);
}

static void writing_follows_links(void **state)
{
    scratch *work = *state;
    const char *link = scratch_path(work, "link.mtx");
    assert_int_equal(symlink("a.mtx", link), 0);
    assert_ok(work->context, write_one(work, link, 1));
    assert_string_equal(contents_of(work, "a.mtx"), ARRAY "1 1\n1\n");
    assert_ok(work->context, write_one(work, link, 2));
    assert_string_equal(contents_of(work, "a.mtx"), ARRAY "1 1\n2\n");
}

static const char *path_of_descriptor(scratch *work, int descriptor)
{
    return arn_arena_print(&work->arena, "/dev/fd/%d", descriptor);
}

static void writing_to_a_descriptor_continues_its_file(void **state)
{
    scratch *work = *state;
    const int descriptor = open(file_of(work, "before\n"), O_WRONLY | O_APPEND);
    assert_ok(work->context, write_one(work, path_of_descriptor(work, descriptor), 1));
    close(descriptor);
    assert_string_equal(contents_of(work, "a.mtx"), "before\n" ARRAY "1 1\n1\n");
}

static void pipes_are_written_and_read(void **state)
{
    scratch *work = *state;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_ok(work->context, write_one(work, path_of_descriptor(work, ends[1]), 7));
    close(ends[1]);
    arn_matrix *matrix = read_matrix(work, path_of_descriptor(work, ends[0]));
    close(ends[0]);
    assert_near(matrix->rows.value[0], 7, 0);
    arn_matrix_destroy(matrix);
}

static arn_status copy_columns(arn_context *context, const char *from, const char *to)
{
    int columns;
    double *values;
    ARN_TRY(arn_columns_read(context, from, 3, &columns, &values));
    const arn_status status = arn_columns_write(context, to, 3, columns, values);
    arn_columns_free(values);
    return status;
}

static arn_status copy_in_every_way(scratch *work)
{
    char path[FILENAME_MAX]; /* the scratch arena would share the failures */
    snprintf(path, sizeof path, "%s/copy.mtx", work->folder);
    char original[FILENAME_MAX];
    snprintf(original, sizeof original, "%s/a.mtx", work->folder);
    ARN_TRY(copy_columns(work->context, original, path));
    ARN_TRY(copy_columns(work->context, path, path));
    arn_matrix *matrix;
    ARN_TRY(arn_matrix_read(work->context, original, &matrix));
    const arn_status status = arn_matrix_write(work->context, matrix, path);
    arn_matrix_destroy(matrix);
    return status;
}

static void every_failed_allocation_is_reported(void **state)
{
    file_of(*state, SYMMETRIC "3 3 2\n1 2 5\n3 2 7\n");
    fail_each_allocation(*state, copy_in_every_way);
    assert_int_equal(size_of(*state, ".copy.mtx.partial"), -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_dialect_reads_as_a_matrix),
        SCRATCH_TEST(every_dialect_reads_as_columns),
        SCRATCH_TEST(faults_are_refused_with_their_line),
        SCRATCH_TEST(what_is_not_text_is_refused),
        SCRATCH_TEST(faulty_columns_are_refused),
        SCRATCH_TEST(long_files_keep_their_line_numbers),
        SCRATCH_TEST(numbers_read_back_exactly),
        SCRATCH_TEST(failed_writing_keeps_the_older_file),
        SCRATCH_TEST(writing_follows_links),
        SCRATCH_TEST(writing_to_a_descriptor_continues_its_file),
        SCRATCH_TEST(pipes_are_written_and_read),
        SCRATCH_TEST(every_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
