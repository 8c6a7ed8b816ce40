/* Building the lists of lists.kernels.h, and running them. A failure stays in the arena. */
#ifndef ARN_DNS_GRID_LISTS_H
#define ARN_DNS_GRID_LISTS_H

#include "core/index_box.h"
#include "dns/grid/lists.kernels.h"

/* A box of cells, and where an array holds it. Only pieces of one `tag` hold the same quantity. */
typedef struct arn_dns_piece {
    arn_index_box box;
    arn_dns_view view;
    int tag;
} arn_dns_piece;

/* The view that starts at one of the piece's cells. */
static inline arn_dns_view arn_dns_view_from(const arn_dns_piece *piece, const int cell[3])
{
    arn_dns_view view = piece->view;
    FOR_AXES (axis)
        view.offset += (cell[axis] - piece->box.low[axis]) * view.strides[axis];
    return view;
}

static inline arn_dns_move arn_dns_copy(const arn_index_box *box, arn_dns_view from,
                                        arn_dns_view to)
{
    return (arn_dns_move){
        {arn_box_length(box, ARN_X), arn_box_length(box, ARN_Y), arn_box_length(box, ARN_Z)},
        from,
        to,
        .scale = 1};
}

/* The moves of one list run at once, so none may read what another writes. */
typedef struct arn_dns_moves {
    int count;
    arn_dns_move *items;
    long values;
} arn_dns_moves;

void arn_dns_add_move(arn_arena *arena, arn_dns_moves *moves, arn_dns_move move);

/* Ends the building of a list. */
void arn_dns_seal_moves(arn_arena *arena, const arn_backend *backend, arn_dns_moves *moves);
void arn_dns_run_moves(const arn_backend *backend, const arn_dns_moves *moves, const double *from,
                       double *to);

typedef struct arn_dns_sums {
    long count, term_count;
    arn_dns_sum *items;
    arn_dns_term *terms;
    double *totals;
} arn_dns_sums;

/* Adds to the latest sum, or starts one if its target is another. */
void arn_dns_add_constant(arn_arena *arena, arn_dns_sums *sums, long target, double constant);
void arn_dns_add_product(arn_arena *arena, arn_dns_sums *sums, long target, arn_dns_term term);

static inline void arn_dns_add_term(arn_arena *arena, arn_dns_sums *sums, long target, long source,
                                    double weight)
{
    arn_dns_add_product(arena, sums, target, (arn_dns_term){source, ARN_DNS_ALONE, weight});
}

void arn_dns_seal_sums(arn_arena *arena, const arn_backend *backend, arn_dns_sums *sums,
                       bool wants_totals);

/* No two sums may have one target. */
void arn_dns_add_sums(const arn_backend *backend, const arn_dns_sums *sums, double scale,
                      const double *from, double *to);

/* This rank's part of each sum, in their order. */
void arn_dns_total_sums(const arn_backend *backend, const arn_dns_sums *sums, const double *from,
                        double *totals);

#endif
