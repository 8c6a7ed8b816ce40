/* The part of run.json that every command which simulates has in common. */
#ifndef ARN_RESERVOIR_REPORT_RUN_RECORD_H
#define ARN_RESERVOIR_REPORT_RUN_RECORD_H

#include "io/json.h"
#include "reservoir/simulator.h"

typedef struct arn_run_record {
    const char *command; /* "run", "match" or "sens" */
    const arn_model *model;
    const char *observations_path;  /* NULL without any */
    const arn_simulator *simulator; /* for the settings and the device */
    arn_counters counters;
    arn_device_usage usage;
    double seconds, output_seconds; /* of wall-clock time: in all, and on writing results */

    bool is_running;   /* then there is no status yet */
    arn_status status; /* unless it is ARN_OK, the context's message is recorded too */
} arn_run_record;

/* Starts run.json in `folder` with the format's version, the inputs, settings, device, status,
 * timings and iteration counts. The caller adds its own members and calls arn_json_close(). */
void arn_run_record_open(arn_json *json, arn_context *context, const char *folder,
                         const arn_run_record *record);

#endif
