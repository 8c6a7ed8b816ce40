/* Some nodes of a vector, whose entries travel between the back end and the host.
 *
 * On the host they are packed: node by node, within a node by components, and then by columns. A
 * shape's block is the number of components. */
#ifndef ARN_LINALG_PICKS_H
#define ARN_LINALG_PICKS_H

#include "backend/memory.h"

typedef struct arn_picks {
    arn_backend backend;
    int count;
    int stride;     /* the nodes of the vector */
    int *nodes;     /* in the back end's memory */
    double *staged; /* only on a device */
} arn_picks;

/* A node of -1 is one that this rank does not have: it reads as zero, and takes nothing. A node
 * will have at most `numbers`: its components times the columns. */
arn_status arn_picks_create(arn_arena *arena, const arn_backend *backend, int stride, int numbers,
                            int count, const int *nodes, arn_picks *picks);

/* Of one node. */
static inline size_t arn_picked_bytes(arn_shape shape)
{
    return arn_real_size(shape.precise) * shape.block * shape.width;
}

/* Copies the nodes' entries from x, on the back end, to `packed`, on the host. */
void arn_pick(const arn_picks *picks, arn_shape shape, const real *x, real *packed);

/* The same for nodes that one rank each has. All ranks get them all. */
void arn_pick_from_all(const arn_picks *picks, arn_shape shape, const real *x, real *packed);

/* Sets the entries, or adds to them. No node may be listed twice. */
void arn_put(const arn_picks *picks, arn_shape shape, const real *packed, bool adds, real *x);

#endif
