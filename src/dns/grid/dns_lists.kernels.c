#define ARN_SCALAR_LANES
#include "dns/grid/lists.kernels.h"

#include "backend/kernel.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): these declare names */
#ifdef ARN_ON_DEVICE
#define MOVE_ITEMS(i, j, k)                                                                   \
    ITEMS (item, 0, move.counts[0] * move.counts[1] * move.counts[2])                         \
        for (int i = (int)item % (int)move.counts[0], rest = (int)item / (int)move.counts[0], \
                 j = rest % (int)move.counts[1], k = rest / (int)move.counts[1], done = 0;    \
             !done; done = 1)
#else
#define MOVE_ITEMS(i, j, k)                       \
    for (long k = 0; k < move.counts[2]; k++)     \
        for (long j = 0; j < move.counts[1]; j++) \
            for (long i = 0; i < move.counts[0]; i++)
#endif
/* NOLINTEND(bugprone-macro-parentheses) */

#define LINE_OF(view) (move.view.offset + j * move.view.strides[1] + k * move.view.strides[2])
#define PLACE_IN(view) (LINE_OF(view) + i * move.view.strides[0])

KERNEL(dns_move)
{
    const arn_dns_move move = moves[row];
    if (move.scale == 0) {
        MOVE_ITEMS (i, j, k)
            to[PLACE_IN(to)] = move.addend;
    } else if (move.pivot_scale != 0) {
        MOVE_ITEMS (i, j, k)
            to[PLACE_IN(to)] =
                move.scale * from[PLACE_IN(from)] + move.pivot_scale * from[PLACE_IN(pivot)];
    } else if (move.from.strides[0] == 1 && move.to.strides[0] == 1) {
        MOVE_ITEMS (i, j, k)
            to[LINE_OF(to) + i] = move.scale * from[LINE_OF(from) + i] + move.addend;
    } else {
        MOVE_ITEMS (i, j, k)
            to[PLACE_IN(to)] = move.scale * from[PLACE_IN(from)] + move.addend;
    }
}

INLINE double term_value(GLOBAL const arn_dns_term *term, GLOBAL const double *from)
{
    const double value = term->weight * from[term->first];
    return term->second == ARN_DNS_ALONE ? value : value * from[term->second];
}

KERNEL(dns_add_sums)
{
    ROW_ITEMS (item, count) {
        double sum = sums[item].addend;
        for (long term = sums[item].begin; term < sums[item].end; term++)
            sum += term_value(terms + term, from);
        to[sums[item].target] += scale * sum;
    }
}

KERNEL(dns_total_sums)
{
    vsum sum = empty_sum();
    ITEMS (term, sums[row].begin, sums[row].end)
        ADD_TO(sum, term_value(terms + term, from));
    EACH_COLUMN
        ADD_TO(sum, sums[row].addend);
    PUBLISH(totals, 1, 0, sum);
}
