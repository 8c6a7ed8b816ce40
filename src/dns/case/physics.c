/* The sides, the fluid, the forces and the initial values of a case. */
#include "dns/case/case.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

static const double USUAL_PRANDTL = 0.71;

#define TAKE(section, key) arn_settings_take(&posed->settings, section, key)
#define NUMBER(node, low, value) arn_dns_read_number(&posed->settings, node, low, INFINITY, value)

/* Only the items of the `varying` axes, a bit for each, may depend on the place. */
static bool read_functions(arn_dns_case *posed, const arn_yaml *node, unsigned varying,
                           arn_dns_function *functions)
{
    const arn_yaml *items[3];
    bool is_read = arn_dns_read_triple(posed, node, items);
    for (int axis = 0; is_read && axis < 3 && items[axis]; axis++)
        is_read =
            arn_dns_read_function(&posed->settings, items[axis],
                                  varying >> axis & 1 ? &posed->formulas : NULL, &functions[axis]);
    return is_read;
}

static void read_vector(arn_dns_case *posed, const arn_yaml *node, double vector[3])
{
    arn_dns_function functions[3] = {{0}};
    if (read_functions(posed, node, 0, functions))
        FOR_AXES (axis)
            vector[axis] = functions[axis].constant;
}

/* ---- Sides ---- */

/* Returns whether it is periodic. */
static bool read_side(arn_dns_case *posed, arn_yaml *sides, const char *key, int axis,
                      arn_dns_surface *side)
{
    arn_settings *settings = &posed->settings;
    arn_settings_unfold(settings, sides, key, "type");
    arn_yaml *section = arn_settings_section(settings, sides, key);
    int type = ARN_DNS_WALL;
    arn_setting_choice(settings, TAKE(section, "type"), "wall slip inflow outflow periodic", &type);
    if (section->kind == ARN_YAML_NOTHING)
        arn_settings_refuse(settings, section,
                            "%s is empty; expected wall, slip, inflow, outflow or periodic", key);
    const bool is_inflow = type == ARN_DNS_INFLOW, is_periodic = type > ARN_DNS_OUTFLOW;
    side->kind = is_periodic ? ARN_DNS_WALL : type;

    const arn_yaml *velocity =
        is_inflow ? arn_settings_require(settings, section, "velocity") : TAKE(section, "velocity");
    const arn_yaml *temperature = TAKE(section, "temperature");
    read_functions(posed, velocity, (unsigned)is_inflow << axis, side->velocity);
    posed->problem.has_heat |= NUMBER(temperature, -INFINITY, &side->temperature);
    side->is_held = temperature || is_inflow;
    if (velocity && type != ARN_DNS_WALL && !is_inflow)
        arn_settings_refuse(settings, velocity, "only a wall or an inflow has a velocity");
    else if (velocity && !is_inflow && side->velocity[axis].constant != 0)
        arn_settings_refuse(settings, velocity,
                            "a wall cannot move along %c, through itself; expected the type inflow",
                            "xyz"[axis]);
    if (temperature && type >= ARN_DNS_OUTFLOW)
        arn_settings_refuse(settings, temperature,
                            "an outflow or a periodic side has no temperature");
    return is_periodic;
}

/* The key of one end overrides that of both. */
static void read_ends(arn_dns_case *posed, arn_yaml *sides, int axis)
{
    arn_dns_axis *along = &posed->problem.axes[axis];
    static const char *const ENDINGS[] = {"_low", "_high", ""};
    char keys[3][8];
    const arn_yaml *nodes[3];
    bool is_periodic[3];
    arn_dns_surface surfaces[3] = {{0}};
    for (int k = 0; k < 3; k++) {
        snprintf(keys[k], sizeof keys[k], "%c%s", 'x' + axis, ENDINGS[k]);
        nodes[k] = TAKE(sides, keys[k]);
        is_periodic[k] = !nodes[k] || read_side(posed, sides, keys[k], axis, &surfaces[k]);
    }
    const int low = nodes[0] ? 0 : 2, high = nodes[1] ? 1 : 2;
    for (int end = 0; end < 2; end++) {
        const int given = end ? high : low;
        along->sides[end] = surfaces[given];
        if (surfaces[given].kind == ARN_DNS_INFLOW)
            posed->inflow_node = nodes[given];
        if (surfaces[given].kind == ARN_DNS_OUTFLOW)
            posed->outflow_node = nodes[given];
    }
    along->is_periodic = is_periodic[low];
    if (sides->kind == ARN_YAML_MAP && (!nodes[low] || !nodes[high]) &&
        (along->count != 1 || nodes[0] || nodes[1]))
        arn_settings_refuse(&posed->settings, sides,
                            "sides has no %s; expected that, or %s for both ends",
                            keys[nodes[low] != NULL], keys[2]);
    else if (is_periodic[low] != is_periodic[high])
        arn_settings_refuse(&posed->settings, nodes[nodes[0] == NULL],
                            "only one end of %s is periodic; expected both", keys[2]);
    else if (along->count == 1 && !along->is_periodic)
        arn_settings_refuse(&posed->settings, nodes[low],
                            "%s has one cell, so its sides must be periodic", keys[2]);
}

/* ---- The fluid ---- */

/* With a Rayleigh number, the units are those of free fall, and gravity points down y. */
static void read_fluid(arn_dns_case *posed)
{
    arn_settings *settings = &posed->settings;
    arn_dns_problem *problem = &posed->problem;
    const arn_yaml *viscosity = TAKE(settings->root, "viscosity"),
                   *reynolds = TAKE(settings->root, "reynolds");
    const arn_yaml *rayleigh = TAKE(settings->root, "rayleigh");
    double number = 1, prandtl = USUAL_PRANDTL;
    problem->has_heat |= NUMBER(TAKE(settings->root, "prandtl"), 1e-30, &prandtl);
    if (!viscosity + !reynolds + !rayleigh != 2)
        arn_settings_refuse(settings,
                            reynolds   ? reynolds
                            : rayleigh ? rayleigh
                                       : settings->root,
                            "expected just one of viscosity, reynolds and rayleigh");
    NUMBER(viscosity, 0, &problem->viscosity);
    if (NUMBER(reynolds, 1e-30, &number))
        problem->viscosity = 1 / number;
    if (NUMBER(rayleigh, 1e-30, &number)) {
        problem->viscosity = sqrt(prandtl / number);
        problem->buoyancy[ARN_Y] = 1;
        problem->has_heat = true;
    }
    problem->diffusivity = problem->viscosity / prandtl;

    arn_yaml *heat = arn_settings_section(settings, settings->root, "heat");
    problem->has_heat |= heat->kind == ARN_YAML_MAP;
    read_vector(posed, TAKE(heat, "buoyancy"), problem->buoyancy);
    read_vector(posed, TAKE(heat, "gradient"), problem->mean_gradient);
    arn_dns_read_function(settings, TAKE(heat, "source"), &posed->formulas,
                          &problem->sources[ARN_DNS_HEAT]);
    NUMBER(TAKE(heat, "length"), DBL_MIN, &posed->wishes.nusselt_length);
}

/* A section like {x: 1}. Returns its axis, or -1. */
static int read_drive(arn_dns_case *posed, const char *key, double *value)
{
    arn_settings *settings = &posed->settings;
    arn_yaml *section = arn_settings_section(settings, settings->root, key);
    int found = -1;
    FOR_AXES (axis) {
        const arn_yaml *node = TAKE(section, ((char[]){"xyz"[axis], '\0'}));
        if (!NUMBER(node, -INFINITY, value))
            continue;
        if (posed->drive_node)
            arn_settings_refuse(
                settings, node,
                "expected one of flow_rate, bulk_velocity and pressure_gradient, along one axis");
        else if (!posed->problem.axes[axis].is_periodic && settings->fault_count == 0)
            arn_settings_refuse(settings, node, "%s is along %c, which is not periodic", key,
                                "xyz"[axis]);
        posed->drive_node = node;
        found = axis;
    }
    return found;
}

static void read_forces(arn_dns_case *posed)
{
    arn_dns_problem *problem = &posed->problem;
    const arn_yaml *force = TAKE(posed->settings.root, "force");
    read_functions(posed, force, 7, problem->sources);
    const int pushed = read_drive(posed, "pressure_gradient", &posed->pressure_gradient);
    if (pushed >= 0 && problem->sources[pushed].at)
        arn_settings_refuse(
            &posed->settings, force,
            "force varies along the pressure gradient's axis; take the gradient into its formula");
    if (pushed >= 0)
        problem->sources[pushed].constant -= posed->pressure_gradient;
    const int by_rate = read_drive(posed, "flow_rate", &problem->flow_rate);
    const int by_velocity = read_drive(posed, "bulk_velocity", &problem->flow_rate);
    posed->holds_bulk_velocity = by_velocity >= 0;
    problem->is_driven = by_rate >= 0 || by_velocity >= 0;
    problem->driven_axis = by_rate >= 0       ? by_rate
                           : by_velocity >= 0 ? by_velocity
                           : pushed >= 0      ? pushed
                                              : ARN_X;
}

void arn_dns_read_physics(arn_dns_case *posed)
{
    arn_settings *settings = &posed->settings;
    arn_dns_problem *problem = &posed->problem;
    arn_settings_require(settings, settings->root, "sides");
    arn_yaml *sides = arn_settings_section(settings, settings->root, "sides");
    FOR_AXES (axis)
        read_ends(posed, sides, axis);
    read_fluid(posed);
    read_forces(posed);

    arn_yaml *initial = arn_settings_section(settings, settings->root, "initial");
    read_functions(posed, TAKE(initial, "velocity"), 7, problem->initial);
    problem->has_heat |= arn_dns_read_function(settings, TAKE(initial, "temperature"),
                                               &posed->formulas, &problem->initial[ARN_DNS_HEAT]);
    NUMBER(TAKE(initial, "noise"), 0, &problem->noise);
    arn_setting_whole(settings, TAKE(initial, "seed"), 0, 1000000000, &problem->seed);
}
