#include "io/eclipse_reader.h"

#include "core/confinement.h"

#include <ctype.h>
#include <endian.h>
#include <errno.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MARK = 4, /* bytes of a record's size, which stands before and after it */
    HEAD = 16,
    LARGEST_BLOCK = MARK + ARN_ECLIPSE_STRINGS_IN_BLOCK * ARN_ECLIPSE_WIDEST_STRING
};

static arn_status refuse(const arn_eclipse_reader *reader, const char *cause)
{
    return ARN_FAIL(reader->context, ARN_BAD_INPUT, "%s: %s%s%s", reader->path, reader->name,
                    *reader->name ? ": " : "", cause);
}

static uint32_t word_at(const unsigned char *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return be32toh(word);
}

static void copy_word(char *to, const unsigned char *from, int length)
{
    while (length > 0 && from[length - 1] == ' ')
        length--;
    for (int k = 0; k < length; k++)
        to[k] = isprint(from[k]) ? (char)from[k] : '?';
    to[length] = '\0';
}

static bool holds_text(const arn_eclipse_reader *reader)
{
    return reader->type[0] == 'C';
}

static size_t item_width(const arn_eclipse_reader *reader)
{
    if (strcmp(reader->type, "DOUB") == 0 || strcmp(reader->type, "CHAR") == 0)
        return 8;
    return holds_text(reader) ? strtoul(reader->type + 1, NULL, 10) : 4;
}

static size_t items_in_block(const arn_eclipse_reader *reader)
{
    return holds_text(reader) ? ARN_ECLIPSE_STRINGS_IN_BLOCK : ARN_ECLIPSE_NUMBERS_IN_BLOCK;
}

arn_status arn_eclipse_open(arn_eclipse_reader *reader, arn_context *context, const char *path)
{
    *reader = (arn_eclipse_reader){.context = context, .path = path};
    ARN_TRY(arn_open_input(context, path, &reader->file));
    struct stat found;
    if (fstat(fileno(reader->file), &found) != 0)
        return ARN_FAIL(context, ARN_BAD_INPUT, "%s: cannot read: %s", path, strerror(errno));
    reader->size = found.st_size;
    return ARN_OK;
}

void arn_eclipse_close(arn_eclipse_reader *reader)
{
    if (reader->file)
        fclose(reader->file);
    reader->file = NULL;
}

/* Most reads are of a head alone, for which a stream would fill its whole buffer. */
static bool read_at(const arn_eclipse_reader *reader, off_t place, void *bytes, size_t size)
{
    return pread(fileno(reader->file), bytes, size, place) == (ssize_t)size;
}

arn_status arn_eclipse_next(arn_eclipse_reader *reader)
{
    unsigned char head[MARK + HEAD + MARK];
    *reader->name = '\0';
    if (reader->next == reader->size ||
        (reader->may_grow && reader->next + (off_t)sizeof head > reader->size))
        return ARN_OK;
    if (!read_at(reader, reader->next, head, sizeof head) || word_at(head) != HEAD ||
        word_at(head + MARK + HEAD) != HEAD || head[MARK] == ' ')
        return refuse(reader, "it is damaged, or is no unformatted Eclipse file");
    copy_word(reader->name, head + MARK, ARN_ECLIPSE_WORD);
    reader->count = word_at(head + MARK + ARN_ECLIPSE_WORD);
    copy_word(reader->type, head + HEAD, 4);

    const size_t marks =
        (reader->count + items_in_block(reader) - 1) / items_in_block(reader) * 2 * MARK;
    reader->start = reader->next + (off_t)sizeof head;
    reader->next = reader->start + (off_t)(marks + reader->count * item_width(reader));
    if (reader->next <= reader->size)
        return ARN_OK;
    if (!reader->may_grow)
        return refuse(reader, "the file is cut short");
    *reader->name = '\0';
    return ARN_OK;
}

/* Fetches the block that an item lies in, and finds the item there. */
static arn_status read_block(const arn_eclipse_reader *reader, size_t item,
                             unsigned char block[LARGEST_BLOCK], const unsigned char **bytes)
{
    const size_t width = item_width(reader), most = items_in_block(reader);
    const size_t first = item / most * most;
    const size_t size = (reader->count - first < most ? reader->count - first : most) * width;
    const off_t place = reader->start + (off_t)(item / most * (MARK + most * width + MARK));
    if (MARK + size > LARGEST_BLOCK || !read_at(reader, place, block, MARK + size) ||
        word_at(block) != size)
        return refuse(reader, "a record is damaged");
    *bytes = block + MARK + (item - first) * width;
    return ARN_OK;
}

static double decode(char type, const unsigned char *bytes)
{
    const uint32_t word = word_at(bytes);
    if (type == 'I')
        return (int32_t)word;
    if (type == 'R') {
        float value;
        memcpy(&value, &word, sizeof value);
        return value;
    }
    const uint64_t bits = (uint64_t)word << 32 | word_at(bytes + 4);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static arn_status expect_numbers(const arn_eclipse_reader *reader, size_t least)
{
    if (*reader->type && strchr("IRD", *reader->type) && reader->count >= least)
        return ARN_OK;
    return ARN_FAIL(reader->context, ARN_BAD_INPUT,
                    "%s: %s has %zu items of the type %s; expected %zu numbers", reader->path,
                    reader->name, reader->count, reader->type, least);
}

arn_status arn_eclipse_read_part(const arn_eclipse_reader *reader, size_t first, size_t count,
                                 double *values)
{
    ARN_TRY(expect_numbers(reader, first + count));
    const size_t width = item_width(reader);
    unsigned char block[LARGEST_BLOCK];
    const unsigned char *bytes = NULL;
    for (size_t k = 0; k < count; k++, bytes += width) {
        if (k == 0 || (first + k) % ARN_ECLIPSE_NUMBERS_IN_BLOCK == 0)
            ARN_TRY(read_block(reader, first + k, block, &bytes));
        values[k] = decode(*reader->type, bytes);
    }
    return ARN_OK;
}

arn_status arn_eclipse_read(const arn_eclipse_reader *reader, arn_arena *arena, size_t least,
                            double **values)
{
    ARN_TRY(expect_numbers(reader, least));
    *values = ARN_NEW(arena, double, reader->count);
    ARN_TRY(arn_arena_status(arena));
    ARN_TRY(arn_eclipse_read_part(reader, 0, reader->count, *values));
    for (size_t k = 0; k < reader->count; k++)
        if (!isfinite((*values)[k]))
            return refuse(reader, "a value is not a finite number");
    return ARN_OK;
}

arn_status arn_eclipse_read_strings(const arn_eclipse_reader *reader, arn_arena *arena,
                                    size_t least, const char ***strings)
{
    if (!holds_text(reader) || reader->count < least)
        return refuse(reader, "expected more text");
    const size_t width = item_width(reader);
    char *text = arn_arena_allocate(arena, reader->count, width + 1);
    *strings = ARN_NEW(arena, const char *, reader->count);
    ARN_TRY(arn_arena_status(arena));
    unsigned char block[LARGEST_BLOCK];
    const unsigned char *bytes = NULL;
    for (size_t k = 0; k < reader->count; k++, bytes += width, text += width + 1) {
        if (k % ARN_ECLIPSE_STRINGS_IN_BLOCK == 0)
            ARN_TRY(read_block(reader, k, block, &bytes));
        (*strings)[k] = memcpy(text, bytes, width);
        for (size_t end = width; end > 0 && text[end - 1] == ' '; end--)
            text[end - 1] = '\0';
    }
    return ARN_OK;
}
