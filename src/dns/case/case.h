/* A case file: the problem, how to solve it, and what to write. docs/flow.md lists its keys. */
#ifndef ARN_DNS_CASE_CASE_H
#define ARN_DNS_CASE_CASE_H

#include "dns/case/formula.h"
#include "dns/flow/flow.h"

#include <stdint.h>

#define ARN_DNS_FARTHEST 1e12

typedef struct arn_dns_timing {
    double duration; /* or INFINITY */
    int steps;       /* at most, or 0 */
    double step;     /* or 0 for `safety` times the stable one */
    double safety;
    double steady; /* the rate of change at which to stop, or 0 */
} arn_dns_timing;

typedef struct arn_dns_slice {
    int axis, cell;
} arn_dns_slice;

typedef struct arn_dns_wishes {
    int sample_steps;
    int probe_count;
    double (*probes)[3];

    bool has_statistics;
    double statistics_from;
    unsigned averaged; /* a bit for each axis */

    bool has_spectra;
    arn_index_box spectra_cells;

    bool has_fields;
    double field_interval; /* or 0 for the last alone */
    int slice_count;
    arn_dns_slice *slices;

    double nusselt_length; /* or 0 */
} arn_dns_wishes;

typedef struct arn_dns_case {
    const char *path;
    arn_settings settings;
    arn_dns_formula *formulas;
    arn_dns_problem problem;
    arn_dns_numerics numerics;
    arn_dns_timing timing;
    arn_dns_wishes wishes;

    double pressure_gradient; /* which is among the problem's sources too */
    bool holds_bulk_velocity; /* the flow rate is still to be multiplied by the mean section */
    const arn_yaml *mesh_node, *inflow_node, *outflow_node, *drive_node, *direct_node, *blocks_node;
    const arn_yaml **obstacle_nodes;
} arn_dns_case;

/* The case must then stay in its place. */
arn_status arn_dns_read_case(arn_arena *arena, const char *path, int override_count,
                             const char *const *overrides, arn_dns_case *posed);

/* What must stay as it is when a run is resumed; the second once statistics have begun. */
uint64_t arn_dns_fingerprint(const arn_dns_case *posed);
uint64_t arn_dns_statistics_fingerprint(const arn_dns_case *posed);

/* ---- For the readers of its parts ---- */

void arn_dns_read_mesh(arn_dns_case *posed);
void arn_dns_read_physics(arn_dns_case *posed);

/* These need a sound mesh to do more than check their keys. */
void arn_dns_read_obstacles(arn_dns_case *posed);
void arn_dns_read_wishes(arn_dns_case *posed);

static inline bool arn_dns_has_mesh(const arn_dns_case *posed)
{
    const arn_dns_axis *axes = posed->problem.axes;
    return axes[ARN_X].faces && axes[ARN_Y].faces && axes[ARN_Z].faces;
}

/* A list with an item for each axis. In 2D the last may be left out, and is then NULL. */
bool arn_dns_read_triple(arn_dns_case *posed, const arn_yaml *node, const arn_yaml *items[3]);

/* A point in the box. An item that is left out keeps its value. */
bool arn_dns_read_point(arn_dns_case *posed, const arn_yaml *node, double point[3]);

/* The keys `from` and `to`, as the nearest faces. */
bool arn_dns_read_cells(arn_dns_case *posed, arn_yaml *section, bool must_fit,
                        arn_index_box *cells);

int arn_dns_nearest_face(const arn_dns_axis *axis, double place);

#endif
