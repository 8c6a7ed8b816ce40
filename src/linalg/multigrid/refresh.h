/* New numbers for a hierarchy, worked out where the matrix lies. */
#ifndef ARN_LINALG_MULTIGRID_REFRESH_H
#define ARN_LINALG_MULTIGRID_REFRESH_H

#include "linalg/multigrid/amg.h"

/* From the finest level's sliced matrix, which it replaces by the last level's. That lies in
 * `scratch`. */
arn_status arn_amg_refresh(arn_arena *scratch, const arn_amg *amg, arn_amg_matrix *matrix);

#endif
