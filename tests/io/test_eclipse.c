#include "io/eclipse.h"
#include "support/contents.h"

enum {
    HEADER_BYTES = 24
};

static arn_output open_file(scratch *work)
{
    arn_output output;
    arn_output_open(&output, work->context, work->folder, "A", ARN_OUTPUT_WHOLE);
    return output;
}

static void assert_bytes(scratch *work, arn_output *output, const char *expected, size_t size)
{
    assert_ok(work->context, arn_output_close(output));
    assert_int_equal(size_of(work, "A"), size);
    assert_memory_equal(contents_of(work, "A"), expected, size);
}

static void numbers_are_big_endian(void **state)
{
    arn_output output = open_file(*state);
    arn_eclipse_write_ints(&output, "I", (int[]){258, -1}, 2);
    arn_eclipse_write_floats(&output, "PRESSURE", (float[]){1.5F}, 1);
    arn_eclipse_write_doubles(&output, "D", (double[]){-2}, 1);
    arn_eclipse_write_bools(&output, "L", (bool[]){false, true}, 2);
    arn_eclipse_write_marker(&output, "M");
    static const char EXPECTED[] = "\0\0\0\20I       \0\0\0\2INTE\0\0\0\20"
                                   "\0\0\0\10\0\0\1\2\xff\xff\xff\xff\0\0\0\10"
                                   "\0\0\0\20PRESSURE\0\0\0\1REAL\0\0\0\20"
                                   "\0\0\0\4\x3f\xc0\0\0\0\0\0\4"
                                   "\0\0\0\20D       \0\0\0\1DOUB\0\0\0\20"
                                   "\0\0\0\10\xc0\0\0\0\0\0\0\0\0\0\0\10"
                                   "\0\0\0\20L       \0\0\0\2LOGI\0\0\0\20"
                                   "\0\0\0\10\0\0\0\0\xff\xff\xff\xff\0\0\0\10"
                                   "\0\0\0\20M       \0\0\0\0MESS\0\0\0\20";
    assert_bytes(*state, &output, EXPECTED, sizeof EXPECTED - 1);
}

static void strings_widen_for_the_longest(void **state)
{
    arn_output output = open_file(*state);
    arn_eclipse_write_strings(&output, "S", (const char *[]){"P1", NULL}, 2);
    arn_eclipse_write_strings(&output, "W", (const char *[]){"P1", "NORTHWEST"}, 2);
    static const char EXPECTED[] = "\0\0\0\20S       \0\0\0\2CHAR\0\0\0\20"
                                   "\0\0\0\20P1              \0\0\0\20"
                                   "\0\0\0\20W       \0\0\0\2C009\0\0\0\20"
                                   "\0\0\0\22P1       NORTHWEST\0\0\0\22";
    assert_bytes(*state, &output, EXPECTED, sizeof EXPECTED - 1);
}

static void long_arrays_come_in_blocks_of_1000(void **state)
{
    scratch *work = *state;
    const int values[2001] = {[1000] = 7, [2000] = 9};
    arn_output output = open_file(work);
    arn_eclipse_write_ints(&output, "I", values, ARN_COUNT_OF(values));
    assert_ok(work->context, arn_output_close(&output));

    assert_int_equal(size_of(work, "A"), HEADER_BYTES + 4008 + 4008 + 12);
    const char *blocks = contents_of(work, "A") + HEADER_BYTES;
    assert_memory_equal(blocks + 4008, "\0\0\x0f\xa0\0\0\0\7", 8);
    assert_memory_equal(blocks + 8016, "\0\0\0\4\0\0\0\11\0\0\0\4", 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(numbers_are_big_endian),
        SCRATCH_TEST(strings_widen_for_the_longest),
        SCRATCH_TEST(long_arrays_come_in_blocks_of_1000),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
