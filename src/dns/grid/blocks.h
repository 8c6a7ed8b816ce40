/* Sharing the cells among ranks, as a grid of blocks with x fastest. */
#ifndef ARN_DNS_GRID_BLOCKS_H
#define ARN_DNS_GRID_BLOCKS_H

#include "backend/backend.h"
#include "dns/mesh/problem.h"

typedef struct arn_dns_blocks {
    int counts[3];
    int *cuts[3]; /* the first cell of each block, and the end */
} arn_dns_blocks;

typedef struct arn_dns_sharing {
    int counts[3];        /* of the blocks, or zeros for a choice */
    double device_weight; /* a rank with a device takes so many times the cells, or 0 for as many */
} arn_dns_sharing;

/* For all ranks. ARN_BAD_INPUT if a block would be thinner than the halo. */
arn_status arn_dns_share_cells(arn_arena *arena, const arn_backend *backend,
                               const arn_dns_problem *problem, const arn_dns_sharing *sharing,
                               arn_dns_blocks *blocks);

arn_index_box arn_dns_block_of(const arn_dns_blocks *blocks, int rank);

/* Whole lines along an axis, which the ranks of one row of blocks share out. It may be empty. */
arn_index_box arn_dns_pencil_of(const arn_dns_blocks *blocks, int rank, int axis);

#endif
