/* The product in COO, and in the tail of HYB. */
#define ARN_SCALAR_LANES
#include "backend/panel.h"
#include "linalg/formats/rows.kernels.h"

/* y = A x, or y += A x. The first entry of a row does the whole row, so the sums need no atomic
 * operations and come out the same every time. */
KERNEL(triples_multiply)
{
    if (!adds)
        CHUNK_SLICES (slice, slices)
            LANES (lane)
                store(ENTRY(y, AT(slice, lane)), splat(0));
    SYNC_LANES();

    const long begin = start[row], end = start[row + 1];
    ITEMS (first, begin, end) {
        const int node = rows[first];
        if (first == begin || rows[first - 1] != node) {
            vdouble sum = load(ENTRY(y, node));
            for (long k = first; k < end && rows[k] == node; k++)
                sum += values[k] * NEIGHBOUR(x, 0, columns + k);
            store(ENTRY(y, node), sum);
        }
    }
    SYNC_LANES();

    START_PRODUCT_SUMS();
    CHUNK_SLICES (slice, slices)
        PANEL_LANES (lane)
            SUM_PRODUCT_ENTRY(AT(slice, lane), load_panel(ENTRY(y, AT(slice, lane))));
    END_PRODUCT_SUMS();
}
