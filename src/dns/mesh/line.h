/* Metrics and differences along one line of cells. Places count in halves of a cell: face i is at
 * 2 i, and the centre of cell i at 2 i + 1. */
#ifndef ARN_DNS_MESH_LINE_H
#define ARN_DNS_MESH_LINE_H

#include "dns/mesh/problem.h"

/* The cells from `low` up to `high`, mirrored at both ends; or all of a periodic axis. */
typedef struct arn_dns_line {
    const arn_dns_problem *problem;
    int axis;
    bool has_ends;
    int low, high;
    const arn_dns_surface *ends[2];
    int obstacles[2]; /* that end it, or -1 */
} arn_dns_line;

arn_dns_line arn_dns_whole_line(const arn_dns_problem *problem, int axis);

static inline int arn_dns_half(int field, int axis, int index)
{
    return 2 * index + (field != axis);
}

static inline int arn_dns_wrapped(int index, int count)
{
    return (index % count + count) % count;
}

double arn_dns_position(const arn_dns_line *line, int half);

/* The scheme's difference of the positions. A node's volume is the product of three widths. */
double arn_dns_width(const arn_dns_line *line, int half);

/* Of a field's node: its place, and the area of its volume across an axis. */
void arn_dns_place(const arn_dns_problem *problem, int field, const int node[3], double place[3]);
double arn_dns_area(const arn_dns_problem *problem, int field, const int node[3], int across);

bool arn_dns_is_uniform(const arn_dns_axis *axis);
bool arn_dns_is_symmetric(const arn_dns_axis *axis);

/* What a surface holds a field at, where it does. A normal velocity has a node there instead. */
double arn_dns_held_value(const arn_dns_surface *surface, int field, int axis);

/* A second derivative: weights for the nodes from three back to three on, and a constant. `walls`
 * are the weights of the values at the ends, so that walls (value - node) is a node's part of the
 * flux from there. */
typedef struct arn_dns_row {
    double weights[ARN_DNS_STENCIL], constant, walls[2];
} arn_dns_row;

arn_dns_row arn_dns_second_difference(const arn_dns_line *line, int field, int index);

#endif
