/* What the run.json of every command has. */
#ifndef ARN_IO_RECORD_H
#define ARN_IO_RECORD_H

#include "backend/backend.h"
#include "io/json.h"

#include <stdint.h>

#define ARN_REPORT_NAME "report.html"

/* Starts run.json with its format, the command and the status. Unless that is ARN_OK, the
 * context's message is recorded too. Work that is running removes an earlier report. */
void arn_record_open(arn_json *json, arn_context *context, const char *folder, const char *command,
                     bool is_running, arn_status status);

/* A hash of all that decides the results. */
void arn_record_fingerprint(arn_json *json, uint64_t fingerprint);

/* The members `device` and, among ranks, `split`. */
void arn_record_machine(arn_json *json, const arn_backend *backend, arn_device_kind kind,
                        const arn_device_usage *usage);

/* Refuses the text of a run.json from a later release, whose format this one does not know. */
arn_status arn_record_check_format(arn_context *context, const char *path, const char *text);

typedef struct arn_record_state {
    bool has_succeeded; /* whatever the command */
    bool is_of_command; /* that was asked about */
    bool is_complete;   /* both of those */
    bool is_same;       /* it has the fingerprint that was asked about */
} arn_record_state;

/* What the folder's run.json tells, if it has one. */
arn_status arn_record_inspect(arn_arena *arena, const char *folder, const char *command,
                              uint64_t fingerprint, arn_record_state *state);

#endif
