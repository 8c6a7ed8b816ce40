#include "io/number_text.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_NUMBER = 100
};

/* Switches this thread alone, and returns what it had before. Asking for the C locale allocates
 * nothing in glibc or musl, so this is cheap and does not fail. */
static locale_t enter_c_locale(void)
{
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static void leave_c_locale(locale_t previous)
{
    freelocale(uselocale(previous));
}

int arn_format_list(char *text, size_t size, const char *format, va_list arguments)
{
    locale_t previous = enter_c_locale();
    const int length = vsnprintf(text, size, format, arguments);
    leave_c_locale(previous);
    return length;
}

void arn_format_line(char *text, size_t size, const char *format, va_list arguments)
{
    arn_format_list(text, size, format, arguments);
    while ((text = strpbrk(text, "\r\n")))
        *text = ' ';
}

int arn_format(char *text, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = arn_format_list(text, size, format, arguments);
    va_end(arguments);
    return length;
}

/* Writes digits / 10^decimals, without zeros at the end of its decimals. */
static int format_scaled(char *text, bool is_negative, long digits, int decimals)
{
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    char backwards[ARN_NINE_DIGITS_SIZE], *first = backwards + sizeof backwards;
    *--first = '\0';
    for (int place = 0; digits > 0 || place <= decimals; place++, digits /= 10) {
        if (place == decimals && place > 0)
            *--first = '.';
        *--first = (char)('0' + digits % 10);
    }
    if (is_negative)
        *--first = '-';
    const size_t size = backwards + sizeof backwards - first;
    memcpy(text, first, size);
    return (int)size - 1;
}

/* The power of ten is exact, so the product is off by under 1e-7. Only near a tie could that change
 * the rounding. Such numbers go to the C library, as do those that need an exponent. */
int arn_format_nine_digits(char text[ARN_NINE_DIGITS_SIZE], double value)
{
    int decimals = 0;
    double power = 1;
    for (; decimals < 12 && fabs(value) * power < 1e8; decimals++)
        power *= 10;
    const double scaled = fabs(value) * power;
    if (scaled >= 1e8 && scaled < 1e9 - 1) {
        const long digits = (long)(scaled + 0.5); /* NOLINT(bugprone-incorrect-roundings) */
        if (fabs(scaled - (double)digits) < 0.5 - 1e-6)
            return format_scaled(text, value < 0, digits, decimals);
    }
    return arn_format(text, ARN_NINE_DIGITS_SIZE, "%.9g", value);
}

bool arn_parse_number(const char *text, char decimal_mark, double *value)
{
    const size_t length = strlen(text);
    const char *allowed = decimal_mark == ',' ? "0123456789+-eE," : "0123456789+-eE.";
    if (length == 0 || length > LONGEST_NUMBER || strspn(text, allowed) != length)
        return false;

    char with_point[LONGEST_NUMBER + 1];
    memcpy(with_point, text, length + 1);
    char *mark = strchr(with_point, decimal_mark);
    if (mark)
        *mark = '.';

    char *end;
    locale_t previous = enter_c_locale();
    *value = strtod(with_point, &end);
    leave_c_locale(previous);
    return *end == '\0' && isfinite(*value);
}

bool arn_parse_grouped_number(const char *text, char decimal_mark, double *value)
{
    const char group_mark = decimal_mark == '.' ? ',' : '.';
    const char *decimals = strchr(text, decimal_mark);
    if (!decimals || strlen(text) > LONGEST_NUMBER)
        return arn_parse_number(text, decimal_mark, value);

    char plain[LONGEST_NUMBER + 1];
    size_t length = 0;
    for (const char *at = text; *at; at++) {
        const bool parts_thousands =
            *at == group_mark && at > text && at < decimals && (decimals - at) % 4 == 0;
        if (!parts_thousands)
            plain[length++] = *at;
    }
    plain[length] = '\0';
    return arn_parse_number(plain, decimal_mark, value);
}
