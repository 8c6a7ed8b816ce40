/* The second half of every reduction. */
#define ARN_SCALAR_LANES
#include "backend/kernel.h"
#include "linalg/vector.kernels.h"

KERNEL(total_partials)
{
    const bool keeps_largest = row >= count - maxima;
    vsum whole = empty_sum();
    ITEMS (chunk, 0, chunks) {
        const vdouble part = load(ENTRY(partials, chunk * count + row));
        if (keeps_largest)
            RAISE_TO(whole, part);
        else
            ADD_TO(whole, part);
    }
    PUBLISH_AT(totals, row, whole, keeps_largest);
}
