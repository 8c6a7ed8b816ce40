/* Transforms along several axes, with the ranks' blocks turned into pencils wherever a line
 * is cut. */
#ifndef ARN_DNS_POISSON_CHAIN_H
#define ARN_DNS_POISSON_CHAIN_H

#include "dns/grid/grid.h"
#include "dns/poisson/transform.h"

typedef struct arn_dns_stage {
    int axis;
    arn_dns_piece piece;
    arn_dns_lines lines;
    bool is_moved, is_transformed;
    arn_dns_transfer there, back;
    arn_dns_transform transform;
} arn_dns_stage;

typedef struct arn_dns_chain {
    int count;
    arn_dns_stage stages[3];
    arn_dns_piece modes; /* where the last stage leaves them */
    double *buffers[2];
    int copies; /* from one array to another, on the way there */
} arn_dns_chain;

/* Transforms along the `axes`, a bit for each. If `whole_axis` is not -1, a last stage only makes
 * the lines along it whole. */
arn_status arn_dns_plan_chain(arn_arena *arena, const arn_dns_grid *grid, unsigned axes,
                              int whole_axis, arn_dns_chain *chain);

/* From a field of the grid, which is lost. Returns the array with the modes. */
double *arn_dns_to_modes(const arn_dns_chain *chain, double *field);

/* `field` must be the same one. */
void arn_dns_from_modes(const arn_dns_chain *chain, double *modes, double *field);

arn_dns_lines arn_dns_lines_of(const arn_dns_piece *piece, int axis);

#endif
