/* What is read from a flow as sparse sums: forces, heat fluxes and probes. The fluxes are the
 * scheme's own, so that budgets close. */
#ifndef ARN_DNS_RUN_GAUGES_H
#define ARN_DNS_RUN_GAUGES_H

#include "dns/flow/flow.h"

enum {
    ARN_DNS_READINGS = ARN_DNS_PRESSURE + 1,
    ARN_DNS_AREA = ARN_DNS_PRESSURE
};

/* A surface's readings are the force on it, the heat that it gives, and its wetted area. A probe's
 * are the fields. The sides come first, then the obstacles, and then the probes. */
typedef struct arn_dns_gauges {
    int surfaces, count;
    arn_dns_sums of_state, of_pressure;
    double (*readings)[ARN_DNS_READINGS], *parts;
    double *displaced; /* for each surface, this rank's part of the volume that a mean gradient
                          pushes */
} arn_dns_gauges;

/* The probes are places in the box. The gauges live in the arena. */
arn_status arn_dns_place_gauges(arn_arena *arena, const arn_dns_grid *grid, int probe_count,
                                const double (*probes)[3], arn_dns_gauges *gauges);

/* For all ranks, which all get the readings. The pressure has a `mean_gradient` along the driven
 * axis besides. */
void arn_dns_read_gauges(const arn_dns_gauges *gauges, const arn_dns_flow *flow,
                         double mean_gradient);

/* NULL for a periodic side. */
const arn_dns_surface *arn_dns_surface_of(const arn_dns_problem *problem, int number);

#endif
