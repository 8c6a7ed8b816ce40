#include "io/eclipse.h"

#include <endian.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

_Static_assert(sizeof(int) == 4 && sizeof(float) == 4, "INTE and REAL take four bytes");

/* Turns `count` values in memory into items of `width` bytes in the file. */
typedef void encoder(char *to, const void *from, size_t count, size_t width);

typedef struct array_type {
    const char *name;
    size_t size_in_memory, width, block;
    encoder *encode;
} array_type;

static void put_word(char *to, uint32_t word)
{
    word = htobe32(word);
    memcpy(to, &word, sizeof word);
}

static void put_padded(char *to, const char *text, size_t width)
{
    memset(to, ' ', width);
    if (text)
        memcpy(to, text, strnlen(text, width));
}

static void encode_words(char *to, const void *from, size_t count, size_t width)
{
    (void)width;
    for (size_t i = 0; i < count; i++) {
        uint32_t word;
        memcpy(&word, (const char *)from + i * sizeof word, sizeof word);
        put_word(to + i * sizeof word, word);
    }
}

static void encode_doubles(char *to, const void *from, size_t count, size_t width)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, (const double *)from + i, sizeof bits);
        bits = htobe64(bits);
        memcpy(to + i * width, &bits, sizeof bits);
    }
}

static void encode_bools(char *to, const void *from, size_t count, size_t width)
{
    for (size_t i = 0; i < count; i++)
        put_word(to + i * width, ((const bool *)from)[i] ? UINT32_MAX : 0);
}

static void encode_strings(char *to, const void *from, size_t count, size_t width)
{
    for (size_t i = 0; i < count; i++)
        put_padded(to + i * width, ((const char *const *)from)[i], width);
}

/* A Fortran record has its size before and after it. Returns the room between the two. */
static char *claim_record(arn_output *output, size_t size)
{
    char *record = arn_output_claim(output, 4 + size + 4);
    if (!record)
        return NULL;
    put_word(record, (uint32_t)size);
    put_word(record + 4 + size, (uint32_t)size);
    return record + 4;
}

static void write_header(arn_output *output, const char *name, size_t count, const char *type)
{
    char *header = claim_record(output, ARN_ECLIPSE_WORD + 4 + 4);
    if (!header)
        return;
    put_padded(header, name, ARN_ECLIPSE_WORD);
    put_word(header + ARN_ECLIPSE_WORD, (uint32_t)count);
    put_padded(header + ARN_ECLIPSE_WORD + 4, type, 4);
}

static void write_array(arn_output *output, const char *name, const void *values, size_t count,
                        array_type type)
{
    write_header(output, name, count, type.name);
    for (size_t first = 0; first < count; first += type.block) {
        const size_t items = count - first < type.block ? count - first : type.block;
        char *block = claim_record(output, items * type.width);
        if (!block)
            return;
        type.encode(block, (const char *)values + first * type.size_in_memory, items, type.width);
    }
}

void arn_eclipse_write_ints(arn_output *output, const char *name, const int *values, size_t count)
{
    const array_type type = {"INTE", sizeof *values, 4, ARN_ECLIPSE_NUMBERS_IN_BLOCK, encode_words};
    write_array(output, name, values, count, type);
}

void arn_eclipse_write_floats(arn_output *output, const char *name, const float *values,
                              size_t count)
{
    const array_type type = {"REAL", sizeof *values, 4, ARN_ECLIPSE_NUMBERS_IN_BLOCK, encode_words};
    write_array(output, name, values, count, type);
}

void arn_eclipse_write_doubles(arn_output *output, const char *name, const double *values,
                               size_t count)
{
    const array_type type = {"DOUB", sizeof *values, 8, ARN_ECLIPSE_NUMBERS_IN_BLOCK,
                             encode_doubles};
    write_array(output, name, values, count, type);
}

void arn_eclipse_write_bools(arn_output *output, const char *name, const bool *values, size_t count)
{
    const array_type type = {"LOGI", sizeof *values, 4, ARN_ECLIPSE_NUMBERS_IN_BLOCK, encode_bools};
    write_array(output, name, values, count, type);
}

size_t arn_eclipse_string_width(const char *const *values, size_t count)
{
    size_t width = ARN_ECLIPSE_WORD;
    for (size_t i = 0; i < count; i++) {
        const size_t length = values[i] ? strnlen(values[i], ARN_ECLIPSE_WIDEST_STRING) : 0;
        if (length > width)
            width = length;
    }
    return width;
}

void arn_eclipse_write_strings(arn_output *output, const char *name, const char *const *values,
                               size_t count)
{
    const size_t width = arn_eclipse_string_width(values, count);
    char type_name[24] = "CHAR";
    if (width > ARN_ECLIPSE_WORD)
        snprintf(type_name, sizeof type_name, "C%03zu", width);
    const array_type type = {type_name, sizeof *values, width, ARN_ECLIPSE_STRINGS_IN_BLOCK,
                             encode_strings};
    write_array(output, name, values, count, type);
}

void arn_eclipse_write_marker(arn_output *output, const char *name)
{
    write_header(output, name, 0, "MESS");
}
