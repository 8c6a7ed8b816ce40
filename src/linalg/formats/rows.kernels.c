/* The product in block CSR, and so in CSR. */
#define ARN_SCALAR_LANES
#include "linalg/formats/rows.kernels.h"
#include "backend/panel.h"
#include "linalg/block.h"

KERNEL(rows_multiply)
{
    const long nodes = AT(slices, 0);
    START_PRODUCT_SUMS();
    CHUNK_SLICES (slice, slices)
        PANEL_LANES (lane) {
            const long node = AT(slice, lane);
            vpanel sum[ARN_BLOCK];
            FOR_BLOCK (a)
                sum[a] = zero_panel();
            for (long k = start[node]; k < start[node + 1]; k++)
                FOR_BLOCK (b) {
                    const vpanel x_b = neighbour_panel(x, tile, b * nodes, columns + k);
                    FOR_BLOCK (a)
                        sum[a] = plus_product(
                            sum[a], coefficients(values + k * ARN_BLOCK_AREA + a * ARN_BLOCK + b),
                            x_b);
                }
            FOR_BLOCK (a) {
                store_panel(ENTRY(y, a * nodes + node), sum[a]);
                SUM_PRODUCT_ENTRY(a * nodes + node, sum[a]);
            }
        }
    END_PRODUCT_SUMS();
}
