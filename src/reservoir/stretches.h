/* Turns the cells' end points into the numbers of stretch.h and hysteresis.h. */
#ifndef ARN_RESERVOIR_STRETCHES_H
#define ARN_RESERVOIR_STRETCHES_H

#include "reservoir/cells.h"

/* Fills an array of the host for all nodes, as stretch_place() lays it out. The cells' curves must
 * have been made. */
void arn_set_stretches(const arn_cells *cells, double *stretches);

#endif
