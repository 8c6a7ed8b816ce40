/* One time step on one box of nodes. */
#ifndef ARN_WAVE_PROPAGATION_UPDATE_H
#define ARN_WAVE_PROPAGATION_UPDATE_H

#include "wave/propagation/shot.h"

/* Works on as much of the box as is active, for the step `ahead` after the shot's own. Within an
 * absorbing layer, the boxes before it along that layer's axis must have had the step. */
void arn_wave_update(const arn_shot *shot, int ahead, arn_index_box box);

#endif
