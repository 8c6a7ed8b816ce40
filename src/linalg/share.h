/* A rank's share of a graph that all ranks know, and the pattern for it. */
#ifndef ARN_LINALG_SHARE_H
#define ARN_LINALG_SHARE_H

#include "linalg/numbering.h"
#include "linalg/pattern.h"

/* The vertices of a share are its inner ones, its rim, which touches ghosts, its hubs and its
 * ghosts. Within each kind they keep the whole's order, but ghosts go by their owners first. */
typedef struct arn_share {
    int whole_count;
    int count, rim, hubs, ghosts;
    int *whole_of;  /* by vertex */
    int *vertex_of; /* by vertex of the whole, or -1 */
    arn_routes routes;
    int *sent;
} arn_share;

/* For all ranks. The graph and its hubs are as for arn_partition(). Only rank 0 needs values. */
arn_status arn_share_create(arn_arena *arena, arn_split *split, const arn_csr *whole, int hubs,
                            arn_share *share);

/* The share's rows of a matrix of blocks with the whole's graph, sorted. A ghost's row has only its
 * diagonal and the rank's own columns. */
arn_status arn_share_rows(arn_arena *arena, const arn_share *share, const arn_csr *whole, int block,
                          arn_csr *rows);

/* For the graph of those rows. */
arn_status arn_share_pattern(arn_arena *arena, const arn_backend *backend, const arn_share *share,
                             const arn_csr *graph, arn_ordering_kind kind, arn_pattern *pattern);

/* The nodes of the whole's vertices, in that pattern. */
arn_status arn_share_numbering(arn_arena *arena, const arn_share *share, const arn_pattern *pattern,
                               int block, arn_numbering *numbering);

#endif
