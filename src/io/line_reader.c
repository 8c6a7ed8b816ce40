#include "io/line_reader.h"

#include "core/confinement.h"
#include "io/utf8.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

enum {
    BUFFER_SIZE = 1 << 20 /* and so the longest line */
};

static const struct {
    const char *first_bytes, *tool;
} PACKINGS[] = {
    {"\x1F\x8B", "gunzip"},  {"\xFD\x37zXZ", "unxz"},        {"BZh", "bunzip2"},
    {"PK\x03\x04", "unzip"}, {"\x28\xB5\x2F\xFD", "unzstd"},
};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Moves the unread text to the front of the buffer, and reads on behind it. */
static arn_status refill(arn_line_reader *lines)
{
    const size_t kept = (size_t)(lines->end - lines->next);
    if (kept == BUFFER_SIZE)
        return ARN_FAIL_AT(lines, lines->number + 1,
                           "the line is over 1 MB long; expected text in short lines");
    memmove(lines->buffer, lines->next, kept);
    const size_t count = fread(lines->buffer + kept, 1, BUFFER_SIZE - kept, lines->file);
    if (ferror(lines->file))
        return ARN_FAIL(lines->arena.context, ARN_BAD_INPUT, "%s: cannot read: %s", lines->path,
                        strerror(errno));
    lines->next = lines->buffer;
    lines->end = lines->buffer + kept + count;
    *lines->end = '\0';
    return ARN_OK;
}

arn_status arn_lines_open(arn_line_reader *lines, arn_context *context, const char *path)
{
    *lines = (arn_line_reader){.arena.context = context, .path = path};
    lines->buffer = lines->next = lines->end = ARN_NEW(&lines->arena, char, BUFFER_SIZE + 1);
    if (!lines->buffer)
        return ARN_NO_MEMORY;
    ARN_TRY(arn_open_input(context, path, &lines->file));
    ARN_TRY(refill(lines));

    for (int i = 0; i < ARN_COUNT_OF(PACKINGS); i++)
        if (starts_with(lines->next, PACKINGS[i].first_bytes))
            return ARN_FAIL_AT(lines, 1,
                               "the file is compressed; expected text, so unpack it with %s first",
                               PACKINGS[i].tool);
    lines->next += arn_utf8_mark_length(lines->next);
    return ARN_OK;
}

/* Finds the line end or the zero byte at which the next line stops. */
static arn_status find_stop(arn_line_reader *lines, char **stop)
{
    for (;;) {
        *stop = lines->next + strcspn(lines->next, "\r\n");
        /* A CR needs the byte after it, which may be its LF. */
        if (*stop + (**stop == '\r') < lines->end || feof(lines->file))
            return ARN_OK;
        ARN_TRY(refill(lines));
    }
}

arn_status arn_lines_next(arn_line_reader *lines, char **text)
{
    *text = NULL;
    if (lines->number == INT_MAX)
        return ARN_FAIL_AT(lines, lines->number, "the file is too long; expected under 2^31 lines");
    char *stop;
    ARN_TRY(find_stop(lines, &stop));
    if (lines->next == lines->end)
        return ARN_OK;

    lines->number++;
    lines->lacks_line_end = stop == lines->end;
    if (*stop == '\0' && !lines->lacks_line_end)
        return ARN_FAIL_AT(lines, lines->number,
                           "the line holds a NUL byte, as binary, damaged and UTF-16 files do; "
                           "expected text in ASCII or UTF-8");
    *text = lines->next;
    lines->next = lines->lacks_line_end ? stop : stop + 1 + (stop[0] == '\r' && stop[1] == '\n');
    *stop = '\0';
    return ARN_OK;
}

void arn_lines_close(arn_line_reader *lines)
{
    if (lines->file)
        fclose(lines->file);
    arn_arena_release(&lines->arena);
}
