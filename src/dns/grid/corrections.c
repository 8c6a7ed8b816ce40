/* The kernels run over solids, which hold zeros, as if they were fluid. These sparse terms then
 * give each run of fluid its own mirrors. They also drive the outlets, and hold the sources that
 * vary in space. The convection of momentum needs none, since it is skew-symmetric as it is. */
#include "dns/grid/grid.h"

typedef struct finder {
    arn_arena *arena;
    arn_dns_grid *grid;
    int field;
    const int *node;
} finder;

static long neighbour(const finder *at, int field, int axis, int offset)
{
    int node[3];
    FOR_AXES (along)
        node[along] = at->node[along] + (along == axis ? offset : 0);
    return arn_dns_offset(at->grid, field, node);
}

static long own(const finder *at)
{
    return arn_dns_offset(at->grid, at->field, at->node);
}

static void correct_second_difference(const finder *at, const arn_dns_line *run, double scale,
                                      arn_dns_sums *sums)
{
    const int axis = run->axis;
    const arn_dns_line whole = arn_dns_whole_line(run->problem, axis);
    const arn_dns_row wanted = arn_dns_second_difference(run, at->field, at->node[axis]);
    const arn_dns_row taken = arn_dns_second_difference(&whole, at->field, at->node[axis]);
    for (int k = 0; k < ARN_DNS_STENCIL; k++)
        arn_dns_add_term(at->arena, sums, own(at), neighbour(at, at->field, axis, k - ARN_DNS_HALO),
                         scale * (wanted.weights[k] - taken.weights[k]));
    if (wanted.constant != taken.constant)
        arn_dns_add_constant(at->arena, sums, own(at), scale * (wanted.constant - taken.constant));
}

/* In halves of a cell. */
static int distance_to(const finder *at, const arn_dns_line *run, int end)
{
    const int half = arn_dns_half(at->field, run->axis, at->node[run->axis]);
    return end ? 2 * run->high - half : half - 2 * run->low;
}

/* The far parts of first differences that reach into the obstacle at one end of a run. */
static void correct_far_links(const finder *at, const arn_dns_line *run, int end)
{
    arn_dns_corrections *all = &at->grid->corrections;
    const arn_dns_line whole = arn_dns_whole_line(run->problem, run->axis);
    const int axis = run->axis, half = arn_dns_half(at->field, axis, at->node[axis]);
    const int distance = distance_to(at, run, end), outward = 2 * end - 1;
    const double far = outward * ARN_DNS_FAR(run->problem->order) / arn_dns_width(&whole, half);
    const long inner_face = neighbour(at, axis, axis, !end);
    if (at->field == axis && distance == 2)
        arn_dns_add_term(at->arena, &all->gradient, own(at),
                         neighbour(at, ARN_DNS_PRESSURE, axis, end - 1), far);
    if (at->field == ARN_DNS_PRESSURE && distance == 1)
        arn_dns_add_term(at->arena, &all->divergence, own(at), inner_face, -far);
    if (at->field == ARN_DNS_HEAT && distance == 1)
        arn_dns_add_product(
            at->arena, &all->convection, own(at),
            (arn_dns_term){inner_face, neighbour(at, at->field, axis, -2 * outward), far / 2});
    if (at->field == ARN_DNS_HEAT && distance == 5)
        arn_dns_add_product(at->arena, &all->convection, own(at),
                            (arn_dns_term){neighbour(at, axis, axis, end + outward),
                                           neighbour(at, at->field, axis, 2 * outward), -far / 2});
}

/* The same for interpolations: of the temperature to a face, and of a velocity to a centre. */
static void correct_outer_values(const finder *at, const arn_dns_line *run, int end)
{
    const arn_dns_problem *problem = run->problem;
    arn_dns_corrections *all = &at->grid->corrections;
    const int axis = run->axis, distance = distance_to(at, run, end);
    const double outer = ARN_DNS_OUTER(problem->order);
    const long inner_face = neighbour(at, axis, axis, !end);
    if (at->field == axis && distance == 2)
        arn_dns_add_term(at->arena, &all->forces, own(at),
                         neighbour(at, ARN_DNS_HEAT, axis, end - 1),
                         outer * problem->buoyancy[axis]);
    if (at->field == ARN_DNS_HEAT && distance == 1)
        arn_dns_add_term(at->arena, &all->forces, own(at), inner_face,
                         outer * problem->mean_gradient[axis]);
    if (at->field == ARN_DNS_PRESSURE && distance == 1)
        arn_dns_add_term(at->arena, &all->centring, neighbour(at, axis, axis, 0), inner_face,
                         -outer);
}

/* With its even mirror, the gradient of a hydrostatic pressure is too steep at the first face. The
 * forces are made as much stronger, or a uniform temperature would stir the fluid at corners. */
static void balance_forces(const finder *at, const arn_dns_line *run, int end)
{
    const arn_dns_problem *problem = run->problem;
    const int axis = run->axis, half = 2 * at->node[axis], outward = 2 * end - 1;
    const arn_dns_line whole = arn_dns_whole_line(problem, axis);
    const double lost =
        arn_dns_position(&whole, half + outward) - arn_dns_position(&whole, half + 3 * outward);
    const double excess =
        outward * ARN_DNS_FAR(problem->order) * lost / arn_dns_width(&whole, half);
    arn_dns_sums *forces = &at->grid->corrections.forces;
    for (int cell = -1; cell <= 0; cell++)
        arn_dns_add_term(at->arena, forces, own(at), neighbour(at, ARN_DNS_HEAT, axis, cell),
                         excess * problem->buoyancy[axis] / 2);
    if (whole.has_ends && excess * problem->sources[axis].constant != 0)
        arn_dns_add_constant(at->arena, forces, own(at), excess * problem->sources[axis].constant);
}

static void correct_node(const finder *at)
{
    const arn_dns_problem *problem = at->grid->problem;
    arn_dns_corrections *all = &at->grid->corrections;
    FOR_AXES (axis) {
        const arn_dns_line run = arn_dns_run_through(problem, at->field, at->node, axis);
        for (int end = 0; end < 2; end++)
            if (at->field == axis && run.has_ends && distance_to(at, &run, end) == 2)
                balance_forces(at, &run, end);
        if (run.obstacles[0] < 0 && run.obstacles[1] < 0)
            continue;
        if (at->field == ARN_DNS_PRESSURE)
            correct_second_difference(at, &run, -1, &all->laplacian);
        else
            correct_second_difference(
                at, &run, at->field == ARN_DNS_HEAT ? problem->diffusivity : problem->viscosity,
                &all->diffusion);
        for (int end = 0; end < 2; end++)
            if (run.obstacles[end] >= 0) {
                correct_far_links(at, &run, end);
                correct_outer_values(at, &run, end);
            }
    }
}

static void correct_field(arn_arena *arena, arn_dns_grid *grid, int field)
{
    const arn_dns_problem *problem = grid->problem;
    const bool has_source = field < ARN_DNS_FIELDS && problem->sources[field].at;
    const bool is_pushed = field < ARN_DNS_HEAT && !problem->axes[field].is_periodic &&
                           (problem->buoyancy[field] != 0 || problem->sources[field].constant != 0);
    if (problem->obstacle_count == 0 && !has_source && !is_pushed)
        return;
    FOR_BOX (node, grid->own) {
        const finder at = {arena, grid, field, node};
        const bool is_near = arn_dns_is_near_obstacle(problem, node);
        if (!arn_dns_is_unknown(problem, field, node) ||
            (is_near && arn_dns_obstacle_at(problem, field, node) >= 0))
            continue;
        if (is_near ||
            (is_pushed && (node[field] == 1 || node[field] == problem->axes[field].count - 1)))
            correct_node(&at);
        if (!has_source)
            continue;
        double place[3];
        arn_dns_place(problem, field, node, place);
        const double source = arn_dns_evaluate(&problem->sources[field], place);
        if (source != 0)
            arn_dns_add_constant(arena, &grid->corrections.forces, own(&at), source);
    }
}

/* ---- Solids ---- */

/* An obstacle has two boxes of nodes, since the last face of a periodic axis is also its first. */
static arn_index_box solid_nodes(const arn_dns_grid *grid, int field, int number)
{
    const arn_dns_problem *problem = grid->problem;
    const arn_index_box nodes = arn_dns_nodes_of(problem, grid->own, field);
    arn_index_box box = problem->obstacles[number / 2].cells;
    if (field < ARN_DNS_HEAT) {
        const arn_dns_axis *axis = &problem->axes[field];
        const int shift = number % 2 * axis->is_periodic * axis->count;
        box.low[field] -= shift;
        box.high[field] += 1 - shift;
    }
    return arn_box_common(box, &nodes);
}

/* Leaves out what the first so many boxes have, so that no two moves write one node. */
static void clear_box(arn_arena *arena, const arn_dns_grid *grid, int field, arn_index_box box,
                      int earlier, arn_dns_moves *moves)
{
    while (earlier-- > 0 && arn_box_nodes(&box) > 0) {
        const arn_index_box common = arn_box_common(solid_nodes(grid, field, earlier), &box);
        if (arn_box_nodes(&common) == 0)
            continue;
        FOR_AXES (axis) {
            arn_index_box before = box, after = box;
            before.high[axis] = box.low[axis] = common.low[axis];
            after.low[axis] = box.high[axis] = common.high[axis];
            clear_box(arena, grid, field, before, earlier, moves);
            clear_box(arena, grid, field, after, earlier, moves);
        }
        return;
    }
    const arn_dns_piece piece = arn_dns_own_piece(grid, field);
    const arn_dns_view view = arn_dns_view_from(&piece, box.low);
    arn_dns_move move = arn_dns_copy(&box, view, view);
    move.scale = 0;
    arn_dns_add_move(arena, moves, move);
}

/* ---- Open sides ---- */

static arn_index_box side_faces(const arn_dns_grid *grid, int axis, int end)
{
    const arn_index_box nodes = arn_dns_nodes_of(grid->problem, grid->own, axis);
    arn_index_box side = nodes;
    side.low[axis] = end ? grid->problem->axes[axis].count : 0;
    side.high[axis] = side.low[axis] + 1;
    return arn_box_common(side, &nodes);
}

static void measure_open_sides(arn_dns_grid *grid)
{
    const arn_dns_problem *problem = grid->problem;
    double sums[2] = {0};
    for (int side = 0; side < ARN_DNS_SIDES; side++) {
        const int axis = side / 2, end = side % 2;
        const bool is_inlet = arn_dns_side_is(problem, axis, end, ARN_DNS_INFLOW);
        if (!is_inlet && !arn_dns_side_is(problem, axis, end, ARN_DNS_OUTFLOW))
            continue;
        const arn_index_box faces = side_faces(grid, axis, end);
        FOR_BOX (node, faces) {
            double place[3];
            arn_dns_place(problem, axis, node, place);
            const arn_dns_function *velocity = &problem->axes[axis].sides[end].velocity[axis];
            if (arn_dns_obstacle_at(problem, axis, node) < 0)
                sums[!is_inlet] +=
                    arn_dns_area(problem, axis, node, axis) *
                    (is_inlet ? (1 - 2 * end) * arn_dns_evaluate(velocity, place) : 1);
        }
    }
    arn_split_sum(grid->backend.split, sums, 2, 0);
    grid->outlets.inflow = sums[0];
    grid->outlets.area = sums[1];
}

/* du/dt + U du/dn = 0, where U is the mean velocity through the outlets. */
static void drive_outlet(arn_arena *arena, arn_dns_grid *grid, int axis, int end)
{
    const arn_dns_problem *problem = grid->problem;
    arn_dns_outlets *outlets = &grid->outlets;
    const arn_dns_line line = arn_dns_whole_line(problem, axis);
    const int outward = 2 * end - 1;
    const arn_index_box faces = side_faces(grid, axis, end);
    FOR_BOX (node, faces) {
        if (arn_dns_obstacle_at(problem, axis, node) >= 0)
            continue;
        const finder at = {arena, grid, axis, node};
        const double rate =
            outlets->inflow / outlets->area / arn_dns_width(&line, 2 * node[axis] - outward);
        arn_dns_add_term(arena, &grid->corrections.convection, own(&at), own(&at), -rate);
        arn_dns_add_term(arena, &grid->corrections.convection, own(&at),
                         neighbour(&at, axis, axis, -outward), rate);
        arn_dns_add_term(arena, &outlets->flux, 0, own(&at),
                         outward * arn_dns_area(problem, axis, node, axis));
        arn_dns_add_constant(arena, &outlets->shift, own(&at), outward);
    }
}

void arn_dns_find_corrections(arn_arena *arena, arn_dns_grid *grid)
{
    arn_dns_corrections *all = &grid->corrections;
    for (int field = 0; field <= ARN_DNS_PRESSURE; field++) {
        const bool is_pressure = field == ARN_DNS_PRESSURE;
        if (!is_pressure && !arn_dns_has_field(grid, field))
            continue;
        correct_field(arena, grid, field);
        for (int n = 0; n < 2 * grid->problem->obstacle_count; n++)
            clear_box(arena, grid, field, solid_nodes(grid, field, n), n,
                      is_pressure ? &all->solid_pressure : &all->solid_state);
    }
    measure_open_sides(grid);
    for (int side = 0; side < ARN_DNS_SIDES; side++)
        if (arn_dns_side_is(grid->problem, side / 2, side % 2, ARN_DNS_OUTFLOW))
            drive_outlet(arena, grid, side / 2, side % 2);

    arn_dns_sums *const lists[] = {&all->convection, &all->diffusion,      &all->forces,
                                   &all->divergence, &all->gradient,       &all->laplacian,
                                   &all->centring,   &grid->outlets.shift, &grid->outlets.flux};
    for (int k = 0; k < ARN_COUNT_OF(lists); k++)
        arn_dns_seal_sums(arena, &grid->backend, lists[k], lists[k] == &grid->outlets.flux);
    arn_dns_seal_moves(arena, &grid->backend, &all->solid_state);
    arn_dns_seal_moves(arena, &grid->backend, &all->solid_pressure);
}
