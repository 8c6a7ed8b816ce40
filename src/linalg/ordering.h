/* An order of a graph's vertices in which triangular sweeps run on lanes and on threads.
 *
 * Vertices become nodes, in slices. No two nodes of a slice are neighbours, so a slice is one
 * vector operation. Runs of slices form parts, and no two parts of a colour touch, so a colour is
 * one launch. A sweep goes colour by colour, and through a part slice by slice.
 *
 * A ghost is a copy of a vertex that another rank owns. Ghosts come last, in their own order and in
 * chunks of their own, and no sweep takes them.
 *
 * The order depends on the graph alone, so results do not depend on the number of threads. */
#ifndef ARN_LINALG_ORDERING_H
#define ARN_LINALG_ORDERING_H

#include "linalg/csr.h"
#include "linalg/layout.h"

typedef enum arn_ordering_kind {
    /* Keeps to the vertices' own order within each part, or to its reverse, as an incomplete
     * factorization needs: the nodes follow its wavefronts. */
    ARN_ORDER_WAVEFRONTS,
    /* Fills every slice from vertices near each other in their own order. For smoothers. */
    ARN_ORDER_PACKED,
    /* The vertices' own order, for a matrix that is never swept. */
    ARN_ORDER_GIVEN,
    /* No two nodes of a colour are neighbours, and a part is a chunk. That fills a GPU, at the
     * price of a weaker factorization. */
    ARN_ORDER_COLOURS
} arn_ordering_kind;

/* A graph's vertices end with its hubs, and then its ghosts. Hubs, such as wells, may have
 * neighbours far apart; they get parts of their own, which a sweep takes last. */
typedef struct arn_ordering_plan {
    arn_ordering_kind kind;
    int hubs, ghosts;
} arn_ordering_plan;

typedef struct arn_ordering {
    arn_ordering_kind kind;
    int vertices, hubs, ghosts;
    int slices, nodes;          /* spare lanes are nodes without a vertex */
    int first_hub, first_ghost; /* the nodes at which those begin */
    int *node_of_vertex;
    int *vertex_of_node; /* -1 for a spare lane */
    int *colour_of_slice;

    int colour_count, part_count; /* the ghosts are a part of no colour */
    int *colour_start;            /* into `parts` */
    int (*parts)[2];              /* first slice, and the one after the last */
} arn_ordering;

/* `graph` is symmetric. */
arn_status arn_ordering_create(arn_arena *arena, arn_team *team, const arn_csr *graph,
                               arn_ordering_plan plan, arn_ordering *ordering);

/* Allocates `parts` and `colour_start`, for the code that lays an ordering out. */
arn_status arn_ordering_make_room(arn_arena *arena, int most_parts, arn_ordering *ordering);

static inline int arn_own_vertices(const arn_ordering *ordering)
{
    return ordering->vertices - ordering->ghosts;
}

static inline int arn_own_chunks(const arn_ordering *ordering)
{
    return ARN_CHUNKS(ordering->first_ghost / ARN_SLICE);
}

/* Every node, in the order of a forward sweep. */
/* NOLINTBEGIN(bugprone-macro-parentheses): declares a name */
#define SWEEP_NODES(node, order)                             \
    for (int part = 0; part < (order)->part_count; part++)   \
        for (int node = (order)->parts[part][0] * ARN_SLICE; \
             node < (order)->parts[part][1] * ARN_SLICE; node++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Whether a forward sweep reaches node a before its neighbour b. */
static inline bool arn_ordering_precedes(const arn_ordering *ordering, int a, int b)
{
    const long colour_a = ordering->colour_of_slice[(unsigned)a / ARN_SLICE];
    const long colour_b = ordering->colour_of_slice[(unsigned)b / ARN_SLICE];
    return (colour_a << 32) + a < (colour_b << 32) + b;
}

#endif
