/* A file of named arrays of numbers. The same calls write it and read it, so the two cannot differ.
 *
 * After a line of text that names the format, each array is a name of 24 bytes, padded with zeros,
 * a 64-bit count, the values, and a hash of them, all in the machine's byte order.
 * The first failure sticks, so only closing is checked. */
#ifndef ARN_IO_ARCHIVE_H
#define ARN_IO_ARCHIVE_H

#include "io/output.h"

#include <stdint.h>
#include <stdio.h>

typedef struct arn_archive {
    bool is_reading, is_pretending;
    arn_output output;

    arn_context *context;
    const char *path;
    FILE *input;
    arn_status status;
} arn_archive;

/* The file appears, in place of an older one, when it is closed. */
void arn_archive_write(arn_archive *archive, arn_context *context, const char *folder,
                       const char *name, const char *format);

/* `format` ends with a blank and its version. A file of any other is ARN_BAD_INPUT. */
void arn_archive_read(arn_archive *archive, arn_context *context, const char *path,
                      const char *format);

/* Adds to the end of a file that another rank has begun. */
void arn_archive_extend(arn_archive *archive, arn_context *context, const char *folder,
                        const char *name);

/* For a rank that goes through the motions of writing, while another writes. */
void arn_archive_pretend(arn_archive *archive, arn_context *context);

/* Takes on a failure from elsewhere. A file that is being written will then not appear. */
void arn_archive_note(arn_archive *archive, arn_status status);

/* A failed read may leave anything in the values. */
void arn_archive_array(arn_archive *archive, const char *name, double *values, size_t count);

void arn_archive_floats(arn_archive *archive, const char *name, float *values, size_t count);

enum {
    ARN_DOUBLE_SIZE = sizeof(double)
};

/* For a struct or an array that holds nothing but doubles. */
#define ARN_ARCHIVE(archive, name, object) \
    arn_archive_array(archive, name, (double *)&(object), sizeof(object) / ARN_DOUBLE_SIZE)

/* Returns the number that was written or read. One outside 0 to `most` is a failure, and reads as
 * 0. */
long long arn_archive_count(arn_archive *archive, const char *name, long long value,
                            long long most);

/* As two counts, the low half first. Returns whether what was written or read is this hash. */
bool arn_archive_hash(arn_archive *archive, const char *name, uint64_t hash);

/* Follows the last array. A file that is read must end there. */
void arn_archive_end(arn_archive *archive);

/* Returns the first failure. Close the archive after one too. */
arn_status arn_archive_close(arn_archive *archive);

/* When the next checkpoint is due, by arn_seconds(): after the seconds that the user has `asked`
 * for, or if that is 0, so late that checkpoints of the last one's `cost` take 1% of the time, and
 * after the `least` seconds. */
double arn_next_checkpoint(double asked, double cost, double least);

#endif
