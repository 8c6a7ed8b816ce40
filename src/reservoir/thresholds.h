/* THPRES on the faces of a mesh. */
#ifndef ARN_RESERVOIR_THRESHOLDS_H
#define ARN_RESERVOIR_THRESHOLDS_H

#include "reservoir/cells.h"

/* Makes the array that arn_curves has, in the back end's memory. All ranks call it together. */
arn_status arn_thresholds_create(arn_arena *arena, const arn_cells *cells,
                                 const double *initial_state, const double **thresholds);

#endif
