/* The options of work that a YAML case file describes. */
#ifndef ARENITE_CASE_H
#define ARENITE_CASE_H

#include "arenite/context.h"
#include "arenite/device.h"

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Start from ARN_CASE_OPTIONS_INIT. A member left at zero takes its default. */
typedef struct arn_case_options {
    size_t size;
    int threads; /* default: every processor that the process may use */

    /* A machine's ranks take its devices in turn, from this one. */
    arn_device_kind device;
    int device_index;

    /* Each is like "time.duration=2", and counts over the case file. */
    int setting_count;
    const char *const *settings;

    /* The least time between checkpoints. By default they take about 1% of the run. */
    double checkpoint_seconds;

    /* Keeps the folder's finished work, and goes on from its checkpoints. */
    bool resume;
} arn_case_options;

#define ARN_CASE_OPTIONS_INIT ((arn_case_options){.size = sizeof(arn_case_options)})

#ifdef __cplusplus
}
#endif

#endif
