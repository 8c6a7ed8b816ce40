#include "core/context.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LINE_SIZE = 2048
};

arn_context *arn_context_create(void)
{
    return calloc(1, sizeof(arn_context));
}

void arn_context_destroy(arn_context *context)
{
    if (context && context->idle_device)
        context->close_idle_device(context->idle_device);
    if (context && context->ranks)
        context->leave_ranks(context->ranks);
    free(context);
}

void arn_context_set_logger(arn_context *context, arn_log_function *function, void *user)
{
    context->log = function;
    context->log_user = user;
}

void arn_context_set_progress(arn_context *context, arn_progress_function *function, void *user)
{
    context->progress = function;
    context->progress_user = user;
}

void arn_context_stop(arn_context *context)
{
    atomic_store(&context->must_stop, true);
}

void arn_context_cancel_stop(arn_context *context)
{
    atomic_store(&context->must_stop, false);
}

arn_status arn_check_for_stop(arn_context *context)
{
    if (atomic_exchange(&context->must_stop, false))
        return ARN_FAIL(context, ARN_STOPPED, "stopped on request");
    return ARN_OK;
}

const char *arn_context_message(const arn_context *context)
{
    return context->message;
}

const char *arn_version(void)
{
    return ARN_VERSION;
}

/* Formats the variable arguments of the enclosing function into the array `line`. */
#define FORMAT_LINE(line, format)                         \
    do {                                                  \
        va_list arguments;                                \
        va_start(arguments, format);                      \
        vsnprintf(line, sizeof(line), format, arguments); \
        va_end(arguments);                                \
    } while (0)

void arn_set_message(arn_context *context, const char *format, ...)
{
    char line[LINE_SIZE];
    FORMAT_LINE(line, format);
    snprintf(context->message, sizeof context->message, "%s", line);
}

void arn_add_message(arn_context *context, const char *format, ...)
{
    char line[LINE_SIZE];
    FORMAT_LINE(line, format);
    const size_t used = strlen(context->message);
    snprintf(context->message + used, sizeof context->message - used, "%s%s", used ? "\n" : "",
             line);
}

void arn_clear_message(arn_context *context)
{
    context->message[0] = '\0';
}

void arn_log(arn_context *context, arn_log_level level, const char *format, ...)
{
    if (!context->log)
        return;
    char line[LINE_SIZE];
    FORMAT_LINE(line, format);
    context->log(context->log_user, level, line);
}

void arn_report_progress(arn_context *context, double done, const char *format, ...)
{
    if (!context->progress)
        return;
    char line[LINE_SIZE];
    FORMAT_LINE(line, format);
    context->progress(context->progress_user, done, line);
}

void arn_copy_sized(void *to, const void *from)
{
    if (!to || !from)
        return;
    const size_t to_size = *(const size_t *)to;
    const size_t from_size = *(const size_t *)from;
    const size_t shared = to_size < from_size ? to_size : from_size;
    if (shared > sizeof(size_t))
        memcpy((size_t *)to + 1, (const size_t *)from + 1, shared - sizeof(size_t));
}
