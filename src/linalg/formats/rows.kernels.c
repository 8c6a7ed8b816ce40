/* The product in block CSR, and so in CSR. */
#define ARN_SCALAR_LANES
#include "linalg/formats/rows.kernels.h"
#include "backend/kernel.h"
#include "linalg/block.h"

KERNEL(rows_multiply)
{
    const long nodes = AT(slices, 0);
    START_PRODUCT_SUMS();
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            vdouble sum[ARN_BLOCK];
            FOR_BLOCK (a)
                sum[a] = splat(0);
            for (long k = start[node]; k < start[node + 1]; k++)
                FOR_BLOCK (b) {
                    const vdouble x_b = NEIGHBOUR(x, b * nodes, columns + k);
                    FOR_BLOCK (a)
                        sum[a] += values[k * ARN_BLOCK_AREA + a * ARN_BLOCK + b] * x_b;
                }
            FOR_BLOCK (a) {
                store(ENTRY(y, a * nodes + node), sum[a]);
                SUM_PRODUCT_ENTRY(a * nodes + node, sum[a]);
            }
        }
    END_PRODUCT_SUMS();
}
