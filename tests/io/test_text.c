#include "io/date_text.h"
#include "io/number_text.h"
#include "support/check.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

static void only_plain_numbers_are_read(void **state)
{
    (void)state;
    double value;
    assert_true(arn_parse_number("-1.5E+2", '.', &value));
    assert_near(value, -150, 0);
    assert_true(arn_parse_number(",25", ',', &value));
    assert_near(value, 0.25, 0);
    assert_true(arn_parse_grouped_number("1.234.567,5", ',', &value));
    assert_near(value, 1234567.5, 0);
    assert_false(arn_parse_grouped_number("1,234", '.', &value));
    assert_false(arn_parse_grouped_number("12,34.5", '.', &value));
    assert_false(arn_parse_number("1.5", ',', &value));
    assert_false(arn_parse_number("1,2,3", ',', &value));

    static const char *const REFUSED[] = {"", "-", "1e", "1,5", "1 000", "0x10", "nan", "1e999"};
    for (int i = 0; i < ARN_COUNT_OF(REFUSED); i++)
        assert_false(arn_parse_number(REFUSED[i], '.', &value));
}

static void assert_as_printf(double value)
{
    char found[ARN_NINE_DIGITS_SIZE], expected[ARN_NINE_DIGITS_SIZE];
    assert_int_equal(arn_format_nine_digits(found, value),
                     snprintf(expected, sizeof expected, "%.9g", value));
    assert_string_equal(found, expected);
}

/* Near powers of ten, near ties, and for floats, which are often ties exactly. */
static void nine_digits_are_those_of_printf(void **state)
{
    (void)state;
    static const double EDGES[] = {0, 1, 1.5, 1.000000005, 1.234567885, 9.999999995, 9.99999999};
    for (int exponent = -12; exponent <= 12; exponent++) {
        const double power = pow(10, exponent);
        for (int k = 0; k < ARN_COUNT_OF(EDGES); k++) {
            assert_as_printf(EDGES[k] * power);
            assert_as_printf(nextafter(EDGES[k] * power, 0));
            assert_as_printf(-nextafter(EDGES[k] * power, INFINITY));
        }
        for (int k = 1; k < 4000; k++) {
            assert_as_printf(sin(k) * power);
            assert_as_printf((float)(sin(k) * power));
        }
    }
    assert_as_printf(-DBL_MAX);
    assert_as_printf(INFINITY);
}

static void assert_reads_as(const char *text, arn_date_order order, const char *expected)
{
    arn_date date;
    assert_true(arn_parse_date(text, order, &date));
    const arn_date_text written = arn_format_date(arn_date_to_seconds(date));
    assert_string_equal(written.text, expected);
}

static void clear_dates_ignore_the_order(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {"2021-03-02", "2021-03-02"},
        {"2021/3/2", "2021-03-02"},
        {"2 Mar 2021", "2021-03-02"},
        {"02-MAR-2021", "2021-03-02"},
        {"March 2, 2021", "2021-03-02"},
        {"2021-03-02 14:30", "2021-03-02T14:30:00"},
        {"2021-03-02T14:30:15.25Z", "2021-03-02T14:30:15"},
        {"2 Sept 2021 2:30 PM", "2021-09-02T14:30:00"},
        {"2021-03-02 12:00 AM", "2021-03-02"},
    };
    for (int i = 0; i < ARN_COUNT_OF(CASES); i++) {
        assert_reads_as(CASES[i][0], ARN_DAY_FIRST, CASES[i][1]);
        assert_reads_as(CASES[i][0], ARN_MONTH_FIRST, CASES[i][1]);
    }
    assert_reads_as("02/03/2021", ARN_DAY_FIRST, "2021-03-02");
    assert_reads_as("02/03/2021", ARN_MONTH_FIRST, "2021-02-03");
}

static void other_text_is_no_date(void **state)
{
    (void)state;
    static const char *const REFUSED[] = {
        "",
        "2021-02-29",
        "2021-03",
        "2/3/21",
        "44257",
        "2 Mart 2021",
        "2021-03-02 25:00",
        "2021-03-02T10:00+02:00",
        "Mar Apr 2021",
    };
    arn_date date;
    for (int i = 0; i < ARN_COUNT_OF(REFUSED); i++)
        assert_false(arn_parse_date(REFUSED[i], ARN_DAY_FIRST, &date));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_plain_numbers_are_read),
        cmocka_unit_test(nine_digits_are_those_of_printf),
        cmocka_unit_test(clear_dates_ignore_the_order),
        cmocka_unit_test(other_text_is_no_date),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
