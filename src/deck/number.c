#include "deck/number.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_DIGITS = 80,
    EXACT_DIGITS = 15, /* a double holds every integer of this many digits */
    EXACT_POWER = 22,  /* and every power of ten up to this one */
    MAX_EXPONENT = 9999
};

static const double POWERS_OF_TEN[EXACT_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* The number is the integer `digits` times ten to the `exponent`. */
typedef struct decimal {
    char digits[MAX_DIGITS + 16];
    int digit_count, exponent;
    uint64_t integer; /* meaningful up to EXACT_DIGITS */
} decimal;

static const char *scan_sign(const char *at, const char *end, int *sign)
{
    *sign = at < end && *at == '-' ? -1 : 1;
    return at < end && (*at == '-' || *at == '+') ? at + 1 : at;
}

static const char *scan_digits(const char *at, const char *end, decimal *number)
{
    for (; at < end && arn_is_digit(*at) && number->digit_count < MAX_DIGITS; at++) {
        number->digits[number->digit_count++] = *at;
        number->integer = 10 * number->integer + (uint64_t)(*at - '0');
    }
    return at;
}

static bool scan_exponent(const char *at, const char *end, decimal *number)
{
    if (*at != 'e' && *at != 'E' && *at != 'd' && *at != 'D')
        return false;
    int sign = 1;
    at = scan_sign(at + 1, end, &sign);
    if (at == end)
        return false;
    int exponent = 0;
    for (; at < end && arn_is_digit(*at); at++)
        if (exponent < MAX_EXPONENT)
            exponent = 10 * exponent + (*at - '0');
    number->exponent += sign * exponent;
    return at == end;
}

static double nearest_double(decimal *number)
{
    /* One operation on two exact operands rounds correctly. */
    if (number->digit_count <= EXACT_DIGITS && abs(number->exponent) <= EXACT_POWER) {
        const double power = POWERS_OF_TEN[abs(number->exponent)];
        const double integer = (double)number->integer;
        return number->exponent < 0 ? integer / power : integer * power;
    }
    /* Without a decimal point, strtod() reads the same in every locale. */
    snprintf(number->digits + number->digit_count, sizeof number->digits - MAX_DIGITS, "e%d",
             number->exponent);
    return strtod(number->digits, NULL);
}

bool arn_parse_deck_number(const char *text, int length, double *value)
{
    const char *end = text + length;
    decimal number;
    number.digit_count = number.exponent = 0;
    number.integer = 0;

    int sign = 1;
    const char *at = scan_digits(scan_sign(text, end, &sign), end, &number);
    if (at < end && *at == '.') {
        const char *fraction = at + 1;
        at = scan_digits(fraction, end, &number);
        number.exponent = -(int)(at - fraction);
    }
    if (number.digit_count == 0 || (at < end && !scan_exponent(at, end, &number)))
        return false;
    *value = sign * nearest_double(&number);
    return isfinite(*value);
}
