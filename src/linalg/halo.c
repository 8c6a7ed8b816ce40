#include "linalg/halo.h"

#include "arenite/matrix.h"

enum {
    MOST_NUMBERS = ARN_MAX_BLOCK_SIZE * ARN_PANEL /* of a node */
};

arn_status arn_routes_create(arn_arena *arena, int ranks, const int *send_start,
                             const int *receive_start, arn_routes *routes)
{
    *routes = (arn_routes){0, ARN_NEW(arena, int, ranks), ARN_NEW(arena, int, ranks + 1),
                           ARN_NEW(arena, int, ranks + 1)};
    ARN_TRY(arn_arena_status(arena));
    for (int rank = 0; rank < ranks; rank++)
        if (send_start[rank + 1] > send_start[rank] ||
            receive_start[rank + 1] > receive_start[rank]) {
            routes->rank[routes->count++] = rank;
            routes->send_start[routes->count] = send_start[rank + 1];
            routes->receive_start[routes->count] = receive_start[rank + 1];
        }
    return ARN_OK;
}

arn_status arn_halo_create(arn_arena *arena, const arn_backend *backend, const arn_ordering *order,
                           arn_routes routes, const int *sent, arn_halo *halo)
{
    *halo = (arn_halo){backend->split, routes, sent, order->first_ghost,
                       .all_nodes = order->first_ghost};
    const int count = routes.send_start[routes.count];
    int *nodes = ARN_NEW(arena, int, count);
    ARN_TRY(arn_arena_status(arena));
    for (int k = 0; k < count; k++)
        nodes[k] = order->node_of_vertex[sent[k]];
    ARN_TRY(
        arn_picks_create(arena, backend, order->nodes, MOST_NUMBERS, count, nodes, &halo->sent));
    arn_arena_free(arena, nodes);
    ARN_TRY(arn_picks_create(arena, backend, order->nodes, MOST_NUMBERS, order->ghosts,
                             order->node_of_vertex + arn_own_vertices(order), &halo->ghosts));
    arn_split_sum(halo->split, &halo->all_nodes, 1, 0);
    return arn_backend_status(backend);
}

arn_status arn_halo_between(arn_arena *arena, const arn_backend *backend, arn_halo_end from,
                            arn_halo_end to, int numbers, arn_halo *halo)
{
    const int ranks = arn_split_size(backend->split);
    *halo = (arn_halo){.split = backend->split};
    ARN_TRY(arn_routes_create(arena, ranks, from.start, to.start, &halo->routes));
    ARN_TRY(arn_picks_create(arena, backend, from.stride, numbers, from.start[ranks], from.nodes,
                             &halo->sent));
    return arn_picks_create(arena, backend, to.stride, numbers, to.start[ranks], to.nodes,
                            &halo->ghosts);
}

void arn_halo_send(const arn_halo *halo, arn_shape shape, const real *x)
{
    real *outbox =
        halo ? arn_split_outbox(halo->split, &halo->routes, arn_picked_bytes(shape)) : NULL;
    if (!outbox)
        return;
    arn_pick(&halo->sent, shape, x, outbox);
    arn_split_post(halo->split);
}

void arn_halo_receive(const arn_halo *halo, arn_shape shape, real *x)
{
    const real *inbox = halo ? arn_split_collect(halo->split) : NULL;
    if (inbox)
        arn_put(&halo->ghosts, shape, inbox, false, x);
}

void arn_halo_clear(const arn_halo *halo, arn_shape shape, real *x)
{
    const size_t node_bytes = arn_real_size(shape.precise) * shape.width;
    for (size_t component = 0; halo && component < (size_t)shape.block; component++)
        arn_backend_clear(&halo->ghosts.backend,
                          (char *)x +
                              (component * halo->ghosts.stride + halo->first_ghost) * node_bytes,
                          halo->ghosts.count * node_bytes);
}
