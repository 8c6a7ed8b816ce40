/* Modelling seismic shots with the acoustic wave equation. */
#ifndef ARENITE_WAVE_H
#define ARENITE_WAVE_H

#include "arenite/case.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Models the shots of a YAML case file, and writes them into `folder`, which is made if it is
 * missing. `options` may be NULL, and so may `path` if the settings give the whole case. Bad input
 * leaves the folder as it was. In a context that has joined several ranks, all call this. */
arn_status arn_wave(arn_context *context, const char *path, const arn_case_options *options,
                    const char *folder);

#ifdef __cplusplus
}
#endif

#endif
