#include "dns/grid/transfer.h"

#include "backend/memory.h"

#include <limits.h>
#include <string.h>

void arn_dns_begin_transfer(arn_arena *arena, const arn_backend *backend,
                            arn_dns_transfer *transfer)
{
    const int ranks = arn_split_size(backend->split);
    *transfer = (arn_dns_transfer){.backend = backend,
                                   .routes = {ranks, ARN_NEW(arena, int, ranks),
                                              ARN_NEW(arena, int, ranks + 1),
                                              ARN_NEW(arena, int, ranks + 1)}};
}

void arn_dns_add_message(arn_arena *arena, arn_dns_transfer *transfer, int rank, bool is_sent,
                         const arn_index_box *box, arn_dns_view view)
{
    if (arena->failed)
        return;
    arn_dns_moves *moves = is_sent ? &transfer->packed : &transfer->unpacked;
    const long line = arn_box_length(box, ARN_X);
    const arn_dns_view packed = {moves->values, {1, line, line * arn_box_length(box, ARN_Y)}};
    arn_dns_add_move(arena, moves,
                     is_sent ? arn_dns_copy(box, view, packed) : arn_dns_copy(box, packed, view));
    (is_sent ? transfer->routes.send_start : transfer->routes.receive_start)[rank + 1] =
        arn_clamped(moves->values, 0, INT_MAX); /* so many are refused when they are sent */
}

void arn_dns_seal_transfer(arn_arena *arena, arn_dns_transfer *transfer)
{
    const arn_backend *backend = transfer->backend;
    const arn_routes *routes = &transfer->routes;
    for (int rank = 0; !arena->failed && rank < routes->count; rank++) {
        routes->rank[rank] = rank;
        int *const starts[] = {routes->send_start + rank, routes->receive_start + rank};
        for (int k = 0; k < 2; k++)
            starts[k][1] = starts[k][1] > starts[k][0] ? starts[k][1] : starts[k][0];
    }
    arn_dns_seal_moves(arena, backend, &transfer->kept);
    arn_dns_seal_moves(arena, backend, &transfer->packed);
    arn_dns_seal_moves(arena, backend, &transfer->unpacked);
    if (backend->device && backend->split) {
        transfer->outbox = ARN_NEW_ON(arena, backend, double, transfer->packed.values + 1);
        transfer->inbox = ARN_NEW_ON(arena, backend, double, transfer->unpacked.values + 1);
    }
}

typedef struct planning {
    arn_arena *arena;
    arn_dns_layout *layouts[2];
    const void *users[2];
    bool is_in_place;
} planning;

static void plan_between(const planning *plan, int sender, int receiver, arn_dns_transfer *transfer)
{
    const int own = arn_split_rank(transfer->backend->split);
    arn_dns_piece sources[ARN_DNS_MOST_PIECES], targets[ARN_DNS_MOST_PIECES];
    const int source_count = plan->layouts[0](plan->users[0], sender, sources);
    const int target_count = plan->layouts[1](plan->users[1], receiver, targets);
    for (const arn_dns_piece *source = sources; source < sources + source_count; source++)
        for (const arn_dns_piece *target = targets; target < targets + target_count; target++) {
            const arn_index_box box = arn_box_common(source->box, &target->box);
            if (source->tag != target->tag || arn_box_nodes(&box) == 0)
                continue;
            const arn_dns_view from = arn_dns_view_from(source, box.low);
            const arn_dns_view to = arn_dns_view_from(target, box.low);
            if (sender != receiver)
                arn_dns_add_message(plan->arena, transfer, sender + receiver - own, sender == own,
                                    &box, sender == own ? from : to);
            else if (!plan->is_in_place || from.offset != to.offset)
                arn_dns_add_move(plan->arena, &transfer->kept, arn_dns_copy(&box, from, to));
        }
}

void arn_dns_plan_transfer(arn_arena *arena, const arn_backend *backend, arn_dns_layout *sources,
                           const void *of_sources, arn_dns_layout *targets, const void *of_targets,
                           bool is_in_place, arn_dns_transfer *transfer)
{
    const planning plan = {arena, {sources, targets}, {of_sources, of_targets}, is_in_place};
    const int own = arn_split_rank(backend->split);
    arn_dns_begin_transfer(arena, backend, transfer);
    for (int rank = 0; rank < arn_split_size(backend->split); rank++) {
        plan_between(&plan, own, rank, transfer);
        if (rank != own)
            plan_between(&plan, rank, own, transfer);
    }
    arn_dns_seal_transfer(arena, transfer);
}

void arn_dns_send(const arn_dns_transfer *transfer, const double *from, double *to)
{
    const arn_backend *backend = transfer->backend;
    double *outbox = arn_split_outbox(backend->split, &transfer->routes, sizeof *outbox);
    if (outbox && transfer->packed.values > 0) {
        double *packed = backend->device ? transfer->outbox : outbox;
        arn_dns_run_moves(backend, &transfer->packed, from, packed);
        arn_backend_download(backend, outbox, packed, transfer->packed.values * sizeof *outbox);
    }
    arn_split_post(backend->split);
    arn_dns_run_moves(backend, &transfer->kept, from, to);
}

void arn_dns_receive(const arn_dns_transfer *transfer, double *to)
{
    const arn_backend *backend = transfer->backend;
    const double *inbox = arn_split_collect(backend->split);
    if (!inbox || transfer->unpacked.values == 0)
        return;
    if (backend->device)
        arn_backend_upload(backend, transfer->inbox, inbox,
                           transfer->unpacked.values * sizeof *inbox);
    arn_dns_run_moves(backend, &transfer->unpacked, backend->device ? transfer->inbox : inbox, to);
}
