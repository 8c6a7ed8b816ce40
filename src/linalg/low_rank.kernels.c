#define ARN_SCALAR_LANES
#include "linalg/low_rank.kernels.h"
#include "backend/kernel.h"

#define IN_VECTOR (AT(component * (long)slices, 0) + nodes[spot])
#define IN_TERM(term) (((term) * (long)spots + spot) * components + component)

KERNEL(low_rank_project)
{
    vsum sum = empty_sum();
    ITEMS (spot, 0, spots)
        for (int component = 0; nodes[spot] >= 0 && component < components; component++)
            ADD_TO(sum, right[IN_TERM(row)] * load(ENTRY(x, IN_VECTOR)));
    PUBLISH_AT(factors, row, sum, false);
}

KERNEL(low_rank_expand)
{
    vsum overlap = empty_sum(), square = empty_sum();
    ITEMS (first, 0, with_sums) {
        ADD_TO(overlap, load(ENTRY(partials, 0)));
        ADD_TO(square, load(ENTRY(partials, 1)));
    }
    ITEMS (spot, 0, spots)
        for (int component = 0; nodes[spot] >= 0 && component < components; component++) {
            vdouble change = splat(0);
            for (int term = 0; term < terms; term++)
                change += left[IN_TERM(term)] * load(ENTRY(factors, term));
            const vdouble before = load(ENTRY(y, IN_VECTOR));
            store(ENTRY(y, IN_VECTOR), before + change);
            if (with_sums) {
                ADD_TO(overlap, change * load(ENTRY(other, IN_VECTOR)));
                ADD_TO(square, change * (2 * before + change));
            }
        }
    if (with_sums) {
        PUBLISH(partials, 2, 0, overlap);
        PUBLISH(partials, 2, 1, square);
    }
}
