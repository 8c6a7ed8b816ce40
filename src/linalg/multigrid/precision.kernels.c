#include "linalg/multigrid/precision.kernels.h"
#include "backend/kernel.h"

KERNEL(narrow_numbers)
{
    CHUNK_SLICES (slice, slices)
        REAL_LANES (lane)
            store_real(y + AT(slice, lane), load_narrowed(x + AT(slice, lane)));
}

KERNEL(widen_numbers)
{
    CHUNK_SLICES (slice, slices)
        REAL_LANES (lane)
            store_widened(y + AT(slice, lane), load_real(x + AT(slice, lane)));
}
