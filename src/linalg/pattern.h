/* The places of a sparse matrix's entries, in the sliced format of layout.h. */
#ifndef ARN_LINALG_PATTERN_H
#define ARN_LINALG_PATTERN_H

#include "backend/memory.h"
#include "linalg/ordering.h"

typedef struct arn_pattern {
    arn_ordering order;
    int slots;

    /* The same pattern by rows of nodes: the diagonal, then the rest in the order of a sweep. Its
     * off-diagonal entry k lies at AT(slot, lane) = place[k]. */
    arn_csr rows;
    int *place;

    /* In the back end's memory. `runs` is as for SWEEP_UP, and only for a device. */
    int *slot_start, *columns;
    int *parts, *runs;

    /* For blocks: BLOCK_AT(slot, 0, 0, lane) of entry (j, i), at the place of entry (i, j). */
    int block;
    int *mirror;
} arn_pattern;

/* The values for a kernel's PATTERN_ARGS, and for its PART_ARGS in one colour. */
#define ARN_PATTERN_VALUES(pattern)                                         \
    .slices = (pattern)->order.slices, .slot_start = (pattern)->slot_start, \
    .columns = (pattern)->columns
#define ARN_PART_VALUES(pattern, colour) \
    .parts = (pattern)->parts + 2 * (pattern)->order.colour_start[colour], .runs = (pattern)->runs

/* The other arguments are those of arn_ordering_create. The pattern has no blocks yet. */
arn_status arn_pattern_create(arn_arena *arena, const arn_backend *backend, const arn_csr *graph,
                              int hub_count, arn_ordering_kind kind, arn_pattern *pattern);

arn_status arn_pattern_add_blocks(arn_arena *arena, const arn_backend *backend, int block,
                                  arn_pattern *pattern);

/* Given slots that count from 0 in each triangle, moves the upper ones after the lower ones.
 * Returns their number in all. */
int arn_stack_triangles(int *slot_start, int slices);

/* AT(slot, lane) of the off-diagonal entry between two nodes, or -1 if there is none. */
int arn_pattern_find(const arn_pattern *pattern, int node, int neighbour);

/* BLOCK_AT of element (a, b), for a place that is given as AT(slot, lane) or as a node. */
static inline long arn_place_in_block(int block, long place, int a, int b)
{
    return AT((place / ARN_SLICE * block + a) * block + b, place % ARN_SLICE);
}

/* AT(slot, lane) of entry (j, i), for the place of entry (i, j). For a pattern on the host. */
static inline int arn_pattern_opposite(const arn_pattern *pattern, int place)
{
    const int block_place = pattern->mirror[place], area = pattern->block * pattern->block;
    return (int)AT(block_place / (area * ARN_SLICE), block_place % ARN_SLICE);
}

static inline int arn_pattern_chunks(const arn_pattern *pattern)
{
    return ARN_CHUNKS(pattern->order.slices);
}

/* The rows of a launch that sweeps one colour. */
static inline int arn_pattern_part_count(const arn_pattern *pattern, int colour)
{
    return pattern->order.colour_start[colour + 1] - pattern->order.colour_start[colour];
}

#endif
