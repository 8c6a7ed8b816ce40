/* The library's side of the context: failing, logging and reporting progress. */
#ifndef ARN_CORE_CONTEXT_H
#define ARN_CORE_CONTEXT_H

#include "arenite/context.h"

#include <limits.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#define ARN_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define ARN_COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* For any stored format. It takes two longs. */
#define ARN_LATER_FORMAT                                                                        \
    "it is in format %ld, of a later Arenite, and this one reads up to format %ld; upgrade to " \
    "open it"

/* Passes a failure up to the caller. */
#define ARN_TRY(call)                             \
    do {                                          \
        const arn_status arn_try_status = (call); \
        if (arn_try_status != ARN_OK)             \
            return arn_try_status;                \
    } while (0)

enum {
    ARN_MESSAGE_SIZE = 32768
};

struct arn_context {
    arn_log_function *log;
    void *log_user;
    arn_progress_function *progress;
    void *progress_user;
    atomic_bool must_stop;
    void *idle_device; /* kept open for the next solver, with the kernels that it has built */
    void (*close_idle_device)(void *device);
    struct arn_ranks *ranks; /* NULL on its own */
    void (*leave_ranks)(void *ranks);
    char confinement[PATH_MAX];     /* the folder that inputs must lie in, or empty */
    long failing_allocation;        /* for tests: n > 0 makes the nth allocation from now fail */
    size_t largest_allocation;      /* for fuzzing: unless it is 0, larger ones fail */
    char message[ARN_MESSAGE_SIZE]; /* in place, so that reporting needs no memory */
};

/* Replaces the message. The arguments may include the old one. */
void arn_set_message(arn_context *context, const char *format, ...) ARN_PRINTF(2);

/* Adds a line to the message, for calls that report several problems at once. */
void arn_add_message(arn_context *context, const char *format, ...) ARN_PRINTF(2);

void arn_clear_message(arn_context *context);

/* Leaves a message and yields `status`: return ARN_FAIL(context, ARN_BAD_INPUT, "...", ...). */
#define ARN_FAIL(context, status, ...) (arn_set_message(context, __VA_ARGS__), (status))

/* Returns ARN_STOPPED once for each request. */
arn_status arn_check_for_stop(arn_context *context);

/* Each hands one line to the function that the caller has set, if any. `done` is from 0 to 1. */
void arn_log(arn_context *context, arn_log_level level, const char *format, ...) ARN_PRINTF(3);
void arn_report_progress(arn_context *context, double done, const char *format, ...) ARN_PRINTF(3);

/* Copies a public struct that starts with its size between the caller's layout and ours: the
 * members that both know are copied, and `to` keeps its size and the rest. NULL copies nothing. */
void arn_copy_sized(void *to, const void *from);

#endif
