#include "trial.h"

#include <stdlib.h>

arn_dns_axis axis_of(scratch *work, int count)
{
    const arn_dns_axis axis = {count, ARN_NEW(&work->arena, double, count + 1),
                               .is_periodic = count == 1};
    for (int face = 0; face <= count; face++)
        axis.faces[face] = (double)face / count;
    return axis;
}

/* A letter for each axis: p is periodic and rough, u periodic and uniform, w has walls, s slips,
 * and m has walls and is its own mirror image. */
static const struct {
    const char *kinds;
    int counts[3];
    arn_index_box obstacles[3];
} FORMS[SHAPES] = {
    [PERIODIC_BOX] = {"ppp", .counts = {9, 6, 7}},
    [CLOSED_BOX] = {"wsw", .counts = {11, 7, 4}},
    [CHANNEL] = {"uwu", .counts = {18, 7, 5}},
    [FLAT_BOX] = {"wsu", {17, 12, 1}, {{{3, 3, 0}, {5, 9, 1}}, {{8, 0, 0}, {9, 4, 1}}}},
    [PRISMS] = {"uwp",
                {10, 13, 14},
                {{{0, 3, 4}, {10, 9, 6}}, {{0, 3, 4}, {10, 5, 9}}, {{0, 10, 12}, {10, 13, 14}}}},
    [MIRRORED] = {"mmw", {12, 10, 5}, {{{4, 4, 0}, {8, 6, 5}}}},
    [TWO_ROOMS] = {"wwu", {11, 6, 4}, {{{4, 0, 0}, {6, 6, 4}}}},
    [BLOCKS] = {"pwu",
                {12, 11, 9},
                {{{0, 8, 0}, {2, 11, 9}}, {{4, 0, 3}, {7, 3, 6}}, {{6, 0, 5}, {9, 5, 6}}}},
    [CUBE] = {"wps", {9, 8, 10}, {{{3, 3, 3}, {6, 5, 6}}}},
};

static arn_dns_axis rough_axis(scratch *work, char kind, int count, uint64_t *seed)
{
    arn_dns_axis axis = axis_of(work, count);
    axis.is_periodic = kind == 'p' || kind == 'u';
    for (int face = 1; kind != 'u' && face < count; face++)
        axis.faces[face] += 0.2 * next_random(seed) / count;
    for (int face = 0; kind == 'm' && 2 * face <= count; face++)
        axis.faces[count - face] = 2 * face < count ? 1 - axis.faces[face] : 0.5;
    axis.sides[0] = axis.sides[1] =
        (arn_dns_surface){.kind = kind == 's' ? ARN_DNS_SLIP : ARN_DNS_WALL};
    axis.sides[0].is_held = true;
    return axis;
}

arn_dns_problem *problem_of(scratch *work, shape chosen, int order)
{
    arn_dns_problem *problem = ARN_NEW(&work->arena, arn_dns_problem, 1);
    *problem = (arn_dns_problem){order, .obstacles = ARN_NEW(&work->arena, arn_dns_obstacle, 3),
                                 .viscosity = 0.3, .diffusivity = 0.7, .has_heat = true};
    uint64_t seed = 1 + chosen;
    FOR_AXES (axis)
        problem->axes[axis] =
            rough_axis(work, FORMS[chosen].kinds[axis], FORMS[chosen].counts[axis], &seed);
    for (int n = 0; n < 3 && arn_box_nodes(&FORMS[chosen].obstacles[n]) > 0; n++)
        problem->obstacles[problem->obstacle_count++] =
            (arn_dns_obstacle){FORMS[chosen].obstacles[n], {.is_held = n != 1}};
    return problem;
}

arn_dns_flow *flow_of(scratch *work, const arn_dns_problem *problem, arn_dns_numerics numerics)
{
    arn_backend backend = {0};
    if (arn_choose_instruction_set(work->context, &backend.instruction_set) != ARN_OK)
        exit(77);
    arn_dns_flow *flow = ARN_NEW(&work->arena, arn_dns_flow, 1);
    assert_ok(work->context, arn_dns_plan_flow(&work->arena, &backend, problem, &numerics, flow));
    assert_ok(work->context, arn_dns_prepare_flow(&work->arena, flow));
    return flow;
}

double *new_state(scratch *work, const arn_dns_flow *flow)
{
    return arn_dns_new_fields(&work->arena, &flow->grid, ARN_DNS_FIELDS);
}

static void fill_randomly(const arn_dns_grid *grid, int field, uint64_t *seed, double *array)
{
    FOR_BOX (node, grid->own)
        if (arn_dns_is_unknown(grid->problem, field, node) &&
            arn_dns_obstacle_at(grid->problem, field, node) < 0)
            array[arn_dns_offset(grid, field, node)] = next_random(seed);
}

double *random_state(scratch *work, const arn_dns_flow *flow, uint64_t seed)
{
    double *state = new_state(work, flow);
    for (int field = 0; field < ARN_DNS_FIELDS; field++)
        if (arn_dns_has_field(&flow->grid, field))
            fill_randomly(&flow->grid, field, &seed, state);
    return state;
}

double *random_pressure(scratch *work, const arn_dns_flow *flow, uint64_t seed)
{
    double *pressure = new_state(work, flow);
    fill_randomly(&flow->grid, ARN_DNS_PRESSURE, &seed, pressure);
    return pressure;
}

double field_dot(const arn_dns_flow *flow, int field, const double *a, const double *b)
{
    return arn_dns_integrate(&flow->grid, field, a, b).product;
}

double velocity_dot(const arn_dns_flow *flow, const double *a, const double *b)
{
    return field_dot(flow, ARN_X, a, b) + field_dot(flow, ARN_Y, a, b) +
           field_dot(flow, ARN_Z, a, b);
}

void march(scratch *work, arn_dns_flow *flow, double step, double until)
{
    while (flow->time < until * (1 - 1e-9)) {
        const arn_dns_limit limit = arn_dns_find_limit(flow);
        assert_true(limit.is_finite);
        assert_ok(work->context,
                  arn_dns_take_step(flow, &limit, step > 0 ? step : 0.8 * limit.step));
    }
}
