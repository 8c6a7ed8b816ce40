#include "dns/grid/blocks.h"

#include "backend/shares.h"

#include <math.h>

static int place_of(const arn_dns_blocks *blocks, int rank, int axis)
{
    for (int before = 0; before < axis; before++)
        rank /= blocks->counts[before];
    return rank % blocks->counts[axis];
}

/* A cut axis costs the halos across it and, far more, two transpositions in each solve. Cuts
 * across x also shorten the vectors' rows. */
static double cost_of(const arn_dns_problem *problem, const int counts[3])
{
    double cost = 0;
    FOR_AXES (axis) {
        const int cells = problem->axes[axis].count;
        if (counts[axis] == 1)
            continue;
        if (cells < (long)ARN_DNS_HALO * counts[axis])
            return INFINITY;
        cost +=
            1 + (axis == ARN_X ? 3.0 : 2.0) * ARN_DNS_HALO * ARN_DNS_FIELDS * counts[axis] / cells;
        cost -= 1e-6 * axis;
    }
    return cost;
}

static void choose_counts(const arn_dns_problem *problem, int ranks, int counts[3])
{
    double least = INFINITY;
    for (int x = 1; x <= ranks; x++)
        for (int y = 1; ranks % x == 0 && y <= ranks / x; y++) {
            const int tried[3] = {x, y, ranks / x / y};
            if (ranks / x % y == 0 && (counts[0] == 0 || cost_of(problem, tried) < least)) {
                least = cost_of(problem, tried);
                memcpy(counts, tried, sizeof tried);
            }
        }
}

/* Each layer of blocks takes cells by the weights of its ranks. */
static void cut_axis(const arn_dns_blocks *blocks, int axis, int cells, int ranks,
                     const double *weights)
{
    const int count = blocks->counts[axis];
    int *cuts = blocks->cuts[axis];
    for (int cut = 1; cut < count; cut++) {
        double before = 0, all = 0;
        for (int rank = 0; rank < ranks; rank++) {
            before += place_of(blocks, rank, axis) < cut ? weights[rank] : 0;
            all += weights[rank];
        }
        cuts[cut] = arn_clamped(lround(cells * before / all), cuts[cut - 1] + ARN_DNS_HALO,
                                cells - (count - cut) * ARN_DNS_HALO);
    }
    cuts[count] = cells;
}

arn_status arn_dns_share_cells(arn_arena *arena, const arn_backend *backend,
                               const arn_dns_problem *problem, const arn_dns_sharing *sharing,
                               arn_dns_blocks *blocks)
{
    const int ranks = arn_split_size(backend->split);
    int *counts = memcpy(blocks->counts, sharing->counts, sizeof blocks->counts);
    if (counts[0] == 0)
        choose_counts(problem, ranks, counts);
    if ((double)counts[0] * counts[1] * counts[2] != ranks)
        return ARN_FAIL(arena->context, ARN_BAD_INPUT,
                        "there are %d x %d x %d blocks; expected one for each of the %d ranks",
                        counts[0], counts[1], counts[2], ranks);
    if (isinf(cost_of(problem, counts)))
        return ARN_FAIL(arena->context, ARN_BAD_INPUT,
                        "the mesh is too small for %d x %d x %d blocks, since each needs %d cells "
                        "across; take fewer ranks",
                        counts[0], counts[1], counts[2], ARN_DNS_HALO);
    double *weights = ARN_NEW(arena, double, ranks);
    FOR_AXES (axis)
        blocks->cuts[axis] = ARN_NEW(arena, int, counts[axis] + 1);
    ARN_TRY(arn_arena_status(arena));
    weights[arn_split_rank(backend->split)] =
        backend->device && sharing->device_weight > 0 ? sharing->device_weight : 1;
    arn_split_sum(backend->split, weights, ranks, 0);
    ARN_TRY(arn_backend_status(backend));
    FOR_AXES (axis)
        cut_axis(blocks, axis, problem->axes[axis].count, ranks, weights);
    return ARN_OK;
}

arn_index_box arn_dns_block_of(const arn_dns_blocks *blocks, int rank)
{
    arn_index_box box;
    FOR_AXES (axis) {
        box.low[axis] = blocks->cuts[axis][place_of(blocks, rank, axis)];
        box.high[axis] = blocks->cuts[axis][place_of(blocks, rank, axis) + 1];
    }
    return box;
}

arn_index_box arn_dns_pencil_of(const arn_dns_blocks *blocks, int rank, int axis)
{
    arn_index_box box = arn_dns_block_of(blocks, rank);
    const int first = arn_dns_across(axis, 0), second = arn_dns_across(axis, 1);
    const int cut = arn_box_length(&box, first) > 2 * arn_box_length(&box, second) ? first : second;
    const arn_span part = arn_span_part((arn_span){box.low[cut], box.high[cut]},
                                        place_of(blocks, rank, axis), blocks->counts[axis]);
    box.low[cut] = (int)part.begin;
    box.high[cut] = (int)part.end;
    box.low[axis] = 0;
    box.high[axis] = blocks->cuts[axis][blocks->counts[axis]];
    return box;
}
