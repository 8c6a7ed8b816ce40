#define ARN_SCALAR_LANES
#include "linalg/picks.kernels.h"
#include "backend/kernel.h"

#define IN_VECTOR ((component * stride + nodes[k]) * columns + column)
#define IN_PACKET ((k * components + component) * columns + column)

KERNEL(pick_entries)
{
    ROW_ITEMS (k, count)
        for (int component = 0; component < components; component++)
            for (int column = 0; column < columns; column++)
                packed[IN_PACKET] = nodes[k] < 0 ? 0 : x[IN_VECTOR];
}

KERNEL(put_entries)
{
    ROW_ITEMS (k, count)
        for (int component = 0; nodes[k] >= 0 && component < components; component++)
            for (int column = 0; column < columns; column++)
                x[IN_VECTOR] = adds ? x[IN_VECTOR] + packed[IN_PACKET] : packed[IN_PACKET];
}
