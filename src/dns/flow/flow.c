#include "dns/flow/flow.h"

#include "backend/memory.h"
#include "core/hash.h"

#include <string.h>

arn_status arn_dns_plan_flow(arn_arena *arena, const arn_backend *backend,
                             const arn_dns_problem *problem, const arn_dns_numerics *options,
                             arn_dns_flow *flow)
{
    *flow = (arn_dns_flow){.options = *options};
    arn_dns_regions regions;
    ARN_TRY(arn_dns_find_regions(arena, problem, &regions));
    flow->volume = regions.volume;
    return arn_dns_lay_out(arena, backend, problem, &options->sharing, &flow->grid);
}

double arn_dns_flow_bytes(const arn_dns_flow *flow)
{
    const arn_dns_grid *grid = &flow->grid;
    return sizeof(double) * (double)grid->field_size *
           (3 * grid->fields + 1 + arn_dns_poisson_fields(grid, flow->options.poisson.method));
}

double *arn_dns_borrow(const arn_dns_flow *flow)
{
    arn_dns_combine(&flow->grid, flow->grid.fields, 0, flow->next, 0, NULL, 0, NULL);
    return flow->next;
}

/* No kernel writes the faces on the high sides, so both states must have them. */
void arn_dns_give_back(const arn_dns_flow *flow)
{
    arn_dns_combine(&flow->grid, flow->grid.fields, 0, flow->next, 1, flow->state, 0, NULL);
}

/* Returns the flow rate before the projection in `sums`, if anything needs it. */
static arn_status find_pressure(arn_dns_flow *flow, double step, double *state, double *pressure,
                                arn_dns_flux_sums *sums)
{
    const arn_dns_grid *grid = &flow->grid;
    const bool needs_sums = grid->problem->is_driven || arn_dns_needs_tolerance(&flow->poisson);
    *sums = (arn_dns_flux_sums){0};
    arn_dns_divergence(grid, -1 / step, state, pressure, needs_sums ? sums : NULL);
    return arn_dns_solve_poisson(&flow->poisson, flow->options.tolerance * sums->size / step,
                                 pressure);
}

static double flow_rate_of(const arn_dns_flow *flow, const double *state)
{
    const arn_dns_problem *problem = flow->grid.problem;
    return arn_dns_integrate(&flow->grid, problem->driven_axis, state, state).plain /
           arn_dns_length(&problem->axes[problem->driven_axis]);
}

static arn_status find_unit_response(arn_arena *arena, arn_dns_flow *flow)
{
    const arn_dns_grid *grid = &flow->grid;
    const double length = arn_dns_length(&grid->problem->axes[grid->problem->driven_axis]);
    flow->unit_rate = flow->volume / length;
    if (!grid->problem->is_driven || grid->problem->obstacle_count == 0)
        return ARN_OK;
    flow->unit_pressure = arn_dns_new_fields(arena, grid, 1);
    ARN_TRY(arn_backend_first_failure(&grid->backend, arn_arena_status(arena)));
    double *response = arn_dns_borrow(flow);
    arn_dns_flux_sums sums;
    arn_dns_correct(grid, 0, flow->unit_pressure, 1, response);
    ARN_TRY(find_pressure(flow, 1, response, flow->unit_pressure, &sums));
    arn_dns_correct(grid, -1, flow->unit_pressure, 0, response);
    flow->unit_rate = flow_rate_of(flow, response);
    ARN_TRY(arn_backend_status(&grid->backend));
    if (!(flow->unit_rate > 1e-6 * flow->volume / length))
        return ARN_FAIL(arena->context, ARN_BAD_INPUT,
                        "the obstacles leave the flow no way through along %c",
                        "xyz"[grid->problem->driven_axis]);
    return ARN_OK;
}

arn_status arn_dns_prepare_flow(arn_arena *arena, arn_dns_flow *flow)
{
    arn_dns_grid *grid = &flow->grid;
    ARN_TRY(arn_dns_prepare_grid(arena, grid));
    ARN_TRY(arn_dns_prepare_poisson(arena, grid, &flow->options.poisson, &flow->poisson));
    flow->state = arn_dns_new_fields(arena, grid, grid->fields);
    flow->next = arn_dns_new_fields(arena, grid, grid->fields);
    flow->history = arn_dns_new_fields(arena, grid, grid->fields);
    flow->pressure = arn_dns_new_fields(arena, grid, 1);
    ARN_TRY(arn_backend_first_failure(&grid->backend, arn_arena_status(arena)));
    return find_unit_response(arena, flow);
}

/* Without obstacles a gradient carries no flow, so one correction does both. */
arn_status arn_dns_project(arn_dns_flow *flow, double step, double *state)
{
    const arn_dns_grid *grid = &flow->grid;
    const arn_dns_problem *problem = grid->problem;
    const double kept = step > 0, wanted = kept * problem->flow_rate;
    step = step > 0 ? step : 1;
    arn_dns_balance_outlets(grid, kept * grid->outlets.inflow, state);
    arn_dns_flux_sums sums;
    ARN_TRY(find_pressure(flow, step, state, flow->pressure, &sums));
    if (!flow->unit_pressure) {
        flow->drive = problem->is_driven ? (wanted - sums.flow_rate) / flow->unit_rate / step : 0;
        arn_dns_correct(grid, -step, flow->pressure, step * flow->drive, state);
        return ARN_OK;
    }
    arn_dns_correct(grid, -step, flow->pressure, 0, state);
    flow->drive = (wanted - flow_rate_of(flow, state)) / flow->unit_rate / step;
    arn_dns_correct(grid, -step * flow->drive, flow->unit_pressure, step * flow->drive, state);
    arn_dns_combine(grid, 1, 1, flow->pressure, flow->drive, flow->unit_pressure, 0, NULL);
    return ARN_OK;
}

/* ---- Initial values ---- */

/* The noise depends on the node alone, and so not on the ranks. */
static double initial_value(const arn_dns_problem *problem, int field, const int node[3],
                            const double place[3])
{
    if (field < ARN_DNS_HEAT && !arn_dns_is_unknown(problem, field, node)) {
        const arn_dns_surface *side = &problem->axes[field].sides[node[field] > 0];
        if (side->kind != ARN_DNS_OUTFLOW)
            return side->kind == ARN_DNS_INFLOW ? arn_dns_evaluate(&side->velocity[field], place)
                                                : 0;
    }
    const int seed[] = {problem->seed, field, node[0], node[1], node[2]};
    return arn_dns_evaluate(&problem->initial[field], place) +
           (field < ARN_DNS_HEAT ? problem->noise * arn_random_of(seed, sizeof seed) : 0);
}

static void fill_field(const arn_dns_flow *flow, int field, double *places, double *values)
{
    const arn_dns_grid *grid = &flow->grid;
    const arn_index_box nodes = arn_dns_nodes_of(grid->problem, grid->own, field);
    const long pitch = grid->table_pitch + 1, start = field * grid->field_size - grid->lead;
    FOR_AXES (axis) {
        const arn_dns_line line = arn_dns_whole_line(grid->problem, axis);
        for (int index = nodes.low[axis]; index < nodes.high[axis]; index++)
            places[axis * pitch + index - nodes.low[axis]] =
                arn_dns_position(&line, arn_dns_half(field, axis, index));
    }
    memset(values, 0, grid->field_size * sizeof *values);
    FOR_BOX (node, nodes) {
        double place[3];
        FOR_AXES (axis)
            place[axis] = places[axis * pitch + node[axis] - nodes.low[axis]];
        values[arn_dns_offset(grid, field, node) - start] =
            initial_value(grid->problem, field, node, place);
    }
    arn_backend_upload(&grid->backend, flow->state + start, values,
                       grid->field_size * sizeof *values);
}

arn_status arn_dns_start_flow(arn_dns_flow *flow)
{
    const arn_dns_grid *grid = &flow->grid;
    arn_arena scratch = {.context = flow->poisson.context};
    double *places = ARN_NEW(&scratch, double, 3 * (grid->table_pitch + 1));
    double *values = ARN_NEW(&scratch, double, grid->field_size);
    const arn_status status = arn_arena_status(&scratch);
    for (int field = 0; status == ARN_OK && field < ARN_DNS_FIELDS; field++)
        if (arn_dns_has_field(grid, field))
            fill_field(flow, field, places, values);
    arn_arena_release(&scratch);
    ARN_TRY(status);
    arn_dns_clear_solids(grid, false, flow->state);
    ARN_TRY(arn_dns_project(flow, 1, flow->state));
    arn_dns_give_back(flow);
    return arn_backend_status(&grid->backend);
}
