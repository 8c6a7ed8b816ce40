#include "dns/flow/flow.h"

#include <math.h>

/* How far the Runge-Kutta scheme is stable along the imaginary and the real axis. */
static const double CONVECTIVE_REACH = 1.73, DIFFUSIVE_REACH = 2.51;

/* ---- The longest step ---- */

/* The one-leg scheme's best parameter and its reach, by the angle of the eigenvalue. */
static arn_dns_limit one_leg_limit(double convective, double diffusive)
{
    static const struct {
        double degrees, lean, reach;
    } TABLE[] = {{0, 1, 1.33},     {30, 1, 1.22},    {60, 0.67, 0.92},
                 {80, 0.14, 0.90}, {87, 0.05, 0.96}, {90, 0, 1}};
    const double degrees = atan2(convective, diffusive) * 180 / M_PI;
    int k = 1;
    while (k + 1 < ARN_COUNT_OF(TABLE) && TABLE[k].degrees < degrees)
        k++;
    const double part =
        (degrees - TABLE[k - 1].degrees) / (TABLE[k].degrees - TABLE[k - 1].degrees);
    const double lean = TABLE[k - 1].lean + part * (TABLE[k].lean - TABLE[k - 1].lean);
    const double reach = TABLE[k - 1].reach + part * (TABLE[k].reach - TABLE[k - 1].reach);
    const double of_diffusion = diffusive > 0 ? 4 * lean / (1 + 2 * lean) / diffusive : INFINITY;
    return (arn_dns_limit){.step = fmin(reach / hypot(convective, diffusive), of_diffusion),
                           .lean = lean};
}

/* A fluid at rest may be about to move: in 1 / this, the forces take it across the
 * thinnest cell. */
static double frequency_of_forces(const arn_dns_problem *problem)
{
    double hottest = 0, coldest = 0, sum = 0;
    for (int side = 0; side < ARN_DNS_SIDES; side++) {
        hottest = fmax(hottest, problem->axes[side / 2].sides[side % 2].temperature);
        coldest = fmin(coldest, problem->axes[side / 2].sides[side % 2].temperature);
    }
    for (int k = 0; k < problem->obstacle_count; k++) {
        hottest = fmax(hottest, problem->obstacles[k].surface.temperature);
        coldest = fmin(coldest, problem->obstacles[k].surface.temperature);
    }
    FOR_AXES (axis) {
        const arn_dns_axis *along = &problem->axes[axis];
        const double force = fabs(problem->buoyancy[axis]) * (hottest - coldest) +
                             fabs(problem->sources[axis].constant);
        double thinnest = INFINITY;
        for (int i = 0; force > 0 && i < along->count; i++)
            thinnest = fmin(thinnest, along->faces[i + 1] - along->faces[i]);
        sum += force / thinnest + fabs(problem->buoyancy[axis] * problem->mean_gradient[axis]);
    }
    return sqrt(sum);
}

arn_dns_limit arn_dns_find_limit(const arn_dns_flow *flow)
{
    const arn_dns_bounds bounds =
        arn_dns_survey(&flow->grid, CONVECTIVE_REACH / DIFFUSIVE_REACH, flow->state);
    const double of_forces = frequency_of_forces(flow->grid.problem);
    arn_dns_limit limit = {.step = CONVECTIVE_REACH / fmax(bounds.combined, of_forces)};
    if (flow->options.scheme == ARN_DNS_ONE_LEG)
        limit = one_leg_limit(fmax(bounds.convective, of_forces), bounds.diffusive);
    limit.is_finite = isfinite(bounds.squares);
    return limit;
}

/* ---- Steps ---- */

/* next = state + step R + memory history, and the projection with its effective step. */
static arn_status take_stage(arn_dns_flow *flow, double step, double memory, bool remembers,
                             double effective)
{
    arn_dns_advance(&flow->grid, (arn_dns_weights){1, 1, 1, 1, step, memory, remembers},
                    flow->state, flow->history, flow->next);
    double *before = flow->state;
    flow->state = flow->next;
    flow->next = before;
    return arn_dns_project(flow, effective, flow->state);
}

static arn_status step_by_runge_kutta(arn_dns_flow *flow, double step)
{
    static const double GAMMA[] = {8.0 / 15, 5.0 / 12, 3.0 / 4},
                        ZETA[] = {0, -17.0 / 60, -5.0 / 12};
    for (int stage = 0; stage < 3; stage++)
        ARN_TRY(take_stage(flow, step * GAMMA[stage], step * ZETA[stage], stage < 2,
                           step * (GAMMA[stage] + ZETA[stage])));
    return ARN_OK;
}

/* With d the last change and r the ratio of the steps, u* = u + (c r d + dt R(u + k r d)) / (1 +
 * c). The first step is Euler's, whose one error is of the scheme's order. */
static arn_status step_by_one_leg(arn_dns_flow *flow, double lean, double step)
{
    const arn_dns_grid *grid = &flow->grid;
    const double ratio = flow->last_step > 0 ? step / flow->last_step : 0;
    const double c = (2 * lean - 1) * ratio / (1 + ratio), ahead = lean * ratio;
    arn_dns_combine(grid, grid->fields, 1, flow->state, ahead, flow->history, 0, NULL);
    ARN_TRY(take_stage(flow, step / (1 + c), c * ratio / (1 + c) - ahead, false, step / (1 + c)));
    arn_dns_combine(grid, grid->fields, ahead, flow->history, 1, flow->state, -1, flow->next);
    return ARN_OK;
}

arn_status arn_dns_take_step(arn_dns_flow *flow, const arn_dns_limit *limit, double step)
{
    ARN_TRY(flow->options.scheme == ARN_DNS_ONE_LEG ? step_by_one_leg(flow, limit->lean, step)
                                                    : step_by_runge_kutta(flow, step));
    flow->time += step;
    flow->last_step = step;
    flow->steps++;
    return arn_backend_status(&flow->grid.backend);
}
