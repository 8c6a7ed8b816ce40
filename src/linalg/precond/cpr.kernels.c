#include "linalg/precond/cpr.kernels.h"
#include "backend/kernel.h"
#include "linalg/block.h"

/* W' r */
KERNEL(cpr_restrict)
{
    const long nodes = AT(slices, 0);
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            vdouble sum = splat(0);
            FOR_BLOCK (a)
                sum += COEFFICIENT(weights + a * nodes + node) * load(ENTRY(r, a * nodes + node));
            store_narrowed(ENTRY(pressure_r, node), sum);
        }
}

/* E' (r - A z) */
KERNEL(cpr_restrict_transposed)
{
    const long nodes = AT(slices, 0);
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            vdouble rest = load(ENTRY(r, node));
            FOR_BLOCK (b)
                rest -= COEFFICIENT(diagonal + BLOCK_AT(slice, 0, b, lane)) *
                        load(ENTRY(z, b * nodes + node));
            ALL_SLOTS (slot, slice)
                FOR_BLOCK (b)
                    rest -= COEFFICIENT(blocks + BLOCK_AT(slot, 0, b, lane)) *
                            NEIGHBOUR(z, b * nodes, columns + AT(slot, lane));
            store_narrowed(ENTRY(pressure_r, node), rest);
        }
}

/* z += W x */
KERNEL(cpr_prolong_transposed)
{
    const long nodes = AT(slices, 0);
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const vdouble x = load_widened(ENTRY(pressure_x, AT(slice, lane)));
            FOR_BLOCK (a) {
                const long i = a * nodes + AT(slice, lane);
                store(ENTRY(z, i), load(ENTRY(z, i)) + COEFFICIENT(weights + i) * x);
            }
        }
}
