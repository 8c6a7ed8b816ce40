/* Reads a whole text file or pipe. */
#ifndef ARN_IO_TEXT_FILE_H
#define ARN_IO_TEXT_FILE_H

#include "core/arena.h"

/* A byte-order mark is passed over. Whatever keeps it from being read as text is ARN_BAD_INPUT. */
arn_status arn_read_text(arn_arena *arena, const char *path, const char **text);

/* A path that a file names: unless it is absolute, it starts from that file's folder. NULL if out
 * of memory. */
const char *arn_path_beside(arn_arena *arena, const char *file, const char *path);

#endif
