#include "io/archive.h"

#include "core/hash.h"
#include "core/timer.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>

enum {
    PIECE = 65536 /* bytes that pass through the output's buffer at once */
};

typedef struct array_head {
    char name[24];
    uint64_t count;
} array_head;

static void refuse(arn_archive *archive, const char *where)
{
    if (archive->status == ARN_OK)
        archive->status =
            ARN_FAIL(archive->context, ARN_BAD_INPUT,
                     "%s: damaged at '%s'; expected it as Arenite wrote it", archive->path, where);
}

static void read_expected(arn_archive *archive, const char *where, const void *expected,
                          size_t size)
{
    for (size_t k = 0; k < size && archive->status == ARN_OK; k++)
        if (fgetc(archive->input) != ((const unsigned char *)expected)[k])
            refuse(archive, where);
}

/* The line ends with the version. */
static void read_format(arn_archive *archive, const char *format)
{
    const char *digits = strrchr(format, ' ') + 1;
    read_expected(archive, format, format, digits - format);
    char rest[8] = "", *end = rest;
    const long own = strtol(digits, NULL, 10),
               found = fgets(rest, sizeof rest, archive->input) ? strtol(rest, &end, 10) : 0;
    if (found < own || !isdigit((unsigned char)*rest) || *end != '\n')
        refuse(archive, format);
    else if (found > own && archive->status == ARN_OK)
        archive->status = ARN_FAIL(archive->context, ARN_BAD_INPUT, "%s: " ARN_LATER_FORMAT,
                                   archive->path, found, own);
}

void arn_archive_write(arn_archive *archive, arn_context *context, const char *folder,
                       const char *name, const char *format)
{
    *archive = (arn_archive){.context = context};
    arn_output_open(&archive->output, context, folder, name, ARN_OUTPUT_WHOLE);
    arn_output_print(&archive->output, "%s\n", format);
}

void arn_archive_read(arn_archive *archive, arn_context *context, const char *path,
                      const char *format)
{
    *archive = (arn_archive){
        .is_reading = true, .context = context, .path = path, .input = fopen(path, "rbe")};
    if (!archive->input)
        archive->status =
            ARN_FAIL(context, ARN_BAD_INPUT, "%s: cannot read: %s", path, strerror(errno));
    else
        read_format(archive, format);
}

void arn_archive_extend(arn_archive *archive, arn_context *context, const char *folder,
                        const char *name)
{
    *archive = (arn_archive){.context = context};
    arn_output_open(&archive->output, context, folder, name, ARN_OUTPUT_RESUMED);
}

void arn_archive_pretend(arn_archive *archive, arn_context *context)
{
    *archive = (arn_archive){.is_pretending = true, .context = context};
}

void arn_archive_note(arn_archive *archive, arn_status status)
{
    if (archive->status == ARN_OK)
        archive->status = status;
}

static void write_pieces(arn_archive *archive, const char *bytes, size_t size)
{
    for (size_t done = 0; done < size; done += PIECE) {
        arn_output_write(&archive->output, bytes + done, size - done < PIECE ? size - done : PIECE);
        if (archive->output.mode == ARN_OUTPUT_GROWING)
            arn_archive_note(archive, arn_output_flush(&archive->output));
    }
}

static void transfer(arn_archive *archive, const char *name, void *values, size_t count,
                     size_t size)
{
    if (archive->is_pretending)
        return;
    array_head head = {.count = count};
    snprintf(head.name, sizeof head.name, "%s", name);
    if (archive->is_reading) {
        read_expected(archive, name, &head, sizeof head);
        if (archive->status == ARN_OK && count > 0 &&
            fread(values, size, count, archive->input) != count)
            refuse(archive, name);
    } else {
        arn_output_write(&archive->output, &head, sizeof head);
        write_pieces(archive, values, count * size);
    }

    const uint64_t hash = arn_hash(0, values, count * size);
    if (archive->is_reading)
        read_expected(archive, name, &hash, sizeof hash);
    else
        arn_output_write(&archive->output, &hash, sizeof hash);
}

void arn_archive_array(arn_archive *archive, const char *name, double *values, size_t count)
{
    transfer(archive, name, values, count, sizeof *values);
}

void arn_archive_floats(arn_archive *archive, const char *name, float *values, size_t count)
{
    transfer(archive, name, values, count, sizeof *values);
}

long long arn_archive_count(arn_archive *archive, const char *name, long long value, long long most)
{
    double number = (double)value;
    arn_archive_array(archive, name, &number, 1);
    if (!archive->is_reading)
        return value;
    if (!(number >= 0 && number <= (double)most))
        refuse(archive, name);
    return archive->status == ARN_OK ? (long long)number : 0;
}

bool arn_archive_hash(arn_archive *archive, const char *name, uint64_t hash)
{
    bool is_same = true;
    for (int half = 0; half < 2; half++) {
        const long long own = (uint32_t)(hash >> 32 * half);
        is_same &= arn_archive_count(archive, name, own, UINT32_MAX) == own;
    }
    return is_same;
}

void arn_archive_end(arn_archive *archive)
{
    if (archive->is_reading && archive->status == ARN_OK && fgetc(archive->input) != EOF)
        refuse(archive, "the end");
}

arn_status arn_archive_close(arn_archive *archive)
{
    if (!archive->is_reading && !archive->is_pretending && archive->status == ARN_OK)
        return arn_output_close(&archive->output);
    arn_output_discard(&archive->output);
    if (archive->input)
        fclose(archive->input);
    return archive->status;
}

double arn_next_checkpoint(double asked, double cost, double least)
{
    return arn_seconds() + (asked > 0 ? asked : fmax(100 * cost, least));
}
