/* The derivatives of the observed quantities by what a step reports. */
#ifndef ARN_MATCH_DERIVATIVES_OBSERVED_SLOPES_H
#define ARN_MATCH_DERIVATIVES_OBSERVED_SLOPES_H

#include "match/derivatives/trajectory.h"
#include "match/observed/observations.h"

/* For the observations at the step's end, and for later totals, to which the step adds. The system
 * must be assembled. */
void arn_record_observations(const arn_observations *observations, const arn_system *system,
                             const arn_kept_step *step, arn_tape *tape);

#endif
