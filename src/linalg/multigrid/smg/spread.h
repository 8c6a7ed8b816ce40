/* The way between the ranks' shares of a box, which may have any shape, and their planes. */
#ifndef ARN_LINALG_MULTIGRID_SMG_SPREAD_H
#define ARN_LINALG_MULTIGRID_SMG_SPREAD_H

#include "linalg/multigrid/smg/box.h"

/* For all ranks. Sets the multigrid's two halos, and the vectors that they start from. */
arn_status arn_box_create_spread(arn_arena *arena, arn_box_multigrid *multigrid);

#endif
