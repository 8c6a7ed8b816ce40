/* Modelling seismic shots with the acoustic wave equation. */
#ifndef ARENITE_WAVE_H
#define ARENITE_WAVE_H

#include "arenite/context.h"
#include "arenite/device.h"

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Start from ARN_WAVE_OPTIONS_INIT. A member left at zero takes its default. */
typedef struct arn_wave_options {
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

    /* Keeps the folder's finished shots, and goes on from its checkpoints. */
    bool resume;
} arn_wave_options;

#define ARN_WAVE_OPTIONS_INIT ((arn_wave_options){.size = sizeof(arn_wave_options)})

/* Models the shots of a YAML case file, and writes them into `folder`, which is made if it is
 * missing. `options` may be NULL, and so may `path` if the settings give the whole case. Bad input
 * leaves the folder as it was. In a context that has joined several ranks, all call this. */
arn_status arn_wave(arn_context *context, const char *path, const arn_wave_options *options,
                    const char *folder);

#ifdef __cplusplus
}
#endif

#endif
