/* What the scheme keeps exactly, for random fields on rough meshes. */
#include "trial.h"

#include <math.h>

static const double ROUNDING = 1e-12;

static void for_each_flow(scratch *work, void (*check)(scratch *, arn_dns_flow *))
{
    for (shape chosen = 0; chosen < SHAPES; chosen++)
        for (int order = 2; order <= 4; order += 2)
            check(work, flow_of(work, problem_of(work, chosen, order), EXACT));
}

#define INVARIANT(name)                                  \
    static void check_##name(scratch *, arn_dns_flow *); \
    static void name(void **state)                       \
    {                                                    \
        for_each_flow(*state, check_##name);             \
    }                                                    \
    static void check_##name(scratch *work, arn_dns_flow *flow)

static double norm_of(const arn_dns_flow *flow, int field, const double *array)
{
    return sqrt(field_dot(flow, field, array, array));
}

static double speed_of(const arn_dns_flow *flow, const double *state)
{
    return sqrt(velocity_dot(flow, state, state));
}

static double *rates_of(scratch *work, const arn_dns_flow *flow, arn_dns_weights weights,
                        double *state)
{
    double *rates = new_state(work, flow);
    weights.step = 1;
    arn_dns_advance(&flow->grid, weights, state, flow->history, rates);
    return rates;
}

static double *divergence_of(scratch *work, const arn_dns_flow *flow, double *state)
{
    double *divergence = new_state(work, flow);
    arn_dns_divergence(&flow->grid, 1, state, divergence, NULL);
    return divergence;
}

static double *gradient_of(scratch *work, const arn_dns_flow *flow, double *pressure)
{
    double *gradient = new_state(work, flow);
    arn_dns_correct(&flow->grid, 1, pressure, 0, gradient);
    return gradient;
}

static double *solenoidal_state(scratch *work, arn_dns_flow *flow, uint64_t seed)
{
    double *state = random_state(work, flow, seed);
    assert_ok(work->context, arn_dns_project(flow, 1, state));
    return state;
}

static void fill_with_ones(const arn_dns_flow *flow, int field, double *array)
{
    FOR_BOX (cell, flow->grid.own)
        array[arn_dns_offset(&flow->grid, field, cell)] =
            arn_dns_obstacle_at(flow->grid.problem, field, cell) < 0;
}

INVARIANT(volumes_fill_the_box_and_a_constant_has_no_gradient)
{
    double *ones = new_state(work, flow);
    fill_with_ones(flow, ARN_DNS_PRESSURE, ones);
    if (flow->grid.problem->obstacle_count == 0)
        assert_near(field_dot(flow, ARN_DNS_PRESSURE, ones, ones), 1, ROUNDING);
    assert_near(speed_of(flow, gradient_of(work, flow, ones)), 0, ROUNDING);
}

INVARIANT(the_gradient_is_the_divergence_transposed)
{
    double *u = random_state(work, flow, 1), *p = random_pressure(work, flow, 2);
    double *gradient = gradient_of(work, flow, p), *laplacian = new_state(work, flow);
    assert_between(speed_of(flow, gradient), 1, 100);
    assert_near(field_dot(flow, ARN_DNS_PRESSURE, p, divergence_of(work, flow, u)),
                -velocity_dot(flow, u, gradient), ROUNDING);

    arn_dns_laplacian(&flow->grid, p, laplacian);
    const double size = norm_of(flow, ARN_DNS_PRESSURE, laplacian);
    arn_dns_combine(&flow->grid, 1, 1, laplacian, 1, divergence_of(work, flow, gradient), 0, NULL);
    assert_near(norm_of(flow, ARN_DNS_PRESSURE, laplacian), 0, ROUNDING * size);
}

INVARIANT(a_projection_leaves_no_divergence_and_a_second_changes_nothing)
{
    double *u = solenoidal_state(work, flow, 3), *again = solenoidal_state(work, flow, 3);
    assert_between(speed_of(flow, u), 0.3, 1);
    assert_near(norm_of(flow, ARN_DNS_PRESSURE, divergence_of(work, flow, u)), 0, ROUNDING);
    assert_ok(work->context, arn_dns_project(flow, 1, again));
    arn_dns_combine(&flow->grid, 3, 1, again, -1, u, 0, NULL);
    assert_near(speed_of(flow, again), 0, ROUNDING);
}

INVARIANT(convection_is_skew_symmetric_and_keeps_the_heat)
{
    const arn_dns_weights convection = {.convection = 1};
    double *a = solenoidal_state(work, flow, 4), *b = random_state(work, flow, 5);
    arn_dns_combine(&flow->grid, 3, 0, b, 1, a, 0, NULL);
    const double *of_a = rates_of(work, flow, convection, a);
    const double *of_b = rates_of(work, flow, convection, b);
    assert_between(speed_of(flow, of_a), 0.3, 100);
    assert_between(norm_of(flow, ARN_DNS_HEAT, of_a), 0.3, 100);
    assert_near(velocity_dot(flow, a, of_a), 0, ROUNDING);
    assert_near(field_dot(flow, ARN_DNS_HEAT, a, of_b), -field_dot(flow, ARN_DNS_HEAT, b, of_a),
                ROUNDING);
    assert_near(arn_dns_integrate(&flow->grid, ARN_DNS_HEAT, of_a, of_a).plain, 0, ROUNDING);

    fill_with_ones(flow, ARN_DNS_HEAT, a);
    assert_near(norm_of(flow, ARN_DNS_HEAT, rates_of(work, flow, convection, a)), 0, ROUNDING);
}

INVARIANT(diffusion_is_symmetric_and_only_takes_energy)
{
    double *a = random_state(work, flow, 6), *b = random_state(work, flow, 7);
    const double *of_a = rates_of(work, flow, (arn_dns_weights){.diffusion = 1}, a);
    const double *of_b = rates_of(work, flow, (arn_dns_weights){.diffusion = 1}, b);
    for (int field = 0; field < ARN_DNS_FIELDS; field++) {
        if (!arn_dns_has_field(&flow->grid, field))
            continue;
        const double taken = -field_dot(flow, field, a, of_a);
        assert_between(taken, 1, INFINITY);
        assert_near(field_dot(flow, field, a, of_b), field_dot(flow, field, b, of_a),
                    ROUNDING * taken);
    }
}

/* Buoyancy turns as much potential energy into kinetic energy as a mean gradient takes back. */
static void buoyancy_and_stratification_are_transposes(void **state)
{
    scratch *work = *state;
    for (int order = 2; order <= 4; order += 2) {
        arn_dns_problem *problem = problem_of(work, CHANNEL, order);
        problem->buoyancy[ARN_Z] = problem->mean_gradient[ARN_Z] = 1;
        const arn_dns_flow *flow = flow_of(work, problem, EXACT);
        double *a = random_state(work, flow, 8);
        const double *rates = rates_of(work, flow, (arn_dns_weights){.forces = 1}, a);
        assert_between(speed_of(flow, rates), 0.1, 1);
        assert_near(velocity_dot(flow, a, rates), -field_dot(flow, ARN_DNS_HEAT, a, rates),
                    ROUNDING);
    }
}

static arn_dns_flow *inviscid_flow(scratch *work, shape chosen, int order, arn_dns_scheme scheme)
{
    arn_dns_problem *problem = problem_of(work, chosen, order);
    problem->viscosity = problem->diffusivity = 0;
    problem->noise = 1;
    problem->initial[ARN_X].constant = chosen == PERIODIC_BOX ? 0.25 : 0;
    arn_dns_flow *flow = flow_of(work, problem, (arn_dns_numerics){scheme, .tolerance = 1e-14});
    assert_ok(work->context, arn_dns_start_flow(flow));
    return flow;
}

static double drift_of(scratch *work, arn_dns_flow *flow, int steps)
{
    const double before = velocity_dot(flow, flow->state, flow->state), duration = 0.05;
    march(work, flow, duration / steps, duration);
    return velocity_dot(flow, flow->state, flow->state) / before - 1;
}

static void without_viscosity_energy_drifts_at_the_integrators_order(void **state)
{
    static const shape CHOSEN[] = {PERIODIC_BOX, CLOSED_BOX, FLAT_BOX, MIRRORED};
    for (int n = 0; n < 2 * ARN_COUNT_OF(CHOSEN); n++)
        for (arn_dns_scheme scheme = 0; scheme <= ARN_DNS_ONE_LEG; scheme++) {
            double drifts[2];
            for (int fine = 0; fine < 2; fine++)
                drifts[fine] =
                    drift_of(*state, inviscid_flow(*state, CHOSEN[n / 2], 2 + n % 2 * 2, scheme),
                             10 << fine);
            assert_near(log2(drifts[0] / drifts[1]), scheme == ARN_DNS_ONE_LEG ? 2 : 3, 0.1);
        }
}

static void a_periodic_box_keeps_its_momentum(void **state)
{
    for (int order = 2; order <= 4; order += 2) {
        arn_dns_flow *flow = inviscid_flow(*state, PERIODIC_BOX, order, ARN_DNS_RUNGE_KUTTA);
        double before[3];
        FOR_AXES (axis)
            before[axis] = arn_dns_integrate(&flow->grid, axis, flow->state, flow->state).plain;
        assert_near(before[ARN_X], 0.25, 0.1);
        march(*state, flow, 0, 1);
        FOR_AXES (axis)
            assert_near(arn_dns_integrate(&flow->grid, axis, flow->state, flow->state).plain,
                        before[axis], ROUNDING);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(volumes_fill_the_box_and_a_constant_has_no_gradient),
        SCRATCH_TEST(the_gradient_is_the_divergence_transposed),
        SCRATCH_TEST(a_projection_leaves_no_divergence_and_a_second_changes_nothing),
        SCRATCH_TEST(convection_is_skew_symmetric_and_keeps_the_heat),
        SCRATCH_TEST(diffusion_is_symmetric_and_only_takes_energy),
        SCRATCH_TEST(buoyancy_and_stratification_are_transposes),
        SCRATCH_TEST(without_viscosity_energy_drifts_at_the_integrators_order),
        SCRATCH_TEST(a_periodic_box_keeps_its_momentum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
