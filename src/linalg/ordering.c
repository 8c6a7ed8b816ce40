#include "linalg/ordering.h"

#include "linalg/streams.h"

#include <string.h>

/* There is room for two parts more: of spare lanes, and of ghosts. */
arn_status arn_ordering_make_room(arn_arena *arena, int most_parts, arn_ordering *ordering)
{
    ordering->parts = arn_arena_allocate(arena, most_parts + 2L, sizeof *ordering->parts);
    ordering->colour_start = ARN_NEW(arena, int, most_parts + 2L);
    return arn_arena_status(arena);
}

/* ---- By colours ---- */

/* Gives each vertex in turn the first colour, from `first` on, that no earlier neighbour has.
 * Returns the colour after the last. */
static int colour_greedily(const arn_csr *graph, int begin, int end, int first, int *colour,
                           int *taken_for)
{
    int after = first;
    for (int v = begin; v < end; v++) {
        for (int k = graph->start[v]; k < graph->start[v + 1]; k++)
            if (graph->column[k] < v)
                taken_for[colour[graph->column[k]]] = v + 1;
        for (colour[v] = first; taken_for[colour[v]] == v + 1;)
            colour[v]++;
        after = colour[v] >= after ? colour[v] + 1 : after;
    }
    return after;
}

static arn_status lay_out_colours(arn_arena *arena, arn_arena *scratch, const arn_csr *graph,
                                  arn_ordering *ordering)
{
    const int own = arn_own_vertices(ordering), ordinary = own - ordering->hubs;
    int *colour = ARN_NEW(scratch, int, own), *taken_for = ARN_NEW(scratch, int, own + 1);
    int *next_node = ARN_NEW(scratch, int, own + 1);
    ARN_TRY(arn_arena_status(scratch));
    const int first_of_hubs = colour_greedily(graph, 0, ordinary, 0, colour, taken_for);
    ordering->colour_count =
        colour_greedily(graph, ordinary, own, first_of_hubs, colour, taken_for);
    ARN_TRY(arn_ordering_make_room(arena, ordering->colour_count + own / ARN_GROUP, ordering));

    for (int v = 0; v < own; v++)
        next_node[colour[v]]++;
    for (int c = 0, slice = 0, part = 0; c < ordering->colour_count; c++) {
        const int end = slice + (next_node[c] + ARN_SLICE - 1) / ARN_SLICE;
        for (next_node[c] = slice * ARN_SLICE; slice < end; slice = ordering->parts[part++][1]) {
            ordering->parts[part][0] = slice;
            ordering->parts[part][1] = end - slice < ARN_CHUNK ? end : slice + ARN_CHUNK;
        }
        ordering->colour_start[c + 1] = part;
        ordering->first_hub = c < first_of_hubs ? end * ARN_SLICE : ordering->first_hub;
    }
    for (int v = 0; v < own; v++)
        ordering->node_of_vertex[v] = next_node[colour[v]]++;
    return ARN_OK;
}

/* ---- What all kinds share ---- */

static int *last_part(arn_ordering *ordering)
{
    if (ordering->colour_count == 0)
        ordering->colour_start[++ordering->colour_count] = 1;
    ordering->part_count = ordering->colour_start[ordering->colour_count];
    int *last = ordering->parts[0];
    for (int part = 1; part < ordering->part_count; part++)
        last = ordering->parts[part][1] > last[1] ? ordering->parts[part] : last;
    return last;
}

/* With an odd count of slices, arrays that lie end to end fall into different cache sets. */
static void place_ghosts(arn_ordering *ordering)
{
    int *last = last_part(ordering);
    last[1] = ordering->ghosts > 0 ? ARN_CHUNKS(last[1]) * ARN_CHUNK : last[1] | 1;
    ordering->first_ghost = last[1] * ARN_SLICE;
    ordering->slices = (last[1] + (ordering->ghosts + ARN_SLICE - 1) / ARN_SLICE) | 1;
    ordering->nodes = ordering->slices * ARN_SLICE;
    for (int k = 0; k < ordering->ghosts; k++)
        ordering->node_of_vertex[arn_own_vertices(ordering) + k] = ordering->first_ghost + k;
    if (ordering->ghosts > 0) {
        ordering->parts[ordering->part_count][0] = last[1];
        ordering->parts[ordering->part_count++][1] = ordering->slices;
    }
}

static arn_status invert(arn_arena *arena, arn_ordering *ordering)
{
    ordering->vertex_of_node = ARN_NEW(arena, int, ordering->nodes);
    ordering->colour_of_slice = ARN_NEW(arena, int, ordering->slices);
    ARN_TRY(arn_arena_status(arena));
    memset(ordering->vertex_of_node, -1, ordering->nodes * sizeof(int));
    for (int v = 0; v < ordering->vertices; v++)
        ordering->vertex_of_node[ordering->node_of_vertex[v]] = v;
    for (int part = 0, colour = 0; part < ordering->part_count; part++) {
        colour += part == ordering->colour_start[colour + 1];
        for (int slice = ordering->parts[part][0]; slice < ordering->parts[part][1]; slice++)
            ordering->colour_of_slice[slice] = colour;
    }
    return ARN_OK;
}

arn_status arn_ordering_create(arn_arena *arena, arn_team *team, const arn_csr *graph,
                               arn_ordering_plan plan, arn_ordering *ordering)
{
    *ordering = (arn_ordering){plan.kind, graph->rows, plan.hubs, plan.ghosts,
                               .node_of_vertex = ARN_NEW(arena, int, graph->rows)};
    ARN_TRY(arn_arena_status(arena));
    arn_arena scratch = {.context = arena->context};
    const arn_status status = plan.kind == ARN_ORDER_COLOURS
                                  ? lay_out_colours(arena, &scratch, graph, ordering)
                                  : arn_lay_out_streams(arena, &scratch, team, graph, ordering);
    arn_arena_release(&scratch);
    ARN_TRY(status);
    place_ghosts(ordering);
    return invert(arena, ordering);
}
