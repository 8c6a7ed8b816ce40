/* A buffered output file that a reader never finds half written.
 *
 * The first failure sticks and later writes do nothing, so only flushing and closing
 * are checked. */
#ifndef ARN_IO_OUTPUT_H
#define ARN_IO_OUTPUT_H

#include "core/arena.h"

#include <sys/types.h>

typedef enum arn_output_mode {
    ARN_OUTPUT_WHOLE,   /* appears, by a rename, when it is closed */
    ARN_OUTPUT_GROWING, /* appears at once, and gains a whole record at each flush */
    ARN_OUTPUT_RESUMED, /* the same, but it goes on from the end of the file that is there */
    ARN_OUTPUT_STREAM,  /* a pipe or a device, which takes the text as it comes */
    ARN_OUTPUT_TEXT     /* no file: all stays in the buffer */
} arn_output_mode;

typedef struct arn_output {
    arn_arena arena;
    arn_output_mode mode;
    const char *path;
    const char *working_path; /* a hidden name until a whole file is closed */
    bool is_open;
    int descriptor;
    int error; /* the errno of the first failure, or 0 */
    char *buffer;
    size_t buffered;
    off_t written;
} arn_output;

/* Starts the file `name` in `folder`. It replaces an older file of that name. */
void arn_output_open(arn_output *output, arn_context *context, const char *folder, const char *name,
                     arn_output_mode mode);

/* Starts a whole file at a path that a user chose. Links are followed, and what a rename must not
 * replace, such as a pipe or /dev/stdout, is written as a stream. */
void arn_output_open_path(arn_output *output, arn_context *context, const char *path);

static inline arn_output arn_text_output(arn_context *context)
{
    return (arn_output){.arena.context = context, .mode = ARN_OUTPUT_TEXT};
}

/* Returns the file's next `size` bytes for the caller to fill at once, or NULL after a failure. */
char *arn_output_claim(arn_output *output, size_t size);

void arn_output_write(arn_output *output, const void *bytes, size_t size);
void arn_output_text(arn_output *output, const char *text);

/* Formats in the C locale. */
void arn_output_print(arn_output *output, const char *format, ...) ARN_PRINTF(2);

/* With nine digits, which tell any two floats apart. */
void arn_output_number(arn_output *output, double value);

void arn_output_base64(arn_output *output, const void *bytes, size_t size);

/* Ends a record. If it cannot be written in full, none of it stays in the file. */
arn_status arn_output_flush(arn_output *output);

/* Drops all that a resumed file has beyond `length` bytes, flushed or not. */
arn_status arn_output_cut(arn_output *output, off_t length);

/* Frees everything, after a failure too. Accepts a zeroed struct that was never opened. */
arn_status arn_output_close(arn_output *output);

/* Closes a whole file so that it never appears, and leaves no message. */
void arn_output_discard(arn_output *output);

#endif
