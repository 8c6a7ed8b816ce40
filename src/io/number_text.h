/* Numbers as text, with a decimal point whatever the calling program's locale. */
#ifndef ARN_IO_NUMBER_TEXT_H
#define ARN_IO_NUMBER_TEXT_H

#include "core/context.h"

#include <stdarg.h>
#include <stdbool.h>

/* vsnprintf and snprintf in the C locale. */
int arn_format_list(char *text, size_t size, const char *format, va_list arguments);
int arn_format(char *text, size_t size, const char *format, ...) ARN_PRINTF(3);

enum {
    ARN_NINE_DIGITS_SIZE = 24
};

/* What "%.9g" gives, much faster for numbers of the usual sizes. Returns the length. */
int arn_format_nine_digits(char text[ARN_NINE_DIGITS_SIZE], double value);

/* For a message that quotes a user's text: its line ends become blanks. */
void arn_format_line(char *text, size_t size, const char *format, va_list arguments);

/* Accepts a finite decimal number, such as -1.5e3, with `decimal_mark` ('.' or ',') in it, and
 * nothing else: no blanks, hexadecimal digits, "nan" or "inf". */
bool arn_parse_number(const char *text, char decimal_mark, double *value);

/* Also accepts the other mark between thousands, where a decimal mark follows to show what it is:
 * 1,234.5 or 1.234,5. */
bool arn_parse_grouped_number(const char *text, char decimal_mark, double *value);

#endif
