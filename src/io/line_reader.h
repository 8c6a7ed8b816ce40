/* Reads a text file or a pipe of any length, a line at a time.
 *
 * Lines may end in LF, CR LF or CR, and a byte-order mark is passed over. Whatever keeps a file
 * from being read as text is ARN_BAD_INPUT. */
#ifndef ARN_IO_LINE_READER_H
#define ARN_IO_LINE_READER_H

#include "core/arena.h"

#include <stdio.h>

typedef struct arn_line_reader {
    arn_arena arena;
    const char *path;
    int number;          /* of the latest line, from 1 */
    bool lacks_line_end; /* the latest line does, so it is the last */

    FILE *file;
    char *buffer;
    char *next, *end; /* the text that is still to be handed out; *end is zero */
} arn_line_reader;

/* Close the reader after a failure too. */
arn_status arn_lines_open(arn_line_reader *lines, arn_context *context, const char *path);

/* Gives the next line without its end, or NULL after the last. The caller may change the text,
 * which lasts until the next call. */
arn_status arn_lines_next(arn_line_reader *lines, char **text);

void arn_lines_close(arn_line_reader *lines);

/* Leaves the message "path:line: ..." and yields ARN_BAD_INPUT. */
#define ARN_FAIL_AT(lines, line, ...)                                                  \
    (arn_set_message((lines)->arena.context, __VA_ARGS__),                             \
     ARN_FAIL((lines)->arena.context, ARN_BAD_INPUT, "%s:%d: %s", (lines)->path, line, \
              (lines)->arena.context->message))

#endif
