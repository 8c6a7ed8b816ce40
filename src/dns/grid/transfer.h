/* Copying boxes from one array to another, within a rank and between ranks. */
#ifndef ARN_DNS_GRID_TRANSFER_H
#define ARN_DNS_GRID_TRANSFER_H

#include "dns/grid/lists.h"

enum {
    ARN_DNS_MOST_PIECES = 27 * 4 /* the periodic images of each field */
};

typedef struct arn_dns_transfer {
    const arn_backend *backend;
    arn_dns_moves kept, packed, unpacked;
    arn_routes routes;
    double *outbox, *inbox; /* on a device */
} arn_dns_transfer;

/* Lists what a rank holds, or wants, and returns the count. */
typedef int arn_dns_layout(const void *user, int rank, arn_dns_piece *pieces);

/* Brings each target what the sources have of it. Within one array, a value that is in its place
 * already is left alone. */
void arn_dns_plan_transfer(arn_arena *arena, const arn_backend *backend, arn_dns_layout *sources,
                           const void *of_sources, arn_dns_layout *targets, const void *of_targets,
                           bool is_in_place, arn_dns_transfer *transfer);

/* The same by hand: begin, add to the messages of the ranks in their order, and seal. */
void arn_dns_begin_transfer(arn_arena *arena, const arn_backend *backend,
                            arn_dns_transfer *transfer);
void arn_dns_add_message(arn_arena *arena, arn_dns_transfer *transfer, int rank, bool is_sent,
                         const arn_index_box *box, arn_dns_view view);
void arn_dns_seal_transfer(arn_arena *arena, arn_dns_transfer *transfer);

/* Other work may go between the two, but no other message. */
void arn_dns_send(const arn_dns_transfer *transfer, const double *from, double *to);
void arn_dns_receive(const arn_dns_transfer *transfer, double *to);

static inline void arn_dns_run_transfer(const arn_dns_transfer *transfer, const double *from,
                                        double *to)
{
    arn_dns_send(transfer, from, to);
    arn_dns_receive(transfer, to);
}

#endif
