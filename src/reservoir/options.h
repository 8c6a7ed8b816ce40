/* Checking the options of a run. */
#ifndef ARN_RESERVOIR_OPTIONS_H
#define ARN_RESERVOIR_OPTIONS_H

#include "arenite/run.h"
#include "core/context.h"

/* From the layout that the caller compiled to ours. `given` may be NULL. */
arn_status arn_copy_run_options(arn_context *context, const arn_run_options *given,
                                arn_run_options *options);

/* The same, with every value checked, and the defaults filled in but for the threads. */
arn_status arn_settle_run_options(arn_context *context, const arn_run_options *given,
                                  arn_run_options *options);

#endif
