#include "linalg/pattern.h"

enum {
    SHORT_ROW = 8 /* entries, for which a search by halves does not pay */
};

/* The graph is symmetric, so each node can join its neighbours' rows when its turn comes. */
static arn_status renumber_rows(arn_arena *arena, const arn_csr *graph, arn_pattern *pattern)
{
    const arn_ordering *order = &pattern->order;
    int *start = ARN_NEW(arena, int, order->nodes + 1);
    int *column = ARN_NEW(arena, int, (size_t)arn_csr_entries(graph) + order->nodes - graph->rows);
    ARN_TRY(arn_arena_status(arena));

    for (int node = 0, count = 0; node < order->nodes; node++) {
        const int vertex = order->vertex_of_node[node];
        column[count] = node;
        start[node + 1] = count + 1; /* a cursor, until the row is full */
        count += vertex < 0 ? 1 : graph->start[vertex + 1] - graph->start[vertex];
    }
    SWEEP_NODES (node, order) {
        const int vertex = order->vertex_of_node[node];
        if (vertex < 0)
            continue;
        for (int k = graph->start[vertex]; k < graph->start[vertex + 1]; k++)
            if (graph->column[k] != vertex)
                column[start[order->node_of_vertex[graph->column[k]] + 1]++] = node;
    }
    pattern->rows = (arn_csr){order->nodes, order->nodes, start, column, NULL};
    return ARN_OK;
}

int arn_stack_triangles(int *slot_start, int slices)
{
    const int lower_slots = FIRST_SLOT(slices, LOWER);
    for (int slice = 0; slice <= slices; slice++)
        FIRST_SLOT(slice, UPPER) += lower_slots;
    return FIRST_SLOT(slices, UPPER);
}

/* Gives each slice as many slots as its longest rows need in either triangle. */
static long count_slots(arn_pattern *pattern)
{
    const arn_csr *rows = &pattern->rows;
    int *slot_start = pattern->slot_start;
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
        END_SLOT(slice, LOWER) = FIRST_SLOT(slice, LOWER) + most_lower;
        END_SLOT(slice, UPPER) = FIRST_SLOT(slice, UPPER) + most_upper;
    }
    return arn_stack_triangles(slot_start, pattern->order.slices);
}

static void place_entries(arn_pattern *pattern, int node)
{
    const arn_csr *rows = &pattern->rows;
    const int slice = node / ARN_SLICE, lane = node % ARN_SLICE;
    const int *slot_start = pattern->slot_start;
    ALL_SLOTS (slot, slice)
        pattern->columns[AT(slot, lane)] = node;

    int next_slot[2] = {FIRST_SLOT(slice, LOWER), FIRST_SLOT(slice, UPPER)};
    for (int k = rows->start[node] + 1; k < rows->start[node + 1]; k++) {
        const int triangle = !arn_ordering_precedes(&pattern->order, rows->column[k], node);
        pattern->place[k] = (int)AT(next_slot[triangle]++, lane);
        pattern->columns[pattern->place[k]] = rows->column[k];
    }
}

static bool touches_slices(const arn_csr *rows, int slice, int first, int end)
{
    for (int k = rows->start[slice * ARN_SLICE]; k < rows->start[(slice + 1) * ARN_SLICE]; k++)
        if (rows->column[k] >= first * ARN_SLICE && rows->column[k] < end * ARN_SLICE)
            return true;
    return false;
}

/* Cuts a part into runs of slices that do not touch, which a device sweeps at once. */
static void find_runs(const arn_csr *rows, const int part[2], int (*runs)[2])
{
    for (int first = part[0], end = first; first < part[1]; first = end) {
        while (end < part[1] && !touches_slices(rows, end, first, end))
            end++;
        for (int slice = first; slice < end; slice++) {
            runs[slice][0] = first;
            runs[slice][1] = end;
        }
    }
}

static arn_status hand_to_backend(arn_arena *arena, const arn_backend *backend,
                                  arn_pattern *pattern)
{
    const arn_ordering *order = &pattern->order;
    const int part_count = order->colour_start[order->colour_count];
    int *parts = arn_arena_copy(arena, order->parts, part_count, sizeof *order->parts);
    int *runs = backend->device ? ARN_NEW(arena, int, 2 * order->slices) : NULL;
    ARN_TRY(arn_arena_status(arena));
    for (int part = 0; runs && part < part_count; part++)
        find_runs(&pattern->rows, order->parts[part], (int(*)[2])runs);

    pattern->parts = ARN_MOVE(arena, backend, parts, 2 * part_count);
    pattern->runs = ARN_MOVE(arena, backend, runs, 2 * order->slices);
    pattern->slot_start = ARN_MOVE(arena, backend, pattern->slot_start, 2 * order->slices + 2);
    pattern->columns = ARN_MOVE(arena, backend, pattern->columns, AT(pattern->slots, 0));
    return arn_arena_status(arena);
}

arn_status arn_pattern_create(arn_arena *arena, const arn_backend *backend, const arn_csr *graph,
                              int hub_count, arn_ordering_kind kind, arn_pattern *pattern)
{
    *pattern = (arn_pattern){0};
    ARN_TRY(arn_csr_check_size(arena->context, arn_csr_entries(graph) + AT(graph->rows + 1, 0)));
    ARN_TRY(arn_ordering_create(arena, graph, hub_count, kind, &pattern->order));
    ARN_TRY(renumber_rows(arena, graph, pattern));
    pattern->slot_start = ARN_NEW(arena, int, 2 * pattern->order.slices + 2);
    ARN_TRY(arn_arena_status(arena));

    const long slots = count_slots(pattern);
    ARN_TRY(arn_csr_check_size(arena->context, AT(slots, 0)));
    pattern->slots = (int)slots;
    pattern->columns = ARN_NEW(arena, int, AT(slots, 0));
    pattern->place = ARN_NEW(arena, int, arn_csr_entries(&pattern->rows));
    ARN_TRY(arn_arena_status(arena));
    for (int node = 0; node < pattern->order.nodes; node++)
        place_entries(pattern, node);
    return hand_to_backend(arena, backend, pattern);
}

int arn_pattern_find(const arn_pattern *pattern, int node, int neighbour)
{
    const arn_csr *rows = &pattern->rows;
    int low = rows->start[node] + 1, high = rows->start[node + 1];
    while (high - low > SHORT_ROW) {
        const int middle = low + (high - low) / 2;
        *(arn_ordering_precedes(&pattern->order, neighbour, rows->column[middle]) ? &high : &low) =
            middle;
    }
    for (int k = low; k < high; k++)
        if (rows->column[k] == neighbour)
            return pattern->place[k];
    return -1;
}

arn_status arn_pattern_add_blocks(arn_arena *arena, const arn_backend *backend, int block,
                                  arn_pattern *pattern)
{
    const long places = AT(pattern->slots, 0);
    ARN_TRY(arn_csr_check_size(arena->context, places * block * block));
    const arn_ordering *order = &pattern->order;
    const arn_csr *rows = &pattern->rows;
    int *mirror = ARN_NEW(arena, int, places);
    int *met = arn_arena_copy(arena, rows->start, rows->rows, sizeof(int));
    ARN_TRY(arn_arena_status(arena));

    /* A filler is its own mirror image. In the order of the sweep, a node meets its neighbours as
     * they lie in its row. */
    for (long place = 0; place < places; place++)
        mirror[place] = (int)arn_place_in_block(block, place, 0, 0);
    SWEEP_NODES (node, order)
        for (int k = rows->start[node] + 1; k < rows->start[node + 1]; k++) {
            const int opposite = pattern->place[++met[rows->column[k]]];
            mirror[pattern->place[k]] = (int)arn_place_in_block(block, opposite, 0, 0);
        }
    arn_arena_free(arena, met);
    pattern->block = block;
    pattern->mirror = ARN_MOVE(arena, backend, mirror, places);
    return arn_arena_status(arena);
}
