/* Whether new settings disturb the flow, which the choice of time steps must allow for. */
#ifndef ARN_RESERVOIR_TRANSIENTS_H
#define ARN_RESERVOIR_TRANSIENTS_H

#include "deck/model.h"

typedef enum arn_transient {
    ARN_NO_TRANSIENT,
    ARN_TRANSIENT_AT_WELLS,
    ARN_TRANSIENT_AT_SIDES
} arn_transient;

/* Between the settings of the last time step, which may be NULL, and those of the next. */
arn_transient arn_find_transient(const arn_model *model, const arn_report_step *previous,
                                 const arn_report_step *next);

#endif
