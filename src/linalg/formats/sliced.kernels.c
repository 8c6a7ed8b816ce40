/* Products in the formats that keep a slot's entries side by side: sliced, ELL and diagonal. */
#include "linalg/formats/sliced.kernels.h"
#include "backend/panel.h"
#include "linalg/block.h"

INLINE void multiply_chunk(KERNEL_PARAMETERS(sliced_multiply), const bool by_diagonals)
{
    const long nodes = AT(slices, 0);
    START_PRODUCT_SUMS();
    CHUNK_SLICES (slice, slices)
        PANEL_LANES (lane) {
            const long node = AT(slice, lane);
            vpanel sum[ARN_BLOCK];
            FOR_BLOCK (a) {
                sum[a] = zero_panel();
                FOR_BLOCK (b)
                    sum[a] =
                        plus_product(sum[a], coefficients(diagonal + BLOCK_AT(slice, a, b, lane)),
                                     load_panel(ENTRY(x, b * nodes + node)));
            }
            ANNOUNCE_BLOCKS(diagonal, slice, 1, lane);
            ALL_SLOTS (slot, slice) {
                ANNOUNCE_BLOCKS(blocks, slot, 1, lane);
                FOR_BLOCK (b) {
                    const vpanel x_b =
                        by_diagonals
                            ? load_panel(ENTRY(x, b * nodes + columns[slot] + lane))
                            : neighbour_panel(x, tile, b * nodes, columns + AT(slot, lane));
                    FOR_BLOCK (a)
                        sum[a] = plus_product(
                            sum[a], coefficients(blocks + BLOCK_AT(slot, a, b, lane)), x_b);
                }
            }
            FOR_BLOCK (a) {
                store_panel(ENTRY(y, a * nodes + node), sum[a]);
                SUM_PRODUCT_ENTRY(a * nodes + node, sum[a]);
            }
        }
    END_PRODUCT_SUMS();
}

KERNEL(sliced_multiply)
{
    multiply_chunk(KERNEL_ARGUMENTS_FROM(first_chunk, sliced_multiply), false);
}

KERNEL(diagonal_multiply)
{
    multiply_chunk(KERNEL_ARGUMENTS(sliced_multiply), true);
}
