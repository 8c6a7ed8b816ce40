#include "io/eclipse_reader.h"

#include <ctype.h>
#include <endian.h>
#include <errno.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MARK = 4, /* bytes of a record's size, which stands before and after it */
    HEAD = 16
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

arn_status arn_eclipse_open(arn_eclipse_reader *reader, arn_context *context, const char *path)
{
    *reader = (arn_eclipse_reader){.context = context, .path = path, .file = fopen(path, "rb")};
    struct stat found;
    if (!reader->file || fstat(fileno(reader->file), &found) != 0)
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

arn_status arn_eclipse_next(arn_eclipse_reader *reader)
{
    unsigned char head[MARK + HEAD + MARK];
    *reader->name = '\0';
    if (reader->next == reader->size)
        return ARN_OK;
    if (fseeko(reader->file, reader->next, SEEK_SET) != 0 ||
        fread(head, sizeof head, 1, reader->file) != 1 || word_at(head) != HEAD ||
        word_at(head + MARK + HEAD) != HEAD || head[MARK] == ' ')
        return refuse(reader, "it is damaged, or is no unformatted Eclipse file");
    copy_word(reader->name, head + MARK, ARN_ECLIPSE_WORD);
    reader->count = word_at(head + MARK + ARN_ECLIPSE_WORD);
    copy_word(reader->type, head + HEAD, 4);

    const size_t block =
        holds_text(reader) ? ARN_ECLIPSE_STRINGS_IN_BLOCK : ARN_ECLIPSE_NUMBERS_IN_BLOCK;
    const size_t marks = (reader->count + block - 1) / block * 2 * MARK;
    reader->next += (off_t)(sizeof head + marks + reader->count * item_width(reader));
    return reader->next <= reader->size ? ARN_OK : refuse(reader, "the file is cut short");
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

arn_status arn_eclipse_read(arn_eclipse_reader *reader, arn_arena *arena, size_t least,
                            double **values)
{
    if (!*reader->type || !strchr("IRD", *reader->type) || reader->count < least)
        return ARN_FAIL(reader->context, ARN_BAD_INPUT,
                        "%s: %s has %zu items of the type %s; expected %zu numbers", reader->path,
                        reader->name, reader->count, reader->type, least);
    *values = ARN_NEW(arena, double, reader->count);
    ARN_TRY(arn_arena_status(arena));
    const size_t width = item_width(reader), most = ARN_ECLIPSE_NUMBERS_IN_BLOCK;
    for (size_t done = 0; done < reader->count; done += most) {
        unsigned char block[MARK + sizeof(double) * ARN_ECLIPSE_NUMBERS_IN_BLOCK + MARK];
        const size_t count = reader->count - done < most ? reader->count - done : most;
        if (fread(block, MARK + count * width + MARK, 1, reader->file) != 1 ||
            word_at(block) != count * width)
            return refuse(reader, "a record is damaged");
        for (size_t k = 0; k < count; k++) {
            (*values)[done + k] = decode(*reader->type, block + MARK + k * width);
            if (!isfinite((*values)[done + k]))
                return refuse(reader, "a value is not a finite number");
        }
    }
    return ARN_OK;
}

arn_status arn_eclipse_read_word(arn_eclipse_reader *reader, char word[ARN_ECLIPSE_WORD + 1])
{
    unsigned char bytes[MARK + ARN_ECLIPSE_WORD];
    if (!holds_text(reader) || reader->count == 0 ||
        fread(bytes, sizeof bytes, 1, reader->file) != 1)
        return refuse(reader, "expected some text");
    copy_word(word, bytes + MARK, ARN_ECLIPSE_WORD);
    return ARN_OK;
}
