#ifndef ARN_LINALG_MULTIGRID_SMG_BOX_KERNELS_H
#define ARN_LINALG_MULTIGRID_SMG_BOX_KERNELS_H

#include "linalg/formats/sliced.kernels.h"

/* clang-format off */
#define box_load_ARGS(VAL, IN, OUT) \
    VAL(int, slices) IN(int, slot_start) IN(double, diagonal) IN(double, entries) IN(int, place) \
    IN(signed char, field) VAL(long, length) OUT(double, stencil)
DECLARE_KERNEL(box_load);

/* These work on one column of a tile. */
#define COLUMN_ARGS(VAL, IN) VAL(int, stride) VAL(int, column)

/* These go through the finest level in its own order, which uses each of its cache lines once. */
#define box_put_ARGS(VAL, IN, OUT) \
    VAL(int, slices) COLUMN_ARGS(VAL, IN) IN(int, node_at) IN(real, from) OUT(real, to)
DECLARE_KERNEL(box_put);

#define box_get_ARGS box_put_ARGS
DECLARE_KERNEL(box_get);

/* One row takes the `count` nodes of a list. */
#define HUB_ARGS(VAL, IN) \
    COLUMN_ARGS(VAL, IN) IN(int, place) VAL(int, count) IN(int, list) IN(int, slot_start) \
    IN(int, columns) IN(double, diagonal) IN(double, entries) IN(real, b)

#define box_eliminate_hubs_ARGS(VAL, IN, OUT) HUB_ARGS(VAL, IN) OUT(real, cells_b)
DECLARE_KERNEL(box_eliminate_hubs);

#define box_relax_hubs_ARGS(VAL, IN, OUT) HUB_ARGS(VAL, IN) IN(real, cells_x) OUT(real, x)
DECLARE_KERNEL(box_relax_hubs);
/* clang-format on */

#endif
