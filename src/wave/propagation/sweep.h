/* The order in which boxes of nodes take their time steps, on threads, devices and ranks. */
#ifndef ARN_WAVE_PROPAGATION_SWEEP_H
#define ARN_WAVE_PROPAGATION_SWEEP_H

#include "wave/propagation/shot.h"

/* The results do not depend on it, nor on the number of threads. */
arn_wave_blocking arn_wave_choose_blocking(const arn_wave_field *field);

/* The length of a shot's `progress`. */
long arn_wave_most_passes(const arn_wave_field *field);

/* From the shot's own step on, which it leaves as it is. */
void arn_wave_take_steps(const arn_shot *shot, int steps);

#endif
