/* The orders in space, for a steady flow in the unit square that a force is made to keep up. Its
 * stream function is f(x) f(y), and its pressure cos(pi x) cos(pi y). */
#include "trial.h"

#include <math.h>

static const double VISCOSITY = 0.1, AMPLITUDE = 0.3;

typedef struct component {
    bool slips;
    int axis;
} component;

/* f is sin(pi s) + sin(2 pi s) / 4 between sides that slip, and sin^2(pi s) between walls. */
static double derivative(bool slips, int times, double s)
{
    const double turn = times * M_PI / 2, of_second = pow(2 * M_PI, times);
    if (slips)
        return pow(M_PI, times) * sin(M_PI * s + turn) + of_second * sin(2 * M_PI * s + turn) / 4;
    return ((times == 0) - of_second * cos(2 * M_PI * s + turn)) / 2;
}

static double slope(bool slips, int axis, int by_x, int by_y, const double place[3])
{
    return (axis == ARN_X ? AMPLITUDE : -AMPLITUDE) *
           derivative(slips, by_x + (axis == ARN_Y), place[ARN_X]) *
           derivative(slips, by_y + (axis == ARN_X), place[ARN_Y]);
}

static double velocity(void *user, const double place[3])
{
    const component *of = user;
    return slope(of->slips, of->axis, 0, 0, place);
}

static double force(void *user, const double place[3])
{
    const component *of = user;
#define SLOPE(axis, by_x, by_y) slope(of->slips, axis, by_x, by_y, place)
    return SLOPE(ARN_X, 0, 0) * SLOPE(of->axis, 1, 0) + SLOPE(ARN_Y, 0, 0) * SLOPE(of->axis, 0, 1) -
           VISCOSITY * (SLOPE(of->axis, 2, 0) + SLOPE(of->axis, 0, 2)) -
           M_PI * sin(M_PI * place[of->axis]) * cos(M_PI * place[!of->axis]);
}

typedef struct row {
    bool slips;
    int order;
    double sine, tanh;
    double least_order, most_order;
} row;

static arn_dns_axis stretched_axis(scratch *work, const row *asked, int cells)
{
    arn_dns_axis axis = axis_of(work, cells);
    for (double *s = axis.faces; s <= axis.faces + cells; s++)
        *s = asked->tanh > 0 ? 0.5 + 0.5 * tanh(asked->tanh * (2 * *s - 1)) / tanh(asked->tanh)
                             : *s - asked->sine * sin(2 * M_PI * *s) / (2 * M_PI);
    axis.sides[0].kind = axis.sides[1].kind = asked->slips ? ARN_DNS_SLIP : ARN_DNS_WALL;
    return axis;
}

/* From the exact flow, the error settles in a few times of diffusion. */
static double error_of(scratch *work, const row *asked, int cells)
{
    component components[] = {{asked->slips, ARN_X}, {asked->slips, ARN_Y}};
    const arn_dns_axis axis = stretched_axis(work, asked, cells);
    arn_dns_problem problem = {
        asked->order, {axis, axis, axis_of(work, 1)}, .viscosity = VISCOSITY};
    for (int field = 0; field < 2; field++) {
        problem.sources[field] = (arn_dns_function){0, force, &components[field]};
        problem.initial[field] = (arn_dns_function){0, velocity, &components[field]};
    }
    arn_dns_flow *flow = flow_of(work, &problem, (arn_dns_numerics){.scheme = ARN_DNS_ONE_LEG});
    assert_ok(work->context, arn_dns_start_flow(flow));
    march(work, flow, 0, asked->slips ? 2 : 0.8);
    for (int field = 0; field < 2; field++)
        FOR_BOX (node, flow->grid.own) {
            double place[3];
            arn_dns_place(&problem, field, node, place);
            flow->state[arn_dns_offset(&flow->grid, field, node)] -=
                velocity(&components[field], place);
        }
    return sqrt(velocity_dot(flow, flow->state, flow->state));
}

/* A wall leaves an error like the square of its cell, which clustering makes small. So the last
 * order is a blend, which depends on the flow. */
static void errors_fall_at_the_known_orders(void **state)
{
    static const row TABLE[] = {
        {true, 2, 0.5, 0, 1.98, 2.02}, {true, 4, 0.5, 0, 3.9, 4},      {false, 2, 0, 0, 1.98, 2.02},
        {false, 4, 0, 0, 1.98, 2.02},  {false, 2, 0, 1.5, 1.98, 2.02}, {false, 4, 0, 1.5, 3.5, 4},
    };
    double of_second_order = 0;
    for (const row *asked = TABLE; asked < TABLE + ARN_COUNT_OF(TABLE); asked++) {
        const double coarse = error_of(*state, asked, 24), fine = error_of(*state, asked, 48);
        print_message("error %.1e, order %.2f\n", fine, log2(coarse / fine));
        assert_between(log2(coarse / fine), asked->least_order, asked->most_order);
        if (asked->order == 4)
            assert_between(fine, 0, of_second_order / (asked->least_order > 3 ? 30 : 4));
        of_second_order = fine;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(errors_fall_at_the_known_orders)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
