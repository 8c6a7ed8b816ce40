#include "backend/kernel.h"
#include "linalg/block.h"
#include "linalg/formats/sliced.kernels.h"

KERNEL(sliced_transpose)
{
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            FOR_BLOCK (a)
                FOR_BLOCK (b)
                    store(new_diagonal + BLOCK_AT(slice, a, b, lane),
                          load(diagonal + BLOCK_AT(slice, b, a, lane)));
            ALL_SLOTS (slot, slice)
                FOR_BLOCK (a)
                    FOR_BLOCK (b)
                        store(new_blocks + BLOCK_AT(slot, a, b, lane),
                              gather(blocks + BLOCK_AT(0, b, a, 0), mirror + AT(slot, lane)));
        }
}
