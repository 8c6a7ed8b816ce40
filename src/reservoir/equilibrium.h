/* The initial state. */
#ifndef ARN_RESERVOIR_EQUILIBRIUM_H
#define ARN_RESERVOIR_EQUILIBRIUM_H

#include "reservoir/cells.h"

/* Fills a state vector from EQUIL, or from the deck's own values. SWATINIT changes the stretches,
 * which are the cells' own on the host, or NULL. */
arn_status arn_initial_state(arn_context *context, const arn_cells *cells, double *stretches,
                             double *state);

#endif
