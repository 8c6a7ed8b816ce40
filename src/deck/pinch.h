/* Which cell of a column lies next below another, across those that have been pinched out. */
#ifndef ARN_DECK_PINCH_H
#define ARN_DECK_PINCH_H

#include "deck/model.h"

/* The active cell that an active one connects to below it, or -1. */
int arn_cell_below(const arn_grid *grid, int cell);

#endif
