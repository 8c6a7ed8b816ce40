/* Where the rows of a user's matrix lie in a vector. A vertex is a block of rows. */
#ifndef ARN_LINALG_NUMBERING_H
#define ARN_LINALG_NUMBERING_H

#include "linalg/ordering.h"

#include <limits.h>

/* In their own order, the vertices have a spare slice on either side, so that a piece of a
 * diagonal never reaches outside a vector. */
enum {
    ARN_FIRST_NODE = ARN_SLICE
};

typedef struct arn_numbering {
    int vertices, block;
    int slices;
    const int *node_of_vertex; /* NULL for their own order; -1 where the rank has none */
    int first_ghost;
} arn_numbering;

/* Odd, so that arrays that lie end to end fall into different cache sets. */
static inline int arn_natural_slices(int vertices)
{
    return ((vertices - 1) / ARN_SLICE + 3) | 1;
}

static inline arn_numbering arn_numbering_natural(int vertices, int block)
{
    return (arn_numbering){vertices, block, arn_natural_slices(vertices), NULL, INT_MAX};
}

static inline arn_numbering arn_numbering_of(const arn_ordering *order, int block)
{
    return (arn_numbering){order->vertices, block, order->slices, order->node_of_vertex,
                           order->first_ghost};
}

static inline size_t arn_numbering_length(const arn_numbering *numbering)
{
    return AT(numbering->slices, 0) * numbering->block;
}

static inline int arn_numbering_node(const arn_numbering *numbering, int vertex)
{
    return numbering->node_of_vertex ? numbering->node_of_vertex[vertex] : ARN_FIRST_NODE + vertex;
}

static inline bool arn_numbering_owns(const arn_numbering *numbering, int vertex)
{
    const int node = arn_numbering_node(numbering, vertex);
    return node >= 0 && node < numbering->first_ghost;
}

/* The entry of a vector for a row. */
static inline size_t arn_numbering_entry(const arn_numbering *numbering, int row)
{
    return AT(numbering->slices, 0) * (row % numbering->block) +
           arn_numbering_node(numbering, row / numbering->block);
}

#endif
