#define ARN_SCALAR_LANES
#include "linalg/multigrid/smg/stack.kernels.h"

KERNEL(move_planes)
{
    for (int k = 0; k < planes; k++)
        CHUNK_ITEMS (i)
            to[to_start[k] + i * to_width] = from[from_start[k] + i * from_width];
}
