/* A flow, and its steps through time. Each stage takes the explicit terms, and then a projection.
 * All calls are for all ranks. */
#ifndef ARN_DNS_FLOW_FLOW_H
#define ARN_DNS_FLOW_FLOW_H

#include "dns/grid/operators.h"
#include "dns/poisson/poisson.h"

#define ARN_DNS_SCHEME_NAMES "runge-kutta one-leg"

typedef enum arn_dns_scheme {
    ARN_DNS_RUNGE_KUTTA, /* three stages, of order three */
    ARN_DNS_ONE_LEG      /* one stage, of order two; it relies on viscosity */
} arn_dns_scheme;

typedef struct arn_dns_numerics {
    arn_dns_scheme scheme;
    arn_dns_poisson_options poisson;
    double tolerance; /* of the divergence, beside velocity over width */
    arn_dns_sharing sharing;
} arn_dns_numerics;

typedef struct arn_dns_flow {
    arn_dns_numerics options;
    arn_dns_grid grid;
    arn_dns_poisson poisson;
    double volume; /* of the fluid */

    double *state, *pressure;
    double *next;    /* free between steps, after arn_dns_borrow() */
    double *history; /* the last stage's rate, or the one-leg scheme's last change */

    /* Among obstacles, the pressure that a unit of the driving force raises, and the flow rate that
     * it gains in a unit of time. */
    double *unit_pressure, unit_rate;
    double drive; /* the force that held the flow rate in the last projection */

    double time, last_step, steps;
} arn_dns_flow;

/* Takes next to no memory. The flow must then stay in its place. */
arn_status arn_dns_plan_flow(arn_arena *arena, const arn_backend *backend,
                             const arn_dns_problem *problem, const arn_dns_numerics *options,
                             arn_dns_flow *flow);

/* What this rank's arrays will take, about. */
double arn_dns_flow_bytes(const arn_dns_flow *flow);

/* Allocates what was planned. ARN_BAD_INPUT if the obstacles block a driven flow. */
arn_status arn_dns_prepare_flow(arn_arena *arena, arn_dns_flow *flow);

/* Takes the problem's initial values, and projects them. */
arn_status arn_dns_start_flow(arn_dns_flow *flow);

/* Takes the divergence from `state`, which is u + step R. For a state of rates, `step` is 0. */
arn_status arn_dns_project(arn_dns_flow *flow, double step, double *state);

typedef struct arn_dns_limit {
    bool is_finite; /* the state, that is */
    double step;    /* the longest that is stable */
    double lean;    /* the one-leg scheme's parameter for it */
} arn_dns_limit;

arn_dns_limit arn_dns_find_limit(const arn_dns_flow *flow);
arn_status arn_dns_take_step(arn_dns_flow *flow, const arn_dns_limit *limit, double step);

/* Lends `next`, full of zeros. It must be given back before the next step. */
double *arn_dns_borrow(const arn_dns_flow *flow);
void arn_dns_give_back(const arn_dns_flow *flow);

#endif
