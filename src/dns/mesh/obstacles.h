/* Where the fluid is. A face that touches a solid cell holds zero. */
#ifndef ARN_DNS_MESH_OBSTACLES_H
#define ARN_DNS_MESH_OBSTACLES_H

#include "core/arena.h"
#include "dns/mesh/line.h"

enum {
    ARN_DNS_LEAST_GAP = 3 /* cells between two walls */
};

/* The obstacle that a field's node lies in or on, or -1. */
int arn_dns_obstacle_at(const arn_dns_problem *problem, int field, const int node[3]);

/* Whether a stencil of the node may meet an obstacle. */
bool arn_dns_is_near_obstacle(const arn_dns_problem *problem, const int node[3]);

/* The run of fluid through a node, as far as it bears on that node's stencils. */
arn_dns_line arn_dns_run_through(const arn_dns_problem *problem, int field, const int node[3],
                                 int axis);

static inline bool arn_dns_is_extruded(const arn_dns_problem *problem,
                                       const arn_dns_obstacle *obstacle, int axis)
{
    return arn_box_length(&obstacle->cells, axis) == problem->axes[axis].count;
}

typedef struct arn_dns_regions {
    int count;       /* of the connected parts of the fluid */
    int (*seeds)[3]; /* a cell of each */
    int open_count;  /* of those that meet an inflow or an outflow */
    bool has_inlet, has_outlet;
    double volume;
    int narrow_axis, narrow_obstacle, narrow_cells; /* a gap that is too narrow; else no cells */
} arn_dns_regions;

arn_status arn_dns_find_regions(arn_arena *arena, const arn_dns_problem *problem,
                                arn_dns_regions *regions);

#endif
