/* The pressure system of CPR. */
#include "backend/kernel.h"
#include "linalg/block.h"
#include "linalg/precond/cpr.kernels.h"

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

            ALL_SLOTS (slot, slice) {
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

/* The first row of the diagonal block's inverse, scaled to a largest weight of 1. */
KERNEL(cpr_find_weights)
{
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            vdouble block[ARN_BLOCK][ARN_BLOCK], inverse[ARN_BLOCK][ARN_BLOCK], largest = splat(0);
            load_block(diagonal, slice, lane, block);
            invert(block, inverse);
            FOR_BLOCK (a)
                largest = larger(largest, magnitude(inverse[0][a]));
            FOR_BLOCK (a)
                store(weights + AT(a * slices + slice, lane), inverse[0][a] / largest);
        }
}
