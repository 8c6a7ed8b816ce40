#include "dns/run/gauges.h"

#include <stdlib.h>

typedef struct weight {
    bool is_of_pressure;
    int reading;
    long source;
    double value;
} weight;

typedef struct placing {
    arn_arena scratch;
    const arn_dns_grid *grid;
    double *widths[3]; /* by halves, from the block's first face */
    long count;
    weight *weights;
    double *constants;
} placing;

const arn_dns_surface *arn_dns_surface_of(const arn_dns_problem *problem, int number)
{
    if (number >= ARN_DNS_SIDES)
        return &problem->obstacles[number - ARN_DNS_SIDES].surface;
    const arn_dns_axis *axis = &problem->axes[number / 2];
    return axis->is_periodic ? NULL : &axis->sides[number % 2];
}

static void add_weight(placing *work, int reading, int field, const int node[3], double value)
{
    weight *weights =
        arn_arena_grow(&work->scratch, work->weights, work->count + 1, sizeof *weights);
    if (!weights)
        return;
    weights[work->count++] = (weight){field == ARN_DNS_PRESSURE, reading,
                                      arn_dns_offset(work->grid, field, node), value};
    work->weights = weights;
}

/* ---- Surfaces ---- */

static double area_of(const placing *work, int field, const int node[3], int across)
{
    double product = 1;
    FOR_AXES (axis)
        if (axis != across)
            product *= work->widths[axis][arn_dns_half(field, axis,
                                                       node[axis] - work->grid->own.low[axis])];
    return product;
}

/* A node's part in what passes through one end of its run. `wall` is its weight in that. */
static void add_contact(placing *work, const arn_dns_line *run, int end, int field,
                        const int node[3], double wall)
{
    const arn_dns_problem *problem = run->problem;
    const int axis = run->axis, order = problem->order;
    const int first =
        ARN_DNS_READINGS *
        (run->obstacles[end] >= 0 ? ARN_DNS_SIDES + run->obstacles[end] : 2 * axis + end);
    const int depth = end ? run->high - 1 - node[axis] : node[axis] - run->low;
    if (field == ARN_DNS_PRESSURE && depth < 2) {
        const double area = area_of(work, field, node, axis);
        const double share =
            depth == 0 ? ARN_DNS_NEAR(order) + 2 * ARN_DNS_FAR(order) : ARN_DNS_FAR(order);
        add_weight(work, first + axis, field, node, (2 * end - 1) * area * share);
        work->constants[first + ARN_DNS_AREA] += depth == 0 ? area : 0;
    } else if (wall != 0) {
        const double conductance =
            wall * area_of(work, field, node, -1) *
            (field == ARN_DNS_HEAT ? -problem->diffusivity : problem->viscosity);
        add_weight(work, first + field, field, node, conductance);
        work->constants[first + field] -=
            conductance * arn_dns_held_value(run->ends[end], field, axis);
    }
}

static void add_side(placing *work, int field, int axis, int end)
{
    const arn_dns_problem *problem = work->grid->problem;
    const arn_dns_line line = arn_dns_whole_line(problem, axis);
    for (int depth = 0; depth <= ARN_DNS_HALO; depth++) {
        arn_index_box layer = work->grid->own;
        layer.low[axis] = end ? line.high - 1 - depth : depth;
        layer.high[axis] = layer.low[axis] + 1;
        const double wall = arn_dns_second_difference(&line, field, layer.low[axis]).walls[end];
        layer = arn_box_common(layer, &work->grid->own);
        FOR_BOX (node, layer)
            if (arn_dns_is_unknown(problem, field, node) &&
                !arn_dns_is_near_obstacle(problem, node))
                add_contact(work, &line, end, field, node, wall);
    }
}

static void add_obstacles(placing *work, int field)
{
    const arn_dns_problem *problem = work->grid->problem;
    FOR_BOX (node, work->grid->own) {
        if (!arn_dns_is_near_obstacle(problem, node) || !arn_dns_is_unknown(problem, field, node) ||
            arn_dns_obstacle_at(problem, field, node) >= 0)
            continue;
        FOR_AXES (axis) {
            const arn_dns_line run = arn_dns_run_through(problem, field, node, axis);
            if (!run.has_ends)
                continue;
            const arn_dns_row row = arn_dns_second_difference(&run, field, node[axis]);
            for (int end = 0; end < 2; end++)
                add_contact(work, &run, end, field, node, row.walls[end]);
        }
    }
}

static bool is_solid_throughout(const arn_dns_problem *problem, const int node[3], int axis)
{
    int other[3] = {node[0], node[1], node[2]};
    for (other[axis] = 0; other[axis] < problem->axes[axis].count; other[axis]++)
        if (arn_dns_obstacle_at(problem, ARN_DNS_PRESSURE, other) < 0)
            return false;
    return true;
}

static void add_displacements(const placing *work, double *displaced)
{
    const arn_dns_problem *problem = work->grid->problem;
    const int axis = problem->driven_axis;
    FOR_BOX (node, work->grid->own) {
        const int obstacle = arn_dns_obstacle_at(problem, axis, node);
        if (obstacle >= 0 && !is_solid_throughout(problem, node, axis))
            displaced[ARN_DNS_SIDES + obstacle] += area_of(work, axis, node, -1);
    }
}

/* ---- Probes ---- */

/* Lagrange's weights on the `points` nearest nodes. Returns the first of them. */
static int interpolate(const arn_dns_line *line, int field, double place, int points,
                       double *weights)
{
#define POSITION(index) arn_dns_position(line, arn_dns_half(field, line->axis, index))
    int first = 0;
    while (first < line->high && POSITION(first) <= place)
        first++;
    first -= points / 2;
    if (line->has_ends)
        first = arn_clamped(first, 0, line->high + (field == line->axis) - points);
    for (int n = 0; n < points; n++) {
        weights[n] = 1;
        for (int other = 0; other < points; other++)
            if (other != n)
                weights[n] *= (place - POSITION(first + other)) /
                              (POSITION(first + n) - POSITION(first + other));
    }
    return first;
}

/* It is linear near an obstacle, and leaves out the solids of a field at the centres. */
static void add_probe(placing *work, int reading, int field, const double place[3], int points)
{
    const arn_dns_problem *problem = work->grid->problem;
    const arn_index_box own = arn_dns_nodes_of(problem, work->grid->own, field);
    double weights[3][4] = {{0}}, fluid = 0;
    arn_index_box stencil;
    FOR_AXES (axis) {
        const arn_dns_line line = arn_dns_whole_line(problem, axis);
        stencil.low[axis] = interpolate(&line, field, place[axis], points, weights[axis]);
        stencil.high[axis] = stencil.low[axis] + points;
    }
    for (int is_final = 0; is_final < 2; is_final++)
        FOR_BOX (node, stencil) {
            arn_index_box wrapped;
            double value = 1;
            FOR_AXES (axis) {
                const arn_dns_axis *along = &problem->axes[axis];
                wrapped.low[axis] =
                    along->is_periodic ? arn_dns_wrapped(node[axis], along->count) : node[axis];
                wrapped.high[axis] = wrapped.low[axis] + 1;
                value *= weights[axis][node[axis] - stencil.low[axis]];
            }
            const bool is_solid = arn_dns_obstacle_at(problem, field, node) >= 0;
            if (is_solid && points > 2) {
                add_probe(work, reading, field, place, 2);
                return;
            }
            wrapped = arn_box_common(wrapped, &own);
            fluid += !is_final && (!is_solid || field < ARN_DNS_HEAT) ? value : 0;
            if (is_final && !is_solid && fluid != 0 && arn_box_nodes(&wrapped) > 0)
                add_weight(work, reading, field, wrapped.low, value / fluid);
        }
}

/* ---- All of them ---- */

static int by_reading(const void *a, const void *b)
{
    const weight *first = a, *second = b;
    if (first->reading != second->reading)
        return first->reading - second->reading;
    return (first->source > second->source) - (first->source < second->source);
}

static void make_sums(arn_arena *arena, const placing *work, arn_dns_gauges *gauges)
{
    if (work->count > 0)
        qsort(work->weights, work->count, sizeof *work->weights, by_reading);
    long next = 0;
    for (int reading = 0; reading < gauges->count * ARN_DNS_READINGS; reading++) {
        arn_dns_add_constant(arena, &gauges->of_state, reading, work->constants[reading]);
        arn_dns_add_constant(arena, &gauges->of_pressure, reading, 0);
        for (; next < work->count && work->weights[next].reading == reading; next++) {
            const weight *own = &work->weights[next];
            arn_dns_add_term(arena, own->is_of_pressure ? &gauges->of_pressure : &gauges->of_state,
                             reading, own->source, own->value);
        }
    }
    arn_dns_seal_sums(arena, &work->grid->backend, &gauges->of_state, true);
    arn_dns_seal_sums(arena, &work->grid->backend, &gauges->of_pressure, true);
}

static arn_status place(arn_arena *arena, placing *work, const double (*probes)[3],
                        arn_dns_gauges *gauges)
{
    const arn_dns_grid *grid = work->grid;
    const arn_dns_problem *problem = grid->problem;
    work->constants = ARN_NEW(&work->scratch, double, (size_t)gauges->count *ARN_DNS_READINGS);
    FOR_AXES (axis) {
        const arn_dns_line line = arn_dns_whole_line(problem, axis);
        const int halves = 2 * arn_box_length(&grid->own, axis);
        work->widths[axis] = ARN_NEW(&work->scratch, double, halves);
        ARN_TRY(arn_arena_status(&work->scratch));
        for (int half = 0; half < halves; half++)
            work->widths[axis][half] = arn_dns_width(&line, 2 * grid->own.low[axis] + half);
    }
    for (int field = 0; field <= ARN_DNS_PRESSURE; field++) {
        if (field != ARN_DNS_PRESSURE && !arn_dns_has_field(grid, field))
            continue;
        for (int side = 0; side < ARN_DNS_SIDES; side++)
            if (arn_dns_surface_of(problem, side))
                add_side(work, field, side / 2, side % 2);
        if (problem->obstacle_count > 0)
            add_obstacles(work, field);
        for (int n = gauges->surfaces; n < gauges->count; n++)
            add_probe(work, n * ARN_DNS_READINGS + field, field, probes[n - gauges->surfaces],
                      problem->order);
    }
    ARN_TRY(arena->failed ? ARN_NO_MEMORY : arn_arena_status(&work->scratch));
    if (problem->obstacle_count > 0)
        add_displacements(work, gauges->displaced);
    make_sums(arena, work, gauges);
    return arn_backend_first_failure(&grid->backend, arn_arena_status(arena));
}

arn_status arn_dns_place_gauges(arn_arena *arena, const arn_dns_grid *grid, int probe_count,
                                const double (*probes)[3], arn_dns_gauges *gauges)
{
    const int surfaces = ARN_DNS_SIDES + grid->problem->obstacle_count,
              count = surfaces + probe_count;
    *gauges = (arn_dns_gauges){
        surfaces, count, .readings = arn_arena_allocate(arena, count, sizeof *gauges->readings),
        .parts = ARN_NEW(arena, double, (size_t)count *ARN_DNS_READINGS),
        .displaced = ARN_NEW(arena, double, surfaces)};
    placing work = {.scratch = {.context = arena->context}, .grid = grid};
    const arn_status status = place(arena, &work, probes, gauges);
    arn_arena_release(&work.scratch);
    return status;
}

void arn_dns_read_gauges(const arn_dns_gauges *gauges, const arn_dns_flow *flow,
                         double mean_gradient)
{
    const arn_backend *backend = &flow->grid.backend;
    const int count = gauges->count * ARN_DNS_READINGS;
    double *readings = (double *)gauges->readings;
    arn_dns_total_sums(backend, &gauges->of_state, flow->state, readings);
    arn_dns_total_sums(backend, &gauges->of_pressure, flow->pressure, gauges->parts);
    for (int k = 0; k < count; k++)
        readings[k] += gauges->parts[k];
    for (int n = 0; n < gauges->surfaces; n++)
        gauges->readings[n][flow->grid.problem->driven_axis] -=
            mean_gradient * gauges->displaced[n];
    arn_split_sum(backend->split, readings, count, 0);
}
