/* The places of a sparse matrix's entries, in the sliced format of layout.h. */
#ifndef ARN_LINALG_PATTERN_H
#define ARN_LINALG_PATTERN_H

#include "linalg/layout.h"
#include "linalg/ordering.h"

typedef struct arn_pattern {
    arn_ordering order;
    int slots;
    int *slot_start;
    int *columns;

    /* The same pattern by rows of nodes, with the diagonal first. Its off-diagonal entry k lies
     * at AT(slot, lane) = place[k]. */
    arn_csr rows;
    int *place;

    /* For blocks: BLOCK_AT(slot, 0, 0, lane) of entry (j, i), at the place of entry (i, j). */
    int *mirror;
} arn_pattern;

/* The values for a kernel's PATTERN_ARGS. */
#define ARN_PATTERN_VALUES(pattern)                                         \
    .slices = (pattern)->order.slices, .slot_start = (pattern)->slot_start, \
    .columns = (pattern)->columns

/* The arguments are those of arn_ordering_create. `mirror` is left NULL. */
arn_status arn_pattern_create(arn_arena *arena, const arn_csr *graph, int hub_count,
                              arn_ordering_kind kind, arn_pattern *pattern);

arn_status arn_pattern_add_mirror(arn_arena *arena, arn_pattern *pattern);

/* AT(slot, lane) of the off-diagonal entry between two nodes, or -1 if there is none. */
int arn_pattern_find(const arn_pattern *pattern, int node, int neighbour);

/* BLOCK_AT of element (a, b), for a place that is given as AT(slot, lane) or as a node. */
static inline long arn_block_place(int place, int a, int b)
{
    return BLOCK_AT(place / ARN_SLICE, a, b, place % ARN_SLICE);
}

/* AT(slot, lane) of entry (j, i), for the place of entry (i, j). */
static inline int arn_pattern_opposite(const arn_pattern *pattern, int place)
{
    const int block_place = pattern->mirror[place];
    return (int)AT(block_place / (ARN_BLOCK_AREA * ARN_SLICE), block_place % ARN_SLICE);
}

static inline int arn_pattern_chunks(const arn_pattern *pattern)
{
    return ARN_CHUNKS(pattern->order.slices);
}

/* The number of parts of a colour, and the `parts` argument of the kernel that sweeps them. */
static inline int arn_pattern_part_count(const arn_pattern *pattern, int colour)
{
    return pattern->order.colour_start[colour + 1] - pattern->order.colour_start[colour];
}

static inline const int *arn_pattern_parts(const arn_pattern *pattern, int colour)
{
    return (const int *)pattern->order.parts + 2 * pattern->order.colour_start[colour];
}

#endif
