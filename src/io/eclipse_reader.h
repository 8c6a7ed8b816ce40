/* Reads the named arrays of an unformatted Eclipse file, one after another. Any fault of the file
 * is ARN_BAD_INPUT. */
#ifndef ARN_IO_ECLIPSE_READER_H
#define ARN_IO_ECLIPSE_READER_H

#include "io/eclipse.h"

#include <stdio.h>

typedef struct arn_eclipse_reader {
    arn_context *context;
    const char *path;
    FILE *file;
    off_t size, next; /* in bytes: of the file, and where the next array starts */

    /* Of the present array. The name is empty after the last. */
    char name[ARN_ECLIPSE_WORD + 1], type[5];
    size_t count;
} arn_eclipse_reader;

/* Close the reader after a failure too. */
arn_status arn_eclipse_open(arn_eclipse_reader *reader, arn_context *context, const char *path);
void arn_eclipse_close(arn_eclipse_reader *reader);

arn_status arn_eclipse_next(arn_eclipse_reader *reader);

/* The present array, which must hold finite numbers, and at `least` so many. */
arn_status arn_eclipse_read(arn_eclipse_reader *reader, arn_arena *arena, size_t least,
                            double **values);

/* The present array's first string. */
arn_status arn_eclipse_read_word(arn_eclipse_reader *reader, char word[ARN_ECLIPSE_WORD + 1]);

#endif
