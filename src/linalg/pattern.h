/* The places of a sparse matrix's entries, in the sliced format of layout.h. */
#ifndef ARN_LINALG_PATTERN_H
#define ARN_LINALG_PATTERN_H

#include "linalg/halo.h"
#include "linalg/ordering.h"

typedef struct arn_pattern {
    arn_ordering order;
    int slots;

    int *host_slot_start, *host_columns;

    /* In the back end's memory. `runs` is as for SWEEP_UP, and only for a device. */
    int *slot_start, *columns;
    int *parts, *runs;

    /* For blocks: BLOCK_AT(slot, 0, 0, lane) of entry (j, i), at the place of entry (i, j). */
    int block;
    int *mirror, *host_mirror;

    /* NULL unless other ranks have the rest of the matrix. Only hubs may touch ghosts then, if the
     * matrix is to be multiplied. */
    const arn_halo *halo;
} arn_pattern;

/* The values for a kernel's PATTERN_ARGS, and for its PART_ARGS in one colour. */
#define ARN_PATTERN_VALUES(pattern)                                         \
    .slices = (pattern)->order.slices, .slot_start = (pattern)->slot_start, \
    .columns = (pattern)->columns
#define ARN_PART_VALUES(pattern, colour) \
    .parts = (pattern)->parts + 2 * (pattern)->order.colour_start[colour], .runs = (pattern)->runs

/* The kind of order for a matrix that is to be factorized. */
static inline arn_ordering_kind arn_sweep_order_for(const arn_backend *backend)
{
    return backend->device ? ARN_ORDER_COLOURS : ARN_ORDER_WAVEFRONTS;
}

/* The other arguments are those of arn_ordering_create. Within a triangle, a node's entries keep
 * the order of the graph's row. */
arn_status arn_pattern_create(arn_arena *arena, const arn_backend *backend, const arn_csr *graph,
                              arn_ordering_plan plan, arn_pattern *pattern);

/* Sets the block size and the mirror. The graph's rows must have been sorted. */
arn_status arn_pattern_add_blocks(arn_arena *arena, const arn_backend *backend, int block,
                                  arn_pattern *pattern);

/* The first place of a node in a triangle. That of the node a slice further on is its end. */
static inline int arn_first_place(const arn_pattern *pattern, int node, int triangle)
{
    const int *slot_start = pattern->host_slot_start;
    return (int)AT(FIRST_SLOT((unsigned)node / ARN_SLICE, triangle), (unsigned)node % ARN_SLICE);
}

/* AT(slot, lane) of each of a node's off-diagonal entries, for host code. */
/* NOLINTBEGIN(bugprone-macro-parentheses): these declare names */
#define TRIANGLE_PLACES(place, pattern, node, triangle)                          \
    for (int place = arn_first_place(pattern, node, triangle),                   \
             end_place = arn_first_place(pattern, (node) + ARN_SLICE, triangle); \
         place < end_place && (pattern)->host_columns[place] != (node); place += ARN_SLICE)
#define ROW_PLACES(place, pattern, node)                      \
    for (int triangle = LOWER; triangle <= UPPER; triangle++) \
        TRIANGLE_PLACES (place, pattern, node, triangle)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Finds the places of a node's entries, or of some of them, in the order of the graph's row. */
typedef struct arn_row_walk {
    const arn_pattern *pattern;
    int node, next[2];
} arn_row_walk;

static inline arn_row_walk arn_walk_from(const arn_pattern *pattern, int node)
{
    return (arn_row_walk){
        pattern,
        node,
        {arn_first_place(pattern, node, LOWER), arn_first_place(pattern, node, UPPER)}};
}

static inline int arn_walk_to(arn_row_walk *walk, int neighbour)
{
    const int triangle = !arn_ordering_precedes(&walk->pattern->order, neighbour, walk->node);
    int place = walk->next[triangle];
    while (walk->pattern->host_columns[place] != neighbour)
        place += ARN_SLICE;
    walk->next[triangle] = place + ARN_SLICE;
    return place;
}

/* Given the number of each slice's slots in the place of their END_SLOT, lays them out. Returns
 * their number in all. */
int arn_stack_triangles(int *slot_start, int slices);

/* AT(slot, lane) of the off-diagonal entry between two nodes, or -1 if there is none. The graph's
 * rows must have been sorted. */
int arn_pattern_find(const arn_pattern *pattern, int node, int neighbour);

/* BLOCK_AT of element (a, b), for a place that is given as AT(slot, lane) or as a node. */
static inline long arn_place_in_block(int block, long place, int a, int b)
{
    return AT((place / ARN_SLICE * block + a) * block + b, place % ARN_SLICE);
}

/* AT(slot, lane) of entry (j, i), for the place of entry (i, j). */
static inline int arn_pattern_opposite(const arn_pattern *pattern, int place)
{
    const int block_place = pattern->host_mirror[place], area = pattern->block * pattern->block;
    return (int)AT(block_place / (area * ARN_SLICE), block_place % ARN_SLICE);
}

static inline int arn_pattern_chunks(const arn_pattern *pattern)
{
    return ARN_CHUNKS(pattern->order.slices);
}

/* For a pattern with ghosts, whose routes name the vertices that are `sent`. */
arn_status arn_pattern_add_halo(arn_arena *arena, const arn_backend *backend, arn_routes routes,
                                const int *sent, arn_pattern *pattern);

/* The rows of a launch that sweeps one colour. */
static inline int arn_pattern_part_count(const arn_pattern *pattern, int colour)
{
    return pattern->order.colour_start[colour + 1] - pattern->order.colour_start[colour];
}

#endif
