/* For kernels that vary by the size of their blocks. Include it after backend/kernel.h. */
#ifndef ARN_LINALG_BLOCK_H
#define ARN_LINALG_BLOCK_H

#include "backend/prefetch.h"
#include "linalg/layout.h"

#define ARN_BLOCK ARN_VARIANT_BLOCK

/* Asks for the blocks of a slot that a loop will soon reach: `leads` times BLOCKS_AHEAD further
 * on, or back if that is negative. A matrix beyond the cache comes a third faster so. */
#define BLOCKS_AHEAD (4 + 36 / ARN_BLOCK_AREA)
#define ANNOUNCE_BLOCKS(blocks, slot, leads, lane) \
    if ((lane) == 0)                               \
    PREFETCH((blocks) + BLOCK_AT((slot) + (leads)*BLOCKS_AHEAD, 0, 0, 0), AT(ARN_BLOCK_AREA, 0))

/* Each of these returns a number that is zero if the block is singular. */
#if ARN_BLOCK == 2

INLINE vdouble invert_regular(vdouble block[2][2], vdouble inverse[2][2])
{
    const vdouble determinant = block[0][0] * block[1][1] - block[0][1] * block[1][0];
    const vdouble scale = 1 / determinant;
    inverse[0][0] = scale * block[1][1];
    inverse[0][1] = -scale * block[0][1];
    inverse[1][0] = -scale * block[1][0];
    inverse[1][1] = scale * block[0][0];
    return determinant;
}

#else

INLINE void swap_rows_where(vmask swaps, vdouble first[ARN_BLOCK], vdouble second[ARN_BLOCK])
{
    FOR_BLOCK (b) {
        const vdouble kept = first[b];
        first[b] = choose(swaps, second[b], kept);
        second[b] = choose(swaps, kept, second[b]);
    }
}

/* Gauss-Jordan elimination with partial pivoting. It spoils the block. */
INLINE vdouble invert_regular(vdouble block[ARN_BLOCK][ARN_BLOCK],
                              vdouble inverse[ARN_BLOCK][ARN_BLOCK])
{
    vdouble is_regular = splat(1);
    FOR_BLOCK (a)
        FOR_BLOCK (b)
            inverse[a][b] = splat(a == b);
    FOR_BLOCK (k) {
        FOR_BLOCK (a)
            if (a > k) {
                const vmask is_larger = magnitude(block[a][k]) > magnitude(block[k][k]);
                swap_rows_where(is_larger, block[k], block[a]);
                swap_rows_where(is_larger, inverse[k], inverse[a]);
            }
        is_regular = choose(block[k][k] == 0, splat(0), is_regular);
        const vdouble scale = 1 / block[k][k];
        FOR_BLOCK (b) {
            block[k][b] *= scale;
            inverse[k][b] *= scale;
        }
        FOR_BLOCK (a)
            if (a != k) {
                const vdouble factor = block[a][k];
                FOR_BLOCK (b) {
                    block[a][b] -= factor * block[k][b];
                    inverse[a][b] -= factor * inverse[k][b];
                }
            }
    }
    return is_regular;
}

#endif

/* A singular block gives the identity, which leaves its node to the Krylov method. */
INLINE void invert(vdouble block[ARN_BLOCK][ARN_BLOCK], vdouble inverse[ARN_BLOCK][ARN_BLOCK])
{
    const vmask is_singular = invert_regular(block, inverse) == 0;
    FOR_BLOCK (a)
        FOR_BLOCK (b)
            inverse[a][b] = choose(is_singular, splat(a == b), inverse[a][b]);
}

INLINE void load_block(GLOBAL const double *blocks, long slot, int lane,
                       vdouble block[ARN_BLOCK][ARN_BLOCK])
{
    FOR_BLOCK (a)
        FOR_BLOCK (b)
            block[a][b] = load(blocks + BLOCK_AT(slot, a, b, lane));
}

#endif
