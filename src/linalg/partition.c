#include "linalg/partition.h"

#ifndef ARN_HAVE_SPLIT

arn_status arn_partition_check(arn_context *context)
{
    return ARN_FAIL(context, ARN_UNAVAILABLE,
                    "this build cannot split a model among ranks, since METIS or hypre was not "
                    "found; install libmetis-dev and libhypre-dev, and build again");
}

arn_status arn_partition(arn_context *context, const arn_csr *graph, int hubs, int parts,
                         int *part_of)
{
    (void)graph, (void)hubs, (void)parts, (void)part_of;
    return arn_partition_check(context);
}

#else

#include <math.h>
#include <metis.h>

enum {
    FEWEST_IN_PART = 16 /* with fewer, METIS may meet an empty graph and print a complaint */
};

/* Of an edge, besides the 1 that each counts for. All must add up to less than 2^31. */
static const double MEAN_WEIGHT = 8, MOST_WEIGHT_IN_ALL = 1e9;

arn_status arn_partition_check(arn_context *context)
{
    (void)context;
    return ARN_OK;
}

static int root_of(int *parent, int vertex)
{
    while (parent[vertex] != vertex)
        vertex = parent[vertex] = parent[parent[vertex]];
    return vertex;
}

/* Sets each vertex's lump, and returns their number. A root is the lowest vertex of its lump. */
static int lump_hubs(const arn_csr *graph, int hubs, int *parent, int *lump_of)
{
    for (int v = 0; v < graph->rows; v++)
        parent[v] = v;
    for (int hub = graph->rows - hubs; hub < graph->rows; hub++)
        for (int k = graph->start[hub]; k < graph->start[hub + 1]; k++) {
            const int a = root_of(parent, hub), b = root_of(parent, graph->column[k]);
            parent[a > b ? a : b] = a > b ? b : a;
        }
    int count = 0;
    for (int v = 0; v < graph->rows; v++)
        lump_of[v] = root_of(parent, v) == v ? count++ : lump_of[root_of(parent, v)];
    return count;
}

/* The graph of the lumps, as METIS takes it. */
typedef struct lumped {
    idx_t count;
    idx_t *start, *neighbour, *weight, *size, *part;
} lumped;

static double scale_of_weights(const arn_csr *graph)
{
    const int entries = arn_csr_entries(graph);
    double sum = 0;
    for (int v = 0; v < graph->rows; v++)
        for (int k = graph->start[v]; k < graph->start[v + 1]; k++)
            sum += graph->column[k] == v ? 0 : graph->value[k];
    const double whole = fmin(MEAN_WEIGHT * entries, MOST_WEIGHT_IN_ALL - entries);
    return sum > 0 && isfinite(sum) ? fmax(whole, 0) / sum : 0;
}

/* `members` has a row for each lump. `place` is where a lump's edge was last listed, from 1. */
static void join_lumps(const arn_csr *graph, const arn_csr *members, const int *lump_of, int *place,
                       const lumped *lumps)
{
    const double scale = scale_of_weights(graph);
    int count = 0;
    for (int lump = 0; lump < lumps->count; lumps->start[++lump] = count) {
        lumps->size[lump] = members->start[lump + 1] - members->start[lump];
        for (int m = members->start[lump]; m < members->start[lump + 1]; m++) {
            const int v = members->column[m];
            for (int k = graph->start[v]; k < graph->start[v + 1]; k++) {
                const int other = lump_of[graph->column[k]];
                if (other == lump)
                    continue;
                if (place[other] <= lumps->start[lump]) {
                    lumps->neighbour[count] = other;
                    place[other] = ++count;
                }
                lumps->weight[place[other] - 1] +=
                    1 + (scale > 0 ? (idx_t)(scale * graph->value[k]) : 0);
            }
        }
    }
}

static arn_status cut(arn_context *context, lumped *lumps, idx_t parts)
{
    if (lumps->count < FEWEST_IN_PART * parts) {
        for (idx_t lump = 0; lump < lumps->count; lump++)
            lumps->part[lump] = lump * parts / lumps->count;
        return ARN_OK;
    }
    idx_t constraints = 1, cut_weight = 0;
    const int result = (parts <= 8 ? METIS_PartGraphRecursive : METIS_PartGraphKway)(
        &lumps->count, &constraints, lumps->start, lumps->neighbour, lumps->size, NULL,
        lumps->weight, &parts, NULL, NULL, NULL, &cut_weight, lumps->part);
    if (result == METIS_OK)
        return ARN_OK;
    return ARN_FAIL(context, result == METIS_ERROR_MEMORY ? ARN_NO_MEMORY : ARN_UNAVAILABLE,
                    "METIS could not split the model (error %d)", result);
}

static arn_status partition(arn_arena *scratch, const arn_csr *graph, int hubs, int parts,
                            int *part_of)
{
    const int vertices = graph->rows;
    int *work = ARN_NEW(scratch, int, vertices + 1), *lump_of = part_of;
    ARN_TRY(arn_arena_status(scratch));
    const int count = lump_hubs(graph, hubs, work, lump_of);

    for (int v = 0; v <= vertices; v++)
        work[v] = v;
    arn_csr members;
    ARN_TRY(arn_csr_transpose(scratch, &(arn_csr){vertices, count, work, lump_of, NULL}, &members));
    lumped lumps = {count,
                    ARN_NEW(scratch, idx_t, count + 1),
                    ARN_NEW(scratch, idx_t, arn_csr_entries(graph)),
                    ARN_NEW(scratch, idx_t, arn_csr_entries(graph)),
                    ARN_NEW(scratch, idx_t, count),
                    ARN_NEW(scratch, idx_t, count)};
    int *place = ARN_NEW(scratch, int, count);
    ARN_TRY(arn_arena_status(scratch));
    join_lumps(graph, &members, lump_of, place, &lumps);
    ARN_TRY(cut(scratch->context, &lumps, parts));
    for (int v = 0; v < vertices; v++)
        part_of[v] = (int)lumps.part[lump_of[v]];
    return ARN_OK;
}

arn_status arn_partition(arn_context *context, const arn_csr *graph, int hubs, int parts,
                         int *part_of)
{
    arn_arena scratch = {.context = context};
    const arn_status status = partition(&scratch, graph, hubs, parts, part_of);
    arn_arena_release(&scratch);
    return status;
}

#endif
