/* The named arrays of Eclipse's binary files: big-endian Fortran records, first a header with the
 * name, count and type, then the values in blocks. Names have at most 8 characters. */
#ifndef ARN_IO_ECLIPSE_H
#define ARN_IO_ECLIPSE_H

#include "io/output.h"

enum {
    ARN_ECLIPSE_NUMBERS_IN_BLOCK = 1000,
    ARN_ECLIPSE_STRINGS_IN_BLOCK = 105,
    ARN_ECLIPSE_WORD = 8,          /* the width of an ordinary string */
    ARN_ECLIPSE_WIDEST_STRING = 99 /* longer ones are cut */
};

void arn_eclipse_write_ints(arn_output *output, const char *name, const int *values, size_t count);
void arn_eclipse_write_floats(arn_output *output, const char *name, const float *values,
                              size_t count);
void arn_eclipse_write_doubles(arn_output *output, const char *name, const double *values,
                               size_t count);
void arn_eclipse_write_bools(arn_output *output, const char *name, const bool *values,
                             size_t count);

/* The width that these strings get: ARN_ECLIPSE_WORD, or that of the longest. NULL is blank. */
size_t arn_eclipse_string_width(const char *const *values, size_t count);

/* The type is CHAR, or C0nn for a greater width. */
void arn_eclipse_write_strings(arn_output *output, const char *name, const char *const *values,
                               size_t count);

/* An array without values that marks a place, such as STARTSOL. */
void arn_eclipse_write_marker(arn_output *output, const char *name);

#endif
