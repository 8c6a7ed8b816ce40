#ifndef ARN_LINALG_PICKS_KERNELS_H
#define ARN_LINALG_PICKS_KERNELS_H

#include "backend/launch.h"

/* A row has ARN_GROUP of the `count` nodes. */
/* clang-format off */
#define PICKS_ARGS(VAL, IN) \
    VAL(int, count) IN(int, nodes) VAL(long, stride) VAL(int, components) VAL(int, columns)

#define pick_entries_ARGS(VAL, IN, OUT) PICKS_ARGS(VAL, IN) IN(real, x) OUT(real, packed)
DECLARE_KERNEL(pick_entries);

#define put_entries_ARGS(VAL, IN, OUT) \
    PICKS_ARGS(VAL, IN) IN(real, packed) VAL(int, adds) OUT(real, x)
DECLARE_KERNEL(put_entries);
/* clang-format on */

#endif
