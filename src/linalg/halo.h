/* Keeping a vector's ghosts up to date with the nodes that they copy.
 *
 * The calls on vectors accept NULL, for a matrix that is not split. Shapes are as in picks.h. */
#ifndef ARN_LINALG_HALO_H
#define ARN_LINALG_HALO_H

#include "linalg/ordering.h"
#include "linalg/picks.h"

/* The ghosts are in the order in which they are received. */
typedef struct arn_halo {
    arn_split *split;
    arn_routes routes;
    const int *sent_vertices;
    int first_ghost;
    arn_picks sent, ghosts;
    double all_nodes; /* that the ranks own together */
} arn_halo;

/* The routes to those of `ranks` ranks that have items to be sent or received. The two arrays say
 * where each rank's items begin, and where the last one's end. */
arn_status arn_routes_create(arn_arena *arena, int ranks, const int *send_start,
                             const int *receive_start, arn_routes *routes);

/* For all ranks. It keeps the arrays of `routes` and `sent`, which lists vertices. */
arn_status arn_halo_create(arn_arena *arena, const arn_backend *backend, const arn_ordering *order,
                           arn_routes routes, const int *sent, arn_halo *halo);

/* Nodes on their way from one vector to another, on any rank. */
typedef struct arn_halo_end {
    int stride; /* the nodes of the vector */
    int *start; /* by rank, into `nodes` */
    int *nodes;
} arn_halo_end;

/* A halo that can only be sent and received, with up to `numbers` for a node. */
arn_status arn_halo_between(arn_arena *arena, const arn_backend *backend, arn_halo_end from,
                            arn_halo_end to, int numbers, arn_halo *halo);

/* The two halves of an exchange, for all ranks. No other may come between them. */
void arn_halo_send(const arn_halo *halo, arn_shape shape, const real *x);
void arn_halo_receive(const arn_halo *halo, arn_shape shape, real *x);

static inline void arn_halo_exchange(const arn_halo *halo, arn_shape shape, real *x)
{
    arn_halo_send(halo, shape, x);
    arn_halo_receive(halo, shape, x);
}

/* Sets the ghosts to zero, on this rank alone. */
void arn_halo_clear(const arn_halo *halo, arn_shape shape, real *x);

#endif
