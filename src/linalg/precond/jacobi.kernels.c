#include "linalg/precond/jacobi.kernels.h"
#include "backend/kernel.h"
#include "linalg/block.h"

/* Never launched for a tile. */
KERNEL(invert_blocks)
{
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            vdouble block[ARN_BLOCK][ARN_BLOCK], inverse[ARN_BLOCK][ARN_BLOCK];
            load_block(blocks, slice, lane, block);
            invert(block, inverse);
            FOR_BLOCK (a)
                FOR_BLOCK (b)
                    store(blocks + BLOCK_AT(slice, a, b, lane), inverse[a][b]);
        }
}

KERNEL(jacobi_apply)
{
    for (long first = 0; first < (long)components * slices; first += ARN_BLOCK * slices)
        CHUNK_SLICES (slice, slices)
            LANES (lane)
                FOR_BLOCK (a) {
                    vdouble sum = splat(0);
                    FOR_BLOCK (b)
                        sum += COEFFICIENT(inverses + BLOCK_AT(first + slice, a, b, lane)) *
                               load(ENTRY(r, AT(first + b * slices + slice, lane)));
                    store(ENTRY(z, AT(first + a * slices + slice, lane)), sum);
                }
}
