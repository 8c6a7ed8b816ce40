/* The columns of history.csv. */
#include "dns/run/run.h"
#include "io/number_text.h"

#include <math.h>
#include <string.h>

static void put(arn_dns_run *run, double value, const char *format, ...) ARN_PRINTF(3);

/* The columns come in the same order each time. */
static void put(arn_dns_run *run, double value, const char *format, ...)
{
    arn_dns_column *columns =
        arn_arena_grow(&run->arena, run->columns, run->column_count + 1, sizeof *columns);
    if (!columns)
        return;
    run->columns = columns;
    arn_dns_column *column = &columns[run->column_count++];
    column->value = value;
    va_list arguments;
    va_start(arguments, format);
    if (!*column->name)
        arn_format_list(column->name, sizeof column->name, format, arguments);
    va_end(arguments);
}

/* ---- The budget of kinetic energy ---- */

/* The mean of u . rates, and of rates^2. */
static arn_dns_integrals over_velocities(const arn_dns_flow *flow, const double *rates)
{
    double sums[2] = {0};
    for (int axis = 0; axis < flow->grid.velocities; axis++) {
        const arn_dns_integrals own = arn_dns_own_integrals(&flow->grid, axis, rates, flow->state);
        sums[0] += own.product;
        sums[1] += own.square;
    }
    arn_split_sum(flow->grid.backend.split, sums, 2, 0);
    return (arn_dns_integrals){.product = sums[0] / flow->volume, .square = sums[1] / flow->volume};
}

static double power_of(const arn_dns_flow *flow, arn_dns_weights weights, double *rates)
{
    weights.step = 1;
    arn_dns_advance(&flow->grid, weights, flow->state, flow->history, rates);
    return over_velocities(flow, rates).product;
}

/* Between the nearest walls, or else across the box. */
static double least_extent(const arn_dns_problem *problem)
{
    double least[2] = {INFINITY, INFINITY};
    FOR_AXES (axis) {
        const arn_dns_axis *along = &problem->axes[axis];
        if (along->count > 1)
            least[along->is_periodic] = fmin(least[along->is_periodic], arn_dns_length(along));
    }
    return least[isinf(least[0]) != 0];
}

/* What share of itself each field would change by, at its present rate, in a time of diffusion. */
static double find_change(const arn_dns_flow *flow, const double *rates, double rate_squared,
                          double energy)
{
    const arn_dns_problem *problem = flow->grid.problem;
    const double length = least_extent(problem), slowest = problem->viscosity / length;
    const double change = sqrt(rate_squared / (2 * energy + slowest * slowest)) * length / slowest;
    if (!problem->has_heat)
        return change;
    const arn_dns_integrals heat =
        arn_dns_integrate(&flow->grid, ARN_DNS_HEAT, flow->state, flow->state);
    const double spread = heat.square - (1 - 1e-6) * heat.plain * heat.plain / flow->volume;
    const double heating = arn_dns_integrate(&flow->grid, ARN_DNS_HEAT, rates, rates).square;
    return heating > 0
               ? fmax(change, sqrt(heating / spread) * length * length / problem->diffusivity)
               : change;
}

static double work_of_walls(const arn_dns_run *run)
{
    double work = 0;
    for (int side = 0; side < ARN_DNS_SIDES; side++) {
        const arn_dns_surface *surface = arn_dns_surface_of(&run->posed.problem, side);
        for (int axis = 0; surface && surface->kind == ARN_DNS_WALL && axis < 3; axis++)
            work -= run->gauges.readings[side][axis] * surface->velocity[axis].constant;
    }
    return work / run->flow.volume;
}

/* Convection and pressure do work only at open sides. */
static arn_status measure_budget(arn_dns_run *run, double *rates)
{
    arn_dns_flow *flow = &run->flow;
    const arn_dns_grid *grid = &flow->grid;
    arn_dns_ledger *ledger = &run->ledger;
    arn_dns_flux_sums sums;
    arn_dns_divergence(grid, 1, flow->state, flow->pressure, &sums);
    const double divergence =
        sqrt(arn_dns_integrate(grid, ARN_DNS_PRESSURE, flow->pressure, flow->pressure).square);
    const double bulk = sums.flow_rate *
                        arn_dns_length(&grid->problem->axes[grid->problem->driven_axis]) /
                        flow->volume;

    const double convection = power_of(flow, (arn_dns_weights){.convection = 1}, rates);
    const double viscous = power_of(flow, (arn_dns_weights){.diffusion = 1}, rates);
    const double explicit =
        power_of(flow, (arn_dns_weights){.convection = 1, .diffusion = 1, .forces = 1}, rates);
    ARN_TRY(arn_dns_project(flow, 0, rates));
    arn_dns_level(grid, flow->volume, flow->pressure);
    const double mean_gradient = run->posed.pressure_gradient - flow->drive;
    arn_dns_read_gauges(&run->gauges, flow, mean_gradient);
    const arn_dns_integrals all = over_velocities(flow, rates);
    ledger->energy = over_velocities(flow, flow->state).square / 2;
    ledger->power = all.product;
    ledger->dissipation = work_of_walls(run) - viscous;

    put(run, ledger->energy, "energy");
    put(run, ledger->dissipation, "dissipation");
    put(run, work_of_walls(run), "wall_work");
    put(run, convection, "convection");
    put(run, all.product - explicit - flow->drive * bulk, "pressure_work");
    put(run, explicit - convection - viscous + flow->drive * bulk, "forcing");
    put(run, sums.size > 0 ? divergence / sums.size : 0, "divergence");
    if (run->posed.timing.steady > 0) {
        ledger->change = find_change(flow, rates, all.square, ledger->energy);
        ledger->first_change = fmax(ledger->first_change, ledger->change);
    }
    if (run->posed.drive_node) {
        put(run, bulk, "bulk_velocity");
        put(run, mean_gradient, "pressure_gradient");
    }
    if (grid->outlets.area > 0) {
        put(run, grid->outlets.inflow, "inflow");
        put(run, arn_dns_outflow(grid, flow->state), "outflow");
    }
    return ARN_OK;
}

/* ---- Heat ---- */

/* Weighted by the flow, if one is driven. */
static double bulk_temperature(const arn_dns_run *run, double *centred)
{
    const arn_dns_flow *flow = &run->flow;
    const arn_dns_grid *grid = &flow->grid;
    const double *heat = arn_dns_centred_field(run, centred, ARN_DNS_HEAT);
    if (!run->posed.drive_node)
        return arn_dns_integrate(grid, ARN_DNS_PRESSURE, heat, heat).plain / flow->volume;
    arn_dns_centre(grid, flow->state, centred);
    const arn_dns_integrals carried =
        arn_dns_integrate(grid, ARN_DNS_PRESSURE,
                          arn_dns_centred_field(run, centred, grid->problem->driven_axis), heat);
    return carried.product / carried.plain;
}

static bool is_held_wall(const arn_dns_surface *surface)
{
    return surface && surface->is_held && surface->kind != ARN_DNS_INFLOW;
}

/* Between two opposite walls, by their distance and their mean flux. */
static bool find_nusselt_across(const arn_dns_run *run, double *nusselt)
{
    const arn_dns_problem *problem = &run->posed.problem;
    FOR_AXES (axis) {
        const arn_dns_surface *low = arn_dns_surface_of(problem, 2 * axis),
                              *high = arn_dns_surface_of(problem, 2 * axis + 1);
        if (!is_held_wall(low) || !is_held_wall(high) || low->temperature == high->temperature ||
            run->posed.inflow_node)
            continue;
        const double *first = run->gauges.readings[2L * axis],
                     *second = run->gauges.readings[2 * axis + 1];
        const double flux = (first[ARN_DNS_HEAT] - second[ARN_DNS_HEAT]) /
                            (first[ARN_DNS_AREA] + second[ARN_DNS_AREA]);
        const double length = run->posed.wishes.nusselt_length > 0
                                  ? run->posed.wishes.nusselt_length
                                  : arn_dns_length(&problem->axes[axis]);
        *nusselt = flux * length / (problem->diffusivity * (low->temperature - high->temperature));
        return true;
    }
    return false;
}

/* Otherwise from the walls that are held, to the inflow's temperature or else to the bulk's. */
static void measure_heat(arn_dns_run *run, double *scratch)
{
    const arn_dns_problem *problem = &run->posed.problem;
    const double bulk = bulk_temperature(run, scratch);
    double reference = bulk, heat = 0, driving = 0, wetted = 0, nusselt = 0;
    bool has_wall = false;
    for (int side = 0; side < ARN_DNS_SIDES; side++)
        if (arn_dns_side_is(problem, side / 2, side % 2, ARN_DNS_INFLOW))
            reference = arn_dns_surface_of(problem, side)->temperature;
    for (int n = 0; n < run->gauges.surfaces; n++) {
        const arn_dns_surface *surface = arn_dns_surface_of(problem, n);
        const double *readings = run->gauges.readings[n];
        wetted += surface && (surface->kind == ARN_DNS_WALL || surface->is_held)
                      ? readings[ARN_DNS_AREA]
                      : 0;
        has_wall |= is_held_wall(surface);
        if (is_held_wall(surface) && surface->temperature != reference) {
            heat += readings[ARN_DNS_HEAT];
            driving += readings[ARN_DNS_AREA] * (surface->temperature - reference);
        }
    }
    const double given = run->posed.wishes.nusselt_length;
    const double length = given > 0                ? given
                          : run->posed.inflow_node ? 1
                                                   : 4 * run->flow.volume / wetted;
    if (!find_nusselt_across(run, &nusselt))
        nusselt = heat * length / (problem->diffusivity * driving);
    put(run, bulk, "bulk_temperature");
    if (has_wall)
        put(run, nusselt, "nusselt");
}

/* ---- All columns ---- */

static void put_gauges(arn_dns_run *run)
{
    static const char *const SIDES[] = {"x_low", "x_high", "y_low", "y_high", "z_low", "z_high"};
    const arn_dns_grid *grid = &run->flow.grid;
    for (int n = 0; n < run->gauges.surfaces; n++) {
        const arn_dns_surface *surface = arn_dns_surface_of(grid->problem, n);
        char obstacle[24];
        arn_format(obstacle, sizeof obstacle, "obstacle_%d", n - ARN_DNS_SIDES + 1);
        const char *name = n < ARN_DNS_SIDES ? SIDES[n] : obstacle;
        for (int axis = 0; surface && surface->kind == ARN_DNS_WALL && axis < grid->velocities;
             axis++)
            put(run, run->gauges.readings[n][axis], "%s_force_%c", name, "xyz"[axis]);
        if (grid->problem->has_heat && is_held_wall(surface))
            put(run, run->gauges.readings[n][ARN_DNS_HEAT] / run->gauges.readings[n][ARN_DNS_AREA],
                "%s_heat_flux", name);
    }
    for (int n = run->gauges.surfaces; n < run->gauges.count; n++)
        for (int field = 0; field <= ARN_DNS_PRESSURE; field++)
            if (field == ARN_DNS_PRESSURE || arn_dns_has_field(grid, field))
                put(run, run->gauges.readings[n][field], "probe_%d_%c",
                    n - run->gauges.surfaces + 1, "uvwTp"[field]);
}

arn_status arn_dns_measure(arn_dns_run *run)
{
    arn_dns_flow *flow = &run->flow;
    double *scratch = arn_dns_borrow(flow);
    run->column_count = 0;
    ARN_TRY(measure_budget(run, scratch));
    if (flow->grid.problem->has_heat)
        measure_heat(run, scratch);
    arn_dns_give_back(flow);
    put_gauges(run);
    return arn_backend_first_failure(&run->backend, arn_arena_status(&run->arena));
}

static arn_status write_row(arn_dns_run *run)
{
    arn_csv_writer *csv = &run->history;
    if (run->ledger.history_bytes == 0) {
        arn_csv_words(csv, "time steps step");
        for (int n = 0; n < run->column_count; n++)
            arn_csv_text(csv, run->columns[n].name);
        ARN_TRY(arn_csv_end_row(csv));
    }
    arn_csv_number(csv, run->flow.time);
    arn_csv_number(csv, run->flow.steps);
    arn_csv_number(csv, run->flow.last_step);
    for (int n = 0; n < run->column_count; n++)
        arn_csv_number(csv, run->columns[n].value);
    ARN_TRY(arn_csv_end_row(csv));
    run->ledger.history_bytes = (double)csv->output.written;
    return ARN_OK;
}

/* A sample stands for the time since the last one. */
arn_status arn_dns_take_sample(arn_dns_run *run)
{
    arn_dns_ledger *ledger = &run->ledger;
    const arn_dns_ledger before = *ledger;
    const arn_dns_wishes *wishes = &run->posed.wishes;
    ARN_TRY(arn_dns_measure(run));
    ledger->time = run->flow.time;
    ledger->steps = run->flow.steps;
    ledger->first_energy = ledger->steps == 0 ? ledger->energy : ledger->first_energy;
    ledger->work += (ledger->time - before.time) * (ledger->power + before.power) / 2;
    ledger->dissipated +=
        (ledger->time - before.time) * fabs(ledger->dissipation + before.dissipation) / 2;

    const double weight = ledger->time - fmax(before.time, wishes->statistics_from);
    if (wishes->has_statistics && weight > 0) {
        ledger->averaged_time += weight;
        for (int n = 0; n < run->column_count; n++)
            run->columns[n].sum += weight * run->columns[n].value;
        arn_dns_add_statistics(run, weight);
        if (wishes->has_spectra)
            arn_dns_add_spectra(run, weight);
    }
    return arn_dns_writes(run) ? write_row(run) : ARN_OK;
}
