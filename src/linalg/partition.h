/* Dealing a graph's vertices to the ranks, by METIS. */
#ifndef ARN_LINALG_PARTITION_H
#define ARN_LINALG_PARTITION_H

#include "linalg/csr.h"

/* Fails if this build cannot split a model. */
arn_status arn_partition_check(arn_context *context);

/* Sets each vertex's part, so that the parts are of a size and the edges between them are light.
 * The graph is symmetric, and so are its values. Each of its last `hubs` vertices stays with all
 * its neighbours. A part may be empty. */
arn_status arn_partition(arn_context *context, const arn_csr *graph, int hubs, int parts,
                         int *part_of);

#endif
