#include "io/text_file.h"

#include "core/confinement.h"
#include "io/utf8.h"

#include <errno.h>
#include <string.h>

enum {
    READ_SIZE = 1 << 16,
    LARGEST_FILE = 1 << 30
};

static arn_status read_stream(arn_arena *arena, const char *path, FILE *file, char **text)
{
    size_t size = 0;
    *text = NULL;
    do {
        *text = arn_arena_grow(arena, *text, size + READ_SIZE + 1, 1);
        if (!*text)
            return ARN_NO_MEMORY;
        const size_t count = fread(*text + size, 1, READ_SIZE, file);
        if (ferror(file))
            return ARN_FAIL(arena->context, ARN_BAD_INPUT, "%s: cannot read: %s", path,
                            strerror(errno));
        if (memchr(*text + size, '\0', count))
            return ARN_FAIL(arena->context, ARN_BAD_INPUT,
                            "%s:1: this is a workbook, UTF-16 or other binary data; "
                            "save it as text or CSV in UTF-8",
                            path);
        size += count;
        if (size > LARGEST_FILE)
            return ARN_FAIL(arena->context, ARN_BAD_INPUT, "%s: the file is over 1 GB", path);
    } while (!feof(file));
    return ARN_OK;
}

arn_status arn_read_text(arn_arena *arena, const char *path, const char **text)
{
    FILE *file;
    ARN_TRY(arn_open_input(arena->context, path, &file));
    char *bytes;
    const arn_status status = read_stream(arena, path, file, &bytes);
    fclose(file);
    ARN_TRY(status);
    *text = bytes + arn_utf8_mark_length(bytes);
    return ARN_OK;
}

const char *arn_path_beside(arn_arena *arena, const char *file, const char *path)
{
    const char *slash = strrchr(file, '/');
    const int folder_length = slash && path[0] != '/' ? (int)(slash + 1 - file) : 0;
    return arn_arena_print(arena, "%.*s%s", folder_length, file, path);
}
