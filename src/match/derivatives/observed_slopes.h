/* The derivatives of the observed quantities by what a step reports. */
#ifndef ARN_MATCH_DERIVATIVES_OBSERVED_SLOPES_H
#define ARN_MATCH_DERIVATIVES_OBSERVED_SLOPES_H

#include "match/derivatives/linear_step.h"

/* For the observations at the step's end, and for later totals, to which the step adds. The system
 * must be assembled. */
void arn_record_observations(arn_linear_step *step);

#endif
