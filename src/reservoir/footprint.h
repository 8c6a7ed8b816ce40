/* The memory that a simulator takes on a device. */
#ifndef ARN_RESERVOIR_FOOTPRINT_H
#define ARN_RESERVOIR_FOOTPRINT_H

#include "arenite/run.h"
#include "backend/backend.h"
#include "deck/model.h"

/* An estimate on the high side, in bytes, for each of so many ranks. The options are settled. */
double arn_footprint(const arn_model *model, const arn_run_options *options, int ranks);

/* How many simulators of the model the options' device holds. It is infinite for the processor, and
 * for a device that cannot be opened, which is left for the first simulator to report. */
double arn_room_on_device(arn_context *context, const arn_model *model,
                          const arn_run_options *options);

/* Refuses a model that the back end's device has no room for. */
arn_status arn_check_footprint(arn_context *context, const arn_backend *backend,
                               const arn_model *model, const arn_run_options *options);

#endif
