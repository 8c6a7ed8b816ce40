#include "linalg/share.h"

#include "linalg/partition.h"

#include <string.h>

typedef struct dealer {
    const arn_csr *whole;
    int *owner;
    int rank, ranks;
    int *send_cursor, *receive_cursor; /* by rank, as for arn_counts_to_cursors() */
    int *last_sent;                    /* by rank: the last vertex that was listed for it, from 1 */
} dealer;

static bool touches(const dealer *d, int vertex, bool own)
{
    for (int k = d->whole->start[vertex]; k < d->whole->start[vertex + 1]; k++)
        if ((d->owner[d->whole->column[k]] == d->rank) == own)
            return true;
    return false;
}

static void add_vertex(arn_share *share, int of_whole)
{
    share->whole_of[share->count] = of_whole;
    share->vertex_of[of_whole] = share->count++;
}

static void list_own(const dealer *d, int first_hub, arn_share *share)
{
    for (int v = 0; v < first_hub; v++)
        if (d->owner[v] == d->rank && !touches(d, v, false))
            add_vertex(share, v);
    const int inner = share->count;
    for (int v = 0; v < d->whole->rows; v++)
        if (d->owner[v] == d->rank && share->vertex_of[v] < 0) {
            add_vertex(share, v);
            share->hubs += v >= first_hub;
        }
    share->rim = share->count - inner - share->hubs;
}

/* Counts what goes to and comes from each rank, or with the cursors set, lists it. Both sides take
 * the vertices in the whole's order, so they agree without a message. */
static void follow_routes(const dealer *d, bool lists, arn_share *share)
{
    memset(d->last_sent, 0, d->ranks * sizeof(int));
    for (int v = 0; v < d->whole->rows; v++) {
        if (d->owner[v] != d->rank && touches(d, v, true)) {
            const int ghost = share->count + d->receive_cursor[d->owner[v] + 1]++;
            if (lists) {
                share->whole_of[ghost] = v;
                share->vertex_of[v] = ghost;
            }
        }
        for (int k = d->whole->start[v]; d->owner[v] == d->rank && k < d->whole->start[v + 1];
             k++) {
            const int other = d->owner[d->whole->column[k]];
            if (other == d->rank || d->last_sent[other] == v + 1)
                continue;
            d->last_sent[other] = v + 1;
            const int place = d->send_cursor[other + 1]++;
            if (lists)
                share->sent[place] = share->vertex_of[v];
        }
    }
}

static arn_status list_routes(arn_arena *arena, const dealer *d, arn_share *share)
{
    follow_routes(d, false, share);
    share->ghosts = arn_counts_to_cursors(d->receive_cursor, d->ranks);
    share->sent = ARN_NEW(arena, int, arn_counts_to_cursors(d->send_cursor, d->ranks));
    ARN_TRY(arn_arena_status(arena));
    follow_routes(d, true, share);
    share->count += share->ghosts;
    return arn_routes_create(arena, d->ranks, d->send_cursor, d->receive_cursor, &share->routes);
}

static arn_status deal(arn_arena *arena, arn_arena *scratch, arn_split *split, const arn_csr *whole,
                       int hubs, arn_share *share)
{
    const int ranks = arn_split_size(split);
    const dealer d = {whole,
                      ARN_NEW(scratch, int, whole->rows),
                      arn_split_rank(split),
                      ranks,
                      ARN_NEW(scratch, int, ranks + 1),
                      ARN_NEW(scratch, int, ranks + 1),
                      ARN_NEW(scratch, int, ranks)};
    *share = (arn_share){whole->rows, .whole_of = ARN_NEW(arena, int, whole->rows),
                         .vertex_of = ARN_NEW(arena, int, whole->rows)};
    ARN_TRY(arn_arena_status(scratch));
    ARN_TRY(arn_arena_status(arena));
    if (d.rank == 0)
        ARN_TRY(arn_partition(arena->context, whole, hubs, ranks, d.owner));
    arn_split_spread(split, d.owner, whole->rows * sizeof(int));
    ARN_TRY(arn_split_status(split));

    memset(share->vertex_of, -1, whole->rows * sizeof(int));
    list_own(&d, whole->rows - hubs, share);
    return list_routes(arena, &d, share);
}

arn_status arn_share_create(arn_arena *arena, arn_split *split, const arn_csr *whole, int hubs,
                            arn_share *share)
{
    arn_arena scratch = {.context = arena->context};
    const arn_status status = deal(arena, &scratch, split, whole, hubs, share);
    arn_arena_release(&scratch);
    return status;
}

static bool is_kept(const arn_share *share, int row, int column)
{
    const int own = share->count - share->ghosts;
    return column >= 0 && (row < own || column < own || column == row);
}

/* The rows are short and nearly sorted, so each entry is sorted in as it comes. */
static void copy_row(const arn_share *share, const arn_csr *whole, int row, int *source,
                     const arn_csr *rows)
{
    const int first = rows->start[row], of_whole = share->whole_of[row];
    int end = first;
    for (int k = whole->start[of_whole]; k < whole->start[of_whole + 1]; k++) {
        const int column = share->vertex_of[whole->column[k]];
        if (!is_kept(share, row, column))
            continue;
        int place = end++;
        for (; place > first && rows->column[place - 1] > column; place--) {
            rows->column[place] = rows->column[place - 1];
            source[place] = source[place - 1];
        }
        rows->column[place] = column;
        source[place] = k;
    }
    rows->start[row + 1] = end;
}

arn_status arn_share_rows(arn_arena *arena, const arn_share *share, const arn_csr *whole, int block,
                          arn_csr *rows)
{
    const size_t area = (size_t)block * block;
    size_t most = 0;
    for (int row = 0; row < share->count; row++)
        most += whole->start[share->whole_of[row] + 1] - whole->start[share->whole_of[row]];
    *rows = (arn_csr){share->count, share->count, ARN_NEW(arena, int, share->count + 1),
                      ARN_NEW(arena, int, most),
                      whole->value ? ARN_NEW(arena, double, (most * area)) : NULL};
    int *source = ARN_NEW(arena, int, most);
    ARN_TRY(arn_arena_status(arena));
    for (int row = 0; row < share->count; row++)
        copy_row(share, whole, row, source, rows);
    for (int k = 0; whole->value && k < arn_csr_entries(rows); k++)
        memcpy(rows->value + k * area, whole->value + source[k] * area, area * sizeof(double));
    arn_arena_free(arena, source);
    return ARN_OK;
}

arn_status arn_share_pattern(arn_arena *arena, const arn_backend *backend, const arn_share *share,
                             const arn_csr *graph, arn_ordering_kind kind, arn_pattern *pattern)
{
    const arn_ordering_plan plan = {kind, share->rim + share->hubs, share->ghosts};
    ARN_TRY(arn_pattern_create(arena, backend, graph, plan, pattern));
    return arn_pattern_add_halo(arena, backend, share->routes, share->sent, pattern);
}

arn_status arn_share_numbering(arn_arena *arena, const arn_share *share, const arn_pattern *pattern,
                               int block, arn_numbering *numbering)
{
    int *nodes = ARN_NEW(arena, int, share->whole_count);
    ARN_TRY(arn_arena_status(arena));
    for (int v = 0; v < share->whole_count; v++)
        nodes[v] =
            share->vertex_of[v] < 0 ? -1 : pattern->order.node_of_vertex[share->vertex_of[v]];
    *numbering = arn_numbering_of(&pattern->order, block);
    numbering->vertices = share->whole_count;
    numbering->node_of_vertex = nodes;
    return ARN_OK;
}
