#include "linalg/multigrid/ghosts.h"

#include "linalg/multigrid/coarsen.h"

#include <string.h>

/* A row as it travels. Its columns count among the coarse points that go to the same rank. */
typedef struct weights {
    int count, column[ARN_MOST_WEIGHTS];
    double value[ARN_MOST_WEIGHTS];
} weights;

/* `place` is where a coarse point was last listed as sent, from 1. */
static void pack_rows(const arn_pattern *pattern, bool by_nodes, const arn_csr *p, int *place,
                      weights *outbox, arn_coarse_ghosts *coarse)
{
    const arn_halo *halo = pattern->halo;
    int *start = coarse->routes.send_start, count = 0;
    for (int n = 0; n < halo->routes.count; start[++n] = count)
        for (int k = halo->routes.send_start[n]; k < halo->routes.send_start[n + 1]; k++) {
            const int vertex = halo->sent_vertices[k];
            const int row = by_nodes ? pattern->order.node_of_vertex[vertex] : vertex;
            weights *packed = memset(&outbox[k], 0, sizeof *packed);
            for (int entry = p->start[row]; entry < p->start[row + 1]; entry++) {
                const int point = p->column[entry];
                if (place[point] <= start[n]) {
                    coarse->sent[count] = point;
                    place[point] = ++count;
                }
                packed->column[packed->count] = place[point] - 1 - start[n];
                packed->value[packed->count++] = p->value[entry];
            }
        }
}

static void unpack_rows(const arn_routes *routes, const weights *inbox, int first_row, arn_csr *p,
                        arn_coarse_ghosts *coarse)
{
    int *start = coarse->routes.receive_start, entries = p->start[first_row];
    for (int n = 0; n < routes->count; start[++n] = coarse->count)
        for (int k = routes->receive_start[n]; k < routes->receive_start[n + 1]; k++) {
            for (int l = 0; l < inbox[k].count; l++) {
                const int ghost = start[n] + inbox[k].column[l];
                coarse->count = ghost >= coarse->count ? ghost + 1 : coarse->count;
                p->column[entries] = p->columns + ghost;
                p->value[entries++] = inbox[k].value[l];
            }
            p->start[first_row + k + 1] = entries;
        }
    for (int row = first_row + routes->receive_start[routes->count]; row < p->rows; row++)
        p->start[row + 1] = entries;
    p->columns += coarse->count;
}

arn_status arn_interpolate_ghosts(arn_arena *arena, const arn_pattern *pattern, bool by_nodes,
                                  arn_csr *interpolation, arn_coarse_ghosts *coarse)
{
    const arn_halo *halo = pattern->halo;
    const arn_routes *routes = &halo->routes;
    const size_t room = arn_csr_entries(interpolation) + ARN_MOST_WEIGHTS * halo->ghosts.count;
    *coarse = (arn_coarse_ghosts){.routes = {routes->count, routes->rank,
                                             ARN_NEW(arena, int, routes->count + 1),
                                             ARN_NEW(arena, int, routes->count + 1)},
                                  .sent = ARN_NEW(arena, int, ARN_MOST_WEIGHTS * halo->sent.count)};
    interpolation->column = arn_arena_grow(arena, interpolation->column, room, sizeof(int));
    interpolation->value = arn_arena_grow(arena, interpolation->value, room, sizeof(double));
    int *place = ARN_NEW(arena, int, interpolation->columns);
    ARN_TRY(arn_arena_status(arena));

    weights *outbox = arn_split_outbox(halo->split, routes, sizeof(weights));
    if (outbox)
        pack_rows(pattern, by_nodes, interpolation, place, outbox, coarse);
    arn_arena_free(arena, place);
    arn_split_post(halo->split);
    const weights *inbox = arn_split_collect(halo->split);
    if (inbox)
        unpack_rows(routes, inbox,
                    by_nodes ? pattern->order.first_ghost : arn_own_vertices(&pattern->order),
                    interpolation, coarse);
    return arn_split_status(halo->split);
}
