#include "linalg/sliced.kernels.h"
#include "backend/kernel.h"

/* y = A x, with y . other and y . y */
KERNEL(matrix_multiply)
{
    const long nodes = AT(slices, 0);
    LANES (lane) {
        vdouble overlap = splat(0), square = splat(0);
        CHUNK_SLICES (slice, slices) {
            const long node = AT(slice, lane);
            vdouble sum[ARN_BLOCK];
            FOR_BLOCK (a) {
                sum[a] = splat(0);
                FOR_BLOCK (b)
                    sum[a] +=
                        load(diagonal + BLOCK_AT(slice, a, b, lane)) * load(x + b * nodes + node);
            }
            for (long slot = slot_start[2 * slice]; slot < slot_start[2 * slice + 2]; slot++)
                FOR_BLOCK (b) {
                    const vdouble x_b = gather(x + b * nodes, columns + AT(slot, lane));
                    FOR_BLOCK (a)
                        sum[a] += load(blocks + BLOCK_AT(slot, a, b, lane)) * x_b;
                }
            FOR_BLOCK (a) {
                store(y + a * nodes + node, sum[a]);
                overlap += sum[a] * load(other + a * nodes + node);
                square += sum[a] * sum[a];
            }
        }
        store(PARTIAL(partials, 2, 0, lane), overlap);
        store(PARTIAL(partials, 2, 1, lane), square);
    }
}

KERNEL(matrix_transpose)
{
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            FOR_BLOCK (a)
                FOR_BLOCK (b)
                    store(new_diagonal + BLOCK_AT(slice, a, b, lane),
                          load(diagonal + BLOCK_AT(slice, b, a, lane)));
            for (long slot = slot_start[2 * slice]; slot < slot_start[2 * slice + 2]; slot++)
                FOR_BLOCK (a)
                    FOR_BLOCK (b)
                        store(new_blocks + BLOCK_AT(slot, a, b, lane),
                              gather(blocks + BLOCK_AT(0, b, a, 0), mirror + AT(slot, lane)));
        }
}
