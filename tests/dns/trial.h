/* Small flows on the host, whose arrays a test may read and write. */
#ifndef TESTS_DNS_TRIAL_H
#define TESTS_DNS_TRIAL_H

#include "dns/flow/flow.h"
#include "support/scratch.h"

typedef enum shape {
    PERIODIC_BOX,
    CLOSED_BOX,
    CHANNEL,  /* periodic and uniform along x and z */
    FLAT_BOX, /* with obstacles, like all that follow */
    PRISMS,   /* along a uniform x, in the shape of an L and across the periodic side */
    MIRRORED, /* a rod along z, in a section with two symmetries */
    TWO_ROOMS,
    BLOCKS, /* a prism, and two that are not */
    CUBE,
    SHAPES
} shape;

/* Its mesh is rough where the shape allows. Walls are at rest, and some are held at 0. */
arn_dns_problem *problem_of(scratch *work, shape chosen, int order);

/* A uniform axis from 0 to 1, between walls. */
arn_dns_axis axis_of(scratch *work, int count);

/* It is prepared, but its state is zero. */
arn_dns_flow *flow_of(scratch *work, const arn_dns_problem *problem, arn_dns_numerics numerics);

#define EXACT ((arn_dns_numerics){.tolerance = 1e-14})

double *new_state(scratch *work, const arn_dns_flow *flow);
double *random_state(scratch *work, const arn_dns_flow *flow, uint64_t seed);
double *random_pressure(scratch *work, const arn_dns_flow *flow, uint64_t seed);

/* Volume integrals of a b: over the velocities of two states, or over one field. */
double velocity_dot(const arn_dns_flow *flow, const double *a, const double *b);
double field_dot(const arn_dns_flow *flow, int field, const double *a, const double *b);

/* With a `step` of 0 it takes stable ones. */
void march(scratch *work, arn_dns_flow *flow, double step, double until);

#endif
