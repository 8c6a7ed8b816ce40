/* Where the absorbing layers lie, and how strongly they absorb. wave_layers.kernels.c has the
 * method. */
#ifndef ARN_WAVE_PROPAGATION_LAYERS_H
#define ARN_WAVE_PROPAGATION_LAYERS_H

#include "wave/propagation/field.h"

void arn_lay_out_layers(arn_wave_field *field);

/* The arena keeps a failure. */
void arn_tune_layers(arn_arena *arena, arn_wave_field *field, double fastest, double frequency);

#endif
