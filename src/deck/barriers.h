/* MULTREGT: multipliers on the transmissibilities between regions. */
#ifndef ARN_DECK_BARRIERS_H
#define ARN_DECK_BARRIERS_H

#include "deck/model.h"

enum {
    ARN_MOST_BARRIERS = 9 /* on one face: for each array, one between its regions and one of each */
};

/* Lists the barriers on the face between two cells, across an axis, and returns their number. Of
 * several records for the same regions, the last that applies to the face counts. */
int arn_find_barriers(const arn_grid *grid, const int cell[2], int axis,
                      int found[ARN_MOST_BARRIERS]);

#endif
