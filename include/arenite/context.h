/* The context: where the library leaves its messages.
 *
 * The library has no global state, never exits and never prints. A context serves one calling
 * thread at a time; work on separate contexts may run side by side. */
#ifndef ARENITE_CONTEXT_H
#define ARENITE_CONTEXT_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The result of every call that can fail. arn_context_message() then says why. */
typedef enum arn_status {
    ARN_OK = 0,
    ARN_BAD_INPUT,      /* a faulty file or argument */
    ARN_NO_CONVERGENCE, /* a solver gave up */
    ARN_NO_MEMORY,
    ARN_IO_ERROR,    /* results could not be written */
    ARN_UNAVAILABLE, /* this build or this machine lacks what was asked for */
    ARN_STOPPED      /* by arn_context_stop() */
} arn_status;

typedef enum arn_log_level {
    ARN_LOG_WARNING,
    ARN_LOG_INFO
} arn_log_level;

typedef struct arn_context arn_context;

/* Receives one line, without a line end. The text lasts for the call only. */
typedef void arn_log_function(void *user, arn_log_level level, const char *text);

/* Receives the share of a long task that is done, from 0 to 1, and a few words on where it is. */
typedef void arn_progress_function(void *user, double done, const char *text);

/* Returns NULL when out of memory. */
arn_context *arn_context_create(void);

/* Accepts NULL. Destroy the objects that were made with a context first. */
void arn_context_destroy(arn_context *context);

/* A NULL function, the default, drops the messages. */
void arn_context_set_logger(arn_context *context, arn_log_function *function, void *user);
void arn_context_set_progress(arn_context *context, arn_progress_function *function, void *user);

/* From now on, work on this context reads no input outside `folder`, whatever a deck or a case
 * names, and wherever links lead. ARN_BAD_INPUT if there is no such folder, or if it lies outside
 * an earlier one. */
arn_status arn_context_confine(arn_context *context, const char *folder);

/* Whether a path, which need not exist, keeps to that folder. True if there is none. */
bool arn_context_allows(const arn_context *context, const char *path);

/* Has the long call that is under way, or else the next one, return ARN_STOPPED soon, with its
 * files in order. A signal handler or another thread may call it. Solves across ranks do
 * not stop. */
void arn_context_stop(arn_context *context);

/* Withdraws a request to stop, which came too late for the call that it was meant for. */
void arn_context_cancel_stop(arn_context *context);

/* Why the last call failed: a line per problem, `file:line: cause` for faults in an input file.
 * The text lasts until the next call with this context. */
const char *arn_context_message(const arn_context *context);

/* The library's version, as MAJOR.MINOR.PATCH. */
const char *arn_version(void);

/* Logs a line for each optional part that this build lacks, with what it needs. Returns
 * how many. */
int arn_describe_missing_parts(arn_context *context);

#ifdef __cplusplus
}
#endif

#endif
