/* A flow to be simulated. Pressure and temperature lie at the cells' centres, and each velocity on
 * its own faces, of which number i is at the low side of cell i. */
#ifndef ARN_DNS_MESH_PROBLEM_H
#define ARN_DNS_MESH_PROBLEM_H

#include "core/index_box.h"
#include "dns/mesh/fields.h"

#include <stdbool.h>

/* A number, or a function of place if `at` is given. */
typedef struct arn_dns_function {
    double constant;
    double (*at)(void *user, const double place[3]);
    void *user;
} arn_dns_function;

static inline double arn_dns_evaluate(const arn_dns_function *function, const double place[3])
{
    return function->at ? function->at(function->user, place) : function->constant;
}

enum {
    ARN_DNS_SIDES = 6 /* of the box: x low, x high, and so on */
};

typedef enum arn_dns_side_kind {
    ARN_DNS_WALL,
    ARN_DNS_SLIP,
    ARN_DNS_INFLOW,
    ARN_DNS_OUTFLOW
} arn_dns_side_kind;

/* A side of the box, or the skin of an obstacle. Only an inflow's normal velocity may vary. */
typedef struct arn_dns_surface {
    arn_dns_side_kind kind;
    arn_dns_function velocity[3];
    bool is_held; /* at the temperature; otherwise it is adiabatic */
    double temperature;
} arn_dns_surface;

typedef struct arn_dns_axis {
    int count;
    double *faces; /* one more than the cells */
    bool is_periodic;
    arn_dns_surface sides[2];
} arn_dns_axis;

typedef struct arn_dns_obstacle {
    arn_index_box cells;
    arn_dns_surface surface;
} arn_dns_obstacle;

typedef struct arn_dns_problem {
    int order;
    arn_dns_axis axes[3];
    int obstacle_count;
    arn_dns_obstacle *obstacles;

    double viscosity, diffusivity;
    bool has_heat;
    arn_dns_function sources[ARN_DNS_FIELDS]; /* forces, and heating */
    double buoyancy[3];                       /* the force for a unit of temperature */
    double mean_gradient[3]; /* of a temperature that lies under the computed one */

    bool is_driven; /* a uniform force holds the flow through a section across `driven_axis` */
    int driven_axis;
    double flow_rate;

    arn_dns_function initial[ARN_DNS_FIELDS];
    double noise; /* the amplitude of random initial velocities */
    int seed;
} arn_dns_problem;

/* The first (0) or the second (1) of the two other axes. */
static inline int arn_dns_across(int axis, int which)
{
    return which + (which >= axis);
}

/* Nothing varies along z. */
static inline bool arn_dns_is_flat(const arn_dns_problem *problem)
{
    return problem->axes[ARN_Z].count == 1;
}

static inline double arn_dns_length(const arn_dns_axis *axis)
{
    return axis->faces[axis->count] - axis->faces[0];
}

static inline bool arn_dns_side_is(const arn_dns_problem *problem, int axis, int end,
                                   arn_dns_side_kind kind)
{
    return !problem->axes[axis].is_periodic && problem->axes[axis].sides[end].kind == kind;
}

static inline arn_index_box arn_dns_all_cells(const arn_dns_problem *problem)
{
    return (arn_index_box){
        {0}, {problem->axes[ARN_X].count, problem->axes[ARN_Y].count, problem->axes[ARN_Z].count}};
}

#endif
