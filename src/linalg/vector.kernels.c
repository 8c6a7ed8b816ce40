/* Vector updates, each fused with the norm that follows it. See vector.h. */
#include "linalg/vector.kernels.h"
#include "backend/kernel.h"

KERNEL(vector_add)
{
    vsum square = empty_sum();
    CHUNK_ENTRIES (i) {
        vdouble sum = keep == 0 ? splat(0) : keep * load(ENTRY(y, i));
        if (factor != 0)
            sum += factor * load(ENTRY(x, i));
        store(ENTRY(y, i), sum);
        ADD_TO(square, sum * sum);
    }
    PUBLISH(partials, 1, 0, square);
}

KERNEL(vector_combine)
{
    const long length = AT(slices, 0) * components;
    vsum square = empty_sum();
    CHUNK_ENTRIES (i) {
        const vdouble keep = SHARED(factors, 0);
        vdouble sum = choose(keep == 0, splat(0), keep * load(ENTRY(y, i)));
        for (int k = 0; k < count; k++)
            sum += SHARED(factors, k + 1) * load(ENTRY(basis, k * length + i));
        store(ENTRY(y, i), sum);
        ADD_TO(square, sum * sum);
    }
    PUBLISH(partials, 1, 0, square);
}

KERNEL(vector_dots)
{
    const long length = AT(slices, 0) * components;
    for (int k = 0; k < count; k++) {
        vsum overlap = empty_sum();
        CHUNK_ENTRIES (i)
            ADD_TO(overlap, load(ENTRY(basis, k * length + i)) * load(ENTRY(x, i)));
        PUBLISH(partials, count, k, overlap);
    }
}

/* y_i = x at source_i */
KERNEL(vector_renumber)
{
    CHUNK_ENTRIES (i)
        store(ENTRY(y, i), NEIGHBOUR(x, 0, source + i));
}
