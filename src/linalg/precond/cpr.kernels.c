/* W' adds up a node's equations with its weights, and E picks out its first unknown. */
#include "linalg/precond/cpr.kernels.h"
#include "backend/kernel.h"

/* W' A E, or, when the matrix is A', its transpose E' A' W. */
KERNEL(cpr_pressure_matrix)
{
    const long nodes = AT(slices, 0);
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            vdouble weight[ARN_BLOCK], sum = splat(0);
            FOR_BLOCK (a) {
                weight[a] = load(weights + a * nodes + AT(slice, lane));
                sum += weight[a] * load(diagonal + (transposed ? BLOCK_AT(slice, 0, a, lane)
                                                               : BLOCK_AT(slice, a, 0, lane)));
            }
            store(pressure_diagonal + AT(slice, lane), sum);

            for (long slot = slot_start[2 * slice]; slot < slot_start[2 * slice + 2]; slot++) {
                sum = splat(0);
                FOR_BLOCK (a)
                    if (transposed)
                        sum += load(blocks + BLOCK_AT(slot, 0, a, lane)) *
                               gather(weights + a * nodes, columns + AT(slot, lane));
                    else
                        sum += weight[a] * load(blocks + BLOCK_AT(slot, a, 0, lane));
                store(pressure_entries + AT(slot, lane), sum);
            }
        }
}

/* W' r */
KERNEL(cpr_restrict)
{
    const long nodes = AT(slices, 0);
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            vdouble sum = splat(0);
            FOR_BLOCK (a)
                sum += load(weights + a * nodes + node) * load(r + a * nodes + node);
            store_narrowed(pressure_r + node, sum);
        }
}

/* E' (r - A z) */
KERNEL(cpr_restrict_transposed)
{
    const long nodes = AT(slices, 0);
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            vdouble rest = load(r + node);
            FOR_BLOCK (b)
                rest -= load(diagonal + BLOCK_AT(slice, 0, b, lane)) * load(z + b * nodes + node);
            for (long slot = slot_start[2 * slice]; slot < slot_start[2 * slice + 2]; slot++)
                FOR_BLOCK (b)
                    rest -= load(blocks + BLOCK_AT(slot, 0, b, lane)) *
                            gather(z + b * nodes, columns + AT(slot, lane));
            store_narrowed(pressure_r + node, rest);
        }
}

/* z += W x */
KERNEL(cpr_prolong_transposed)
{
    const long nodes = AT(slices, 0);
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const vdouble x = load_widened(pressure_x + AT(slice, lane));
            FOR_BLOCK (a) {
                const long i = a * nodes + AT(slice, lane);
                store(z + i, load(z + i) + load(weights + i) * x);
            }
        }
}
