#include "linalg/pattern.h"

#include <limits.h>

static arn_status renumber_rows(arn_arena *arena, const arn_csr *graph, arn_pattern *pattern)
{
    const arn_ordering *order = &pattern->order;
    int *start = ARN_NEW(arena, int, order->nodes + 1);
    int *column = ARN_NEW(arena, int, (size_t)arn_csr_entries(graph) + order->nodes);
    ARN_TRY(arn_arena_status(arena));

    int count = 0;
    for (int node = 0; node < order->nodes; node++) {
        const int vertex = order->vertex_of_node[node];
        column[count++] = node;
        if (vertex >= 0)
            for (int k = graph->start[vertex]; k < graph->start[vertex + 1]; k++)
                if (graph->column[k] != vertex)
                    column[count++] = order->node_of_vertex[graph->column[k]];
        start[node + 1] = count;
    }
    pattern->rows = (arn_csr){order->nodes, order->nodes, start, column, NULL};
    return ARN_OK;
}

/* Gives each slice as many slots as its longest rows need in either triangle. */
static long count_slots(arn_pattern *pattern)
{
    const arn_csr *rows = &pattern->rows;
    long slots = 0;
    for (int slice = 0; slice < pattern->order.slices; slice++) {
        int most_lower = 0, most_upper = 0;
        for (int node = slice * ARN_SLICE; node < (slice + 1) * ARN_SLICE; node++) {
            int lower = 0;
            for (int k = rows->start[node] + 1; k < rows->start[node + 1]; k++)
                lower += arn_ordering_precedes(&pattern->order, rows->column[k], node);
            const int upper = rows->start[node + 1] - rows->start[node] - 1 - lower;
            most_lower = lower > most_lower ? lower : most_lower;
            most_upper = upper > most_upper ? upper : most_upper;
        }
        pattern->slot_start[2 * slice + 1] = (int)(slots + most_lower);
        slots += most_lower + most_upper;
        pattern->slot_start[2 * slice + 2] = (int)slots;
    }
    return slots;
}

static void place_entries(arn_pattern *pattern, int node)
{
    const arn_csr *rows = &pattern->rows;
    const int lane = node % ARN_SLICE;
    const int *start = &pattern->slot_start[2 * (node / ARN_SLICE)];
    for (int slot = start[0]; slot < start[2]; slot++)
        pattern->columns[AT(slot, lane)] = node;

    int next_slot[2] = {start[0], start[1]};
    for (int k = rows->start[node] + 1; k < rows->start[node + 1]; k++) {
        const int triangle = !arn_ordering_precedes(&pattern->order, rows->column[k], node);
        pattern->place[k] = (int)AT(next_slot[triangle]++, lane);
        pattern->columns[pattern->place[k]] = rows->column[k];
    }
}

arn_status arn_pattern_create(arn_arena *arena, const arn_csr *graph, int hub_count,
                              arn_ordering_kind kind, arn_pattern *pattern)
{
    *pattern = (arn_pattern){0};
    ARN_TRY(arn_ordering_create(arena, graph, hub_count, kind, &pattern->order));
    ARN_TRY(renumber_rows(arena, graph, pattern));
    pattern->slot_start = ARN_NEW(arena, int, 2 * pattern->order.slices + 1);
    ARN_TRY(arn_arena_status(arena));

    const long slots = count_slots(pattern);
    if (BLOCK_AT(slots, 0, 0, 0) > INT_MAX)
        return ARN_FAIL(arena->context, ARN_NO_MEMORY, "a matrix has over 2^31 entries");
    pattern->slots = (int)slots;
    pattern->columns = ARN_NEW(arena, int, AT(slots, 0));
    pattern->place = ARN_NEW(arena, int, arn_csr_entries(&pattern->rows));
    ARN_TRY(arn_arena_status(arena));
    for (int node = 0; node < pattern->order.nodes; node++)
        place_entries(pattern, node);
    return ARN_OK;
}

int arn_pattern_find(const arn_pattern *pattern, int node, int neighbour)
{
    const arn_csr *rows = &pattern->rows;
    for (int k = rows->start[node] + 1; k < rows->start[node + 1]; k++)
        if (rows->column[k] == neighbour)
            return pattern->place[k];
    return -1;
}

arn_status arn_pattern_add_mirror(arn_arena *arena, arn_pattern *pattern)
{
    pattern->mirror = ARN_NEW(arena, int, AT(pattern->slots, 0));
    ARN_TRY(arn_arena_status(arena));

    /* A filler is its own mirror image. */
    for (int place = 0; place < AT(pattern->slots, 0); place++)
        pattern->mirror[place] = (int)arn_block_place(place, 0, 0);
    const arn_csr *rows = &pattern->rows;
    for (int node = 0; node < rows->rows; node++)
        for (int k = rows->start[node] + 1; k < rows->start[node + 1]; k++) {
            const int opposite = arn_pattern_find(pattern, rows->column[k], node);
            pattern->mirror[pattern->place[k]] = (int)arn_block_place(opposite, 0, 0);
        }
    return ARN_OK;
}
