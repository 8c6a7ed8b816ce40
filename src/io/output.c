#include "io/output.h"

#include "io/folder.h"
#include "io/number_text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SPILL_SIZE = 1 << 16, /* a whole file keeps about this much in memory */
    USUAL_LINE = 256
};

static void note_failure(arn_output *output)
{
    if (!output->error)
        output->error = errno;
}

static arn_status status_of(const arn_output *output)
{
    ARN_TRY(arn_arena_status(&output->arena));
    if (!output->error)
        return ARN_OK;
    return ARN_FAIL(output->arena.context, ARN_IO_ERROR, "%s: cannot write: %s", output->path,
                    strerror(output->error));
}

static bool has_failed(const arn_output *output)
{
    return output->error || output->arena.failed;
}

static void adopt(arn_output *output, int descriptor)
{
    output->descriptor = descriptor;
    output->is_open = descriptor >= 0;
    if (!output->is_open)
        note_failure(output);
}

/* Starts the file at output->path, which is NULL if memory ran out. */
static void create_file(arn_output *output)
{
    if (has_failed(output))
        return;
    const char *slash = strrchr(output->path, '/');
    const char *name = slash ? slash + 1 : output->path;
    output->working_path = output->mode == ARN_OUTPUT_WHOLE
                               ? arn_arena_print(&output->arena, "%.*s" ARN_PARTIAL_NAME,
                                                 (int)(name - output->path), output->path, name)
                               : output->path;
    if (has_failed(output))
        return;

    /* A new file, so that links to the old one and its readers are left in peace. */
    unlink(output->working_path);
    adopt(output, open(output->working_path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
}

void arn_output_open(arn_output *output, arn_context *context, const char *folder, const char *name,
                     arn_output_mode mode)
{
    *output = (arn_output){.arena.context = context, .mode = mode};
    output->path = arn_arena_print(&output->arena, "%s/%s", folder, name);
    if (mode != ARN_OUTPUT_RESUMED) {
        create_file(output);
    } else if (output->path) {
        output->mode = ARN_OUTPUT_GROWING;
        adopt(output, open(output->path, O_WRONLY | O_APPEND | O_CLOEXEC));
        output->written = output->is_open ? lseek(output->descriptor, 0, SEEK_END) : 0;
    }
}

/* The descriptor that a path such as /dev/stdout or /dev/fd/3 stands for, or -1. */
static int named_descriptor(const char *path)
{
    static const char *const FOLDERS[] = {"/dev/fd/", "/proc/self/fd/"};
    if (strcmp(path, "/dev/stdout") == 0)
        return STDOUT_FILENO;
    if (strcmp(path, "/dev/stderr") == 0)
        return STDERR_FILENO;
    for (int i = 0; i < ARN_COUNT_OF(FOLDERS); i++) {
        if (strncmp(path, FOLDERS[i], strlen(FOLDERS[i])) != 0)
            continue;
        char *end;
        const long number = strtol(path + strlen(FOLDERS[i]), &end, 10);
        if (*end == '\0' && end[-1] != '/' && number >= 0 && number <= INT_MAX)
            return (int)number;
    }
    return -1;
}

void arn_output_open_path(arn_output *output, arn_context *context, const char *path)
{
    *output = (arn_output){.arena.context = context, .mode = ARN_OUTPUT_STREAM, .path = path};

    /* Opening it afresh would write over what a redirected stream holds already. */
    const int descriptor = named_descriptor(path);
    if (descriptor >= 0) {
        adopt(output, fcntl(descriptor, F_DUPFD_CLOEXEC, 0));
        return;
    }

    struct stat found;
    char target[PATH_MAX];
    const bool is_link = lstat(path, &found) == 0 && S_ISLNK(found.st_mode);
    const bool is_special = stat(path, &found) == 0 && !S_ISREG(found.st_mode);
    if (is_special || (is_link && !realpath(path, target))) {
        adopt(output, open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
        return;
    }
    output->mode = ARN_OUTPUT_WHOLE;
    output->path = arn_arena_print(&output->arena, "%s", is_link ? target : path);
    create_file(output);
}

static void write_buffer(arn_output *output)
{
    size_t done = 0;
    while (done < output->buffered && !has_failed(output)) {
        const ssize_t count =
            write(output->descriptor, output->buffer + done, output->buffered - done);
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EINTR)
            note_failure(output);
    }
    if (done == output->buffered)
        output->written += (off_t)done;
    else if (done > 0 && output->mode == ARN_OUTPUT_GROWING &&
             ftruncate(output->descriptor, output->written) != 0)
        note_failure(output);
    output->buffered = 0;
}

char *arn_output_claim(arn_output *output, size_t size)
{
    if (output->is_open && output->mode != ARN_OUTPUT_GROWING && output->buffered >= SPILL_SIZE)
        write_buffer(output);
    if (has_failed(output))
        return NULL;
    char *buffer = arn_arena_grow(&output->arena, output->buffer, output->buffered + size, 1);
    if (!buffer)
        return NULL;
    output->buffer = buffer;
    output->buffered += size;
    return buffer + output->buffered - size;
}

void arn_output_write(arn_output *output, const void *bytes, size_t size)
{
    char *room = arn_output_claim(output, size);
    if (room)
        memcpy(room, bytes, size);
}

void arn_output_text(arn_output *output, const char *text)
{
    arn_output_write(output, text, strlen(text));
}

void arn_output_print(arn_output *output, const char *format, ...)
{
    char line[USUAL_LINE];
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)arn_format_list(line, sizeof line, format, arguments);
    va_end(arguments);
    if (length < sizeof line) {
        arn_output_write(output, line, length);
        return;
    }

    char *room = arn_output_claim(output, length + 1);
    if (!room)
        return;
    va_start(arguments, format);
    arn_format_list(room, length + 1, format, arguments);
    va_end(arguments);
    output->buffered--; /* the closing zero */
}

void arn_output_number(arn_output *output, double value)
{
    char text[ARN_NINE_DIGITS_SIZE] = "0";
    arn_output_write(output, text, value == 0 ? 1 : arn_format_nine_digits(text, value));
}

void arn_output_base64(arn_output *output, const void *bytes, size_t size)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = size > 0 ? arn_output_claim(output, (size + 2) / 3 * 4) : NULL;
    const unsigned char *from = bytes;
    for (size_t k = 0; text && k < size; k += 3) {
        const bool has_second = k + 1 < size, has_third = k + 2 < size;
        const int group =
            from[k] << 16 | (has_second ? from[k + 1] << 8 : 0) | (has_third ? from[k + 2] : 0);
        *text++ = DIGITS[group >> 18];
        *text++ = DIGITS[group >> 12 & 63];
        *text++ = (char)(has_second ? DIGITS[group >> 6 & 63] : '=');
        *text++ = (char)(has_third ? DIGITS[group & 63] : '=');
    }
}

arn_status arn_output_flush(arn_output *output)
{
    write_buffer(output);
    return status_of(output);
}

arn_status arn_output_cut(arn_output *output, off_t length)
{
    if (!has_failed(output) && ftruncate(output->descriptor, length) != 0)
        note_failure(output);
    output->buffered = 0;
    output->written = length;
    return status_of(output);
}

static void close_file(arn_output *output)
{
    write_buffer(output);
    if (close(output->descriptor) != 0)
        note_failure(output);
    if (output->mode != ARN_OUTPUT_WHOLE)
        return;
    if (!has_failed(output) && rename(output->working_path, output->path) != 0)
        note_failure(output);
    if (has_failed(output))
        unlink(output->working_path);
}

arn_status arn_output_close(arn_output *output)
{
    if (output->is_open)
        close_file(output);
    const arn_status status = status_of(output);
    arn_arena_release(&output->arena);
    *output = (arn_output){0};
    return status;
}

void arn_output_discard(arn_output *output)
{
    output->error = ECANCELED;
    if (output->is_open)
        close_file(output);
    arn_arena_release(&output->arena);
    *output = (arn_output){0};
}
