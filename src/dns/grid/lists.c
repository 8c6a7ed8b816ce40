#include "dns/grid/lists.h"

#include "backend/memory.h"

#include <stdlib.h>

enum {
    ROW_VALUES = 4096, /* of a move, about */
    SHORT_LINE = 8
};

static void swap_axes(arn_dns_move *move, int a, int b)
{
    long *const lists[] = {move->counts, move->from.strides, move->to.strides, move->pivot.strides};
    for (int k = 0; k < ARN_COUNT_OF(lists); k++) {
        const long kept = lists[k][a];
        lists[k][a] = lists[k][b];
        lists[k][b] = kept;
    }
}

/* The axes go by their strides in the target, but the first must not be short. */
static void order_axes(arn_dns_move *move)
{
    for (int a = 0; a < 2; a++)
        for (int b = a + 1; b < 3; b++)
            if (labs(move->to.strides[b]) < labs(move->to.strides[a]))
                swap_axes(move, a, b);
    for (int other = 1; other < 3; other++)
        if (move->counts[0] < SHORT_LINE && move->counts[other] > move->counts[0])
            swap_axes(move, 0, other);
}

static arn_dns_move part_of(arn_dns_move move, int axis, long first, long most)
{
    move.counts[axis] = move.counts[axis] - first < most ? move.counts[axis] - first : most;
    move.from.offset += first * move.from.strides[axis];
    move.to.offset += first * move.to.strides[axis];
    move.pivot.offset += first * move.pivot.strides[axis];
    return move;
}

void arn_dns_add_move(arn_arena *arena, arn_dns_moves *moves, arn_dns_move move)
{
    if (move.counts[0] <= 0 || move.counts[1] <= 0 || move.counts[2] <= 0)
        return;
    order_axes(&move);
    const long lines = ROW_VALUES / move.counts[0] + 1, planes = lines / move.counts[1] + 1;
    for (long k = 0; k < move.counts[2]; k += planes)
        for (long j = 0; j < move.counts[1]; j += lines) {
            arn_dns_move *items =
                arn_arena_grow(arena, moves->items, moves->count + 1, sizeof move);
            if (!items)
                return;
            items[moves->count++] = part_of(part_of(move, 2, k, planes), 1, j, lines);
            moves->items = items;
        }
    moves->values += move.counts[0] * move.counts[1] * move.counts[2];
}

void arn_dns_seal_moves(arn_arena *arena, const arn_backend *backend, arn_dns_moves *moves)
{
    if (moves->count > 0)
        moves->items = ARN_MOVE(arena, backend, moves->items, moves->count);
}

void arn_dns_run_moves(const arn_backend *backend, const arn_dns_moves *moves, const double *from,
                       double *to)
{
    const arn_backend used = moves->values < ROW_VALUES ? arn_backend_alone(backend) : *backend;
    if (moves->count > 0)
        ARN_LAUNCH(&used, dns_move, moves->count, .moves = moves->items, .from = from, .to = to);
}

static arn_dns_sum *sum_for(arn_arena *arena, arn_dns_sums *sums, long target)
{
    if (sums->count > 0 && sums->items[sums->count - 1].target == target)
        return &sums->items[sums->count - 1];
    arn_dns_sum *items = arn_arena_grow(arena, sums->items, sums->count + 1, sizeof *items);
    if (!items)
        return NULL;
    sums->items = items;
    items[sums->count] = (arn_dns_sum){target, sums->term_count, sums->term_count, 0};
    return &items[sums->count++];
}

void arn_dns_add_constant(arn_arena *arena, arn_dns_sums *sums, long target, double constant)
{
    arn_dns_sum *sum = sum_for(arena, sums, target);
    if (sum)
        sum->addend += constant;
}

void arn_dns_add_product(arn_arena *arena, arn_dns_sums *sums, long target, arn_dns_term term)
{
    if (term.weight == 0)
        return;
    arn_dns_sum *sum = sum_for(arena, sums, target);
    arn_dns_term *terms =
        sum ? arn_arena_grow(arena, sums->terms, sums->term_count + 1, sizeof term) : NULL;
    if (!terms)
        return;
    terms[sums->term_count++] = term;
    sums->terms = terms;
    sum->end = sums->term_count;
}

void arn_dns_seal_sums(arn_arena *arena, const arn_backend *backend, arn_dns_sums *sums,
                       bool wants_totals)
{
    if (sums->count > 0)
        sums->items = ARN_MOVE(arena, backend, sums->items, sums->count);
    if (sums->term_count > 0)
        sums->terms = ARN_MOVE(arena, backend, sums->terms, sums->term_count);
    if (sums->count > 0 && wants_totals)
        sums->totals = ARN_NEW_ON(arena, backend, double, sums->count);
}

void arn_dns_add_sums(const arn_backend *backend, const arn_dns_sums *sums, double scale,
                      const double *from, double *to)
{
    if (sums->count > 0 && scale != 0)
        ARN_LAUNCH(backend, dns_add_sums, (int)ARN_ITEM_ROWS(sums->count), .count = sums->count,
                   .scale = scale, .sums = sums->items, .terms = sums->terms, .from = from,
                   .to = to);
}

void arn_dns_total_sums(const arn_backend *backend, const arn_dns_sums *sums, const double *from,
                        double *totals)
{
    if (sums->count == 0)
        return;
    ARN_LAUNCH(backend, dns_total_sums, (int)sums->count, .sums = sums->items, .terms = sums->terms,
               .from = from, .totals = sums->totals);
    arn_backend_download(backend, totals, sums->totals, sums->count * sizeof *totals);
}
