#include "linalg/pattern.h"

int arn_stack_triangles(int *slot_start, int slices)
{
    for (int slice = 0; slice < slices; slice++)
        for (int triangle = LOWER; triangle <= UPPER; triangle++)
            END_SLOT(slice, triangle) += FIRST_SLOT(slice, triangle);
    const int lower_slots = FIRST_SLOT(slices, LOWER);
    for (int slice = 0; slice <= slices; slice++)
        FIRST_SLOT(slice, UPPER) += lower_slots;
    return FIRST_SLOT(slices, UPPER);
}

typedef struct layout_task {
    const arn_csr *graph;
    const arn_pattern *pattern;
} layout_task;

/* A slice needs as many slots as its longest row has entries, in either triangle. Leaves those
 * counts in the place of its ends. */
static void count_slots(const void *arguments, int begin, int end)
{
    const layout_task *task = arguments;
    const arn_csr *graph = task->graph;
    const arn_ordering *order = &task->pattern->order;
    int *slot_start = task->pattern->host_slot_start;
    for (int slice = begin; slice < end; slice++) {
        int most_lower = 0, most_upper = 0;
        for (int node = slice * ARN_SLICE; node < (slice + 1) * ARN_SLICE; node++) {
            const int vertex = order->vertex_of_node[node];
            if (vertex < 0)
                continue;
            int lower = 0, all = 0;
            for (int k = graph->start[vertex]; k < graph->start[vertex + 1]; k++) {
                lower +=
                    arn_ordering_precedes(order, order->node_of_vertex[graph->column[k]], node);
                all += graph->column[k] != vertex;
            }
            most_lower = lower > most_lower ? lower : most_lower;
            most_upper = all - lower > most_upper ? all - lower : most_upper;
        }
        END_SLOT(slice, LOWER) = most_lower;
        END_SLOT(slice, UPPER) = most_upper;
    }
}

static void place_entries(const layout_task *task, int node)
{
    const arn_ordering *order = &task->pattern->order;
    const int vertex = order->vertex_of_node[node];
    if (vertex < 0)
        return;
    const int *column = task->graph->column, end = task->graph->start[vertex + 1];
    arn_row_walk walk = arn_walk_from(task->pattern, node);
    for (int k = task->graph->start[vertex]; k < end; k++) {
        const int neighbour = order->node_of_vertex[column[k]];
        if (neighbour == node)
            continue;
        const int triangle = !arn_ordering_precedes(order, neighbour, node);
        task->pattern->host_columns[walk.next[triangle]] = neighbour;
        walk.next[triangle] += ARN_SLICE;
    }
}

static void fill_slots(const void *arguments, int begin, int end)
{
    const layout_task *task = arguments;
    const int *slot_start = task->pattern->host_slot_start;
    int *columns = task->pattern->host_columns;
    for (int slice = begin; slice < end; slice++) {
        ALL_SLOTS (slot, slice)
            for (int lane = 0; lane < ARN_SLICE; lane++)
                columns[AT(slot, lane)] = slice * ARN_SLICE + lane;
        for (int lane = 0; lane < ARN_SLICE; lane++)
            place_entries(task, slice * ARN_SLICE + lane);
    }
}

static bool touches_slices(const arn_pattern *pattern, int slice, int first, int end)
{
    const int *slot_start = pattern->host_slot_start;
    for (long place = AT(FIRST_SLOT(slice, LOWER), 0); place < AT(END_SLOT(slice, LOWER), 0);
         place++)
        if (pattern->host_columns[place] >= first * ARN_SLICE &&
            pattern->host_columns[place] < end * ARN_SLICE)
            return true;
    return false;
}

/* Cuts a part into runs of slices that do not touch, which a device sweeps at once. */
static void find_runs(const arn_pattern *pattern, const int part[2], int (*runs)[2])
{
    for (int first = part[0], end = first; first < part[1]; first = end) {
        while (end < part[1] && !touches_slices(pattern, end, first, end))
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
        find_runs(pattern, order->parts[part], (int(*)[2])runs);

    pattern->parts = ARN_MOVE(arena, backend, parts, 2 * part_count);
    pattern->runs = ARN_MOVE(arena, backend, runs, 2 * order->slices);
    pattern->slot_start =
        ARN_MIRROR(arena, backend, pattern->host_slot_start, 2 * order->slices + 2);
    pattern->columns = ARN_MIRROR(arena, backend, pattern->host_columns, AT(pattern->slots, 0));
    return arn_arena_status(arena);
}

arn_status arn_pattern_create(arn_arena *arena, const arn_backend *backend, const arn_csr *graph,
                              arn_ordering_plan plan, arn_pattern *pattern)
{
    *pattern = (arn_pattern){.block = 1};
    ARN_TRY(arn_csr_check_size(arena->context, arn_csr_entries(graph) + AT(graph->rows + 1, 0)));
    ARN_TRY(arn_ordering_create(arena, backend->team, graph, plan, &pattern->order));
    const int slices = pattern->order.slices;
    int *slot_start = pattern->host_slot_start = ARN_NEW(arena, int, 2 * slices + 2);
    ARN_TRY(arn_arena_status(arena));

    const layout_task task = {graph, pattern};
    arn_team_run(backend->team, count_slots, slices, &task);
    pattern->slots = arn_stack_triangles(slot_start, slices);

    ARN_TRY(arn_csr_check_size(arena->context, AT(pattern->slots + 1, 0)));
    pattern->host_columns = ARN_NEW(arena, int, AT(pattern->slots, 0));
    ARN_TRY(arn_arena_status(arena));
    arn_team_run(backend->team, fill_slots, slices, &task);
    return hand_to_backend(arena, backend, pattern);
}

int arn_pattern_find(const arn_pattern *pattern, int node, int neighbour)
{
    const int *columns = pattern->host_columns, *vertex_of = pattern->order.vertex_of_node;
    const int triangle = !arn_ordering_precedes(&pattern->order, neighbour, node);
    int low = arn_first_place(pattern, node, triangle);
    int high = arn_first_place(pattern, node + ARN_SLICE, triangle);
    while (high - low > ARN_SHORT_ROW * ARN_SLICE) {
        const int middle = low + (high - low) / ARN_SLICE / 2 * ARN_SLICE;
        const bool is_beyond =
            columns[middle] == node || vertex_of[columns[middle]] > vertex_of[neighbour];
        *(is_beyond ? &high : &low) = middle;
    }
    for (int place = low; place < high && neighbour != node; place += ARN_SLICE)
        if (columns[place] == neighbour)
            return place;
    return -1;
}

/* An entry of the lower triangle also serves its mirror image. A filler is its own. */
static void find_mirrors(const void *arguments, int begin, int end)
{
    const arn_pattern *pattern = arguments;
    const int *slot_start = pattern->host_slot_start;
    for (int node = begin; node < end; node++)
        ALL_SLOTS (slot, node / ARN_SLICE) {
            const long place = AT(slot, node % ARN_SLICE);
            const int neighbour = pattern->host_columns[place];
            if (neighbour != node && triangle == UPPER)
                continue;
            const long opposite =
                neighbour == node ? place : arn_pattern_find(pattern, neighbour, node);
            pattern->host_mirror[place] = (int)arn_place_in_block(pattern->block, opposite, 0, 0);
            pattern->host_mirror[opposite] = (int)arn_place_in_block(pattern->block, place, 0, 0);
        }
}

arn_status arn_pattern_add_blocks(arn_arena *arena, const arn_backend *backend, int block,
                                  arn_pattern *pattern)
{
    const long places = AT(pattern->slots, 0);
    ARN_TRY(arn_csr_check_size(arena->context, places * block * block));
    pattern->block = block;
    pattern->host_mirror = ARN_NEW(arena, int, places);
    ARN_TRY(arn_arena_status(arena));
    arn_team_run(backend->team, find_mirrors, pattern->order.nodes, pattern);
    pattern->mirror = ARN_MIRROR(arena, backend, pattern->host_mirror, places);
    return arn_arena_status(arena);
}

arn_status arn_pattern_add_halo(arn_arena *arena, const arn_backend *backend, arn_routes routes,
                                const int *sent, arn_pattern *pattern)
{
    arn_halo *halo = ARN_NEW(arena, arn_halo, 1);
    pattern->halo = halo;
    return halo ? arn_halo_create(arena, backend, &pattern->order, routes, sent, halo)
                : ARN_NO_MEMORY;
}
