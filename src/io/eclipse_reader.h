/* Reads the named arrays of an unformatted Eclipse file, one after another. Any fault of the file
 * is ARN_BAD_INPUT. */
#ifndef ARN_IO_ECLIPSE_READER_H
#define ARN_IO_ECLIPSE_READER_H

#include "io/eclipse.h"

#include <stdio.h>
#include <string.h>

typedef struct arn_eclipse_reader {
    arn_context *context;
    const char *path;
    FILE *file;
    off_t size, start, next; /* in bytes: of the file, the present values, and the next array */
    bool may_grow; /* set it after opening, so that an array that is not yet whole ends the file */

    /* Of the present array. The name is empty after the last. */
    char name[ARN_ECLIPSE_WORD + 1], type[5];
    size_t count;
} arn_eclipse_reader;

/* Close the reader after a failure too. */
arn_status arn_eclipse_open(arn_eclipse_reader *reader, arn_context *context, const char *path);
void arn_eclipse_close(arn_eclipse_reader *reader);

/* Moves to the next array, or to the first after opening, without reading its values. */
arn_status arn_eclipse_next(arn_eclipse_reader *reader);

/* The present array, which must hold finite numbers, and at `least` so many. */
arn_status arn_eclipse_read(const arn_eclipse_reader *reader, arn_arena *arena, size_t least,
                            double **values);
arn_status arn_eclipse_read_strings(const arn_eclipse_reader *reader, arn_arena *arena,
                                    size_t least, const char ***strings);

/* Some of its numbers, which need not be finite. */
arn_status arn_eclipse_read_part(const arn_eclipse_reader *reader, size_t first, size_t count,
                                 double *values);

static inline bool arn_eclipse_is_at(const arn_eclipse_reader *reader, const char *name)
{
    return strcmp(reader->name, name) == 0;
}

#endif
