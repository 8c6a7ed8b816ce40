/* Every entry of the Jacobian against central differences of the residual. */
#include "busy_field.h"
#include "reservoir/simulator_parts.h"

#include <math.h>

static const double STEP = 5 * ARN_DAY;

static double *unknown_of(const arn_cells *cells, int node, int unknown)
{
    return cells->state + (size_t)unknown * cells->mesh.nodes + node;
}

/* Puts the cell in any regime that its fluids allow. */
static void stir_gas(arn_cells *cells, int node, uint64_t *seed)
{
    const double pick = next_random(seed), share = 0.5 + 0.4 * next_random(seed);
    const int alone = pick < -0.4 ? ARN_OIL : pick > 0.6 ? ARN_GAS : ARN_WATER;
    double regime = REGIME_BOTH, most = 1 - *unknown_of(cells, node, BY_WATER);
    if (is_live(cells->curves.on_host, alone)) {
        regime = alone == ARN_OIL ? REGIME_NO_GAS : REGIME_NO_OIL;
        most =
            arn_saturated_solute(cells->curves.on_host, alone, cells->mesh.on_host.pvt_region[node],
                                 dual_constant(cells->state[node]))
                .value;
    }
    *unknown_of(cells, node, STATE_REGIME) = regime;
    *unknown_of(cells, node, BY_GAS) = share * most;
}

/* Moves the cells off the tables' rows, and makes each phase flow every which way. The control rows
 * have a scale, whose derivative counts for nothing only once the wells are settled. */
static void stir(arn_system *system, uint64_t seed)
{
    arn_cells *cells = &system->cells;
    const arn_model *model = cells->mesh.model;
    arn_system_reset(system);
    arn_wells_set_heads(&system->wells, model->report_steps[0].wells);
    arn_system_apply(system, &model->report_steps[0], &system->field);
    arn_wells_set_potentials(&system->wells);
    for (int cell = 0; cell < model->grid.active_count; cell++) {
        const int node = cells->mesh.node_of_active[cell];
        cells->state[node] += 6 * ARN_BAR * next_random(&seed);
        if (ARN_HAS_PHASE(model->phases, ARN_WATER))
            *unknown_of(cells, node, BY_WATER) = 0.5 + 0.4 * next_random(&seed);
        if (ARN_HAS_PHASE(model->phases, ARN_GAS))
            stir_gas(cells, node, &seed);
    }
    arn_system_evaluate(system);
    arn_wells_settle(&system->wells, false);
    arn_system_assemble(system, STEP, true);
}

static void assert_every_control_is_in_force(const arn_bore *bores)
{
    assert_int_equal(bores[ON_OIL_RATE].mode.control, ARN_OIL_RATE);
    assert_int_equal(bores[ON_WATER_RATE].mode.control, ARN_WATER_RATE);
    assert_int_equal(bores[ON_LIQUID_RATE].mode.control, ARN_LIQUID_RATE);
    assert_int_equal(bores[ON_RESERVOIR_RATE].mode.control, ARN_RESERVOIR_RATE);
    assert_int_equal(bores[ON_PRESSURE].mode.control, ARN_BOTTOM_PRESSURE);
    assert_int_equal(bores[ON_OBSERVED_VOIDAGE].mode.control, ARN_RESERVOIR_RATE);
    assert_int_equal(bores[INJECTING_AT_RATE].mode.control, ARN_WATER_RATE);
    assert_int_equal(bores[INJECTING_VOIDAGE].mode.control, ARN_RESERVOIR_RATE);
    assert_int_equal(bores[INJECTING_AT_PRESSURE].mode.control, ARN_BOTTOM_PRESSURE);
    assert_true(bores[STOPPED].mode.closed);
}

/* Spare lanes are no unknowns, and a held pressure has an empty column on purpose. */
static bool is_unknown(const arn_system *system, size_t index)
{
    const arn_mesh *mesh = &system->cells.mesh;
    for (int well = 0; well < system->wells.count; well++) {
        const arn_bore *bore = &system->wells.bores[well];
        if (index == (size_t)mesh->node_of_well[well])
            return bore->mode.closed || bore->mode.control != ARN_BOTTOM_PRESSURE;
    }
    return mesh->pattern.order.vertex_of_node[index % mesh->nodes] >= 0;
}

/* Both dense matrices are by columns. */
static double *dense_jacobian(scratch *work, const arn_system *system)
{
    const size_t n = system->space.length;
    double *dense = ARN_NEW(&work->arena, double, n *n);
    double *unit = ARN_NEW(&work->arena, double, n);
    const arn_low_rank_sum sum = {arn_sliced_operator(&system->cells.jacobian),
                                  &system->wells.coupling, false};
    const arn_operator jacobian = arn_low_rank_operator(&sum);
    for (size_t j = 0; j < n; j++) {
        unit[j] = 1;
        jacobian.multiply(jacobian.self, &system->space, unit, dense + j * n, NULL);
        unit[j] = 0;
    }
    return dense;
}

static double *dense_differences(scratch *work, arn_system *system)
{
    const size_t n = system->space.length;
    const double nudge = 1e-6; /* in the Jacobian's units */
    const size_t nodes = system->cells.mesh.nodes;
    double *dense = ARN_NEW(&work->arena, double, n *n);
    for (size_t j = 0; j < n; j++) {
        const bool is_pressure = j < nodes;
        const bool skips_water = !is_pressure && system->cells.present == ARN_OIL_GAS;
        double *state = system->cells.state + (skips_water ? nodes : 0);
        const double base = state[j];
        const double h = is_pressure ? 100 * nudge : nudge;
        for (int side = -1; side <= 1; side += 2) {
            state[j] = base + side * h * (is_pressure ? PRESSURE_UNIT : 1);
            arn_system_evaluate(system);
            arn_system_assemble(system, STEP, true);
            for (size_t i = 0; i < n; i++)
                dense[j * n + i] += side * system->cells.residual[i] / (2 * h);
        }
        state[j] = base;
    }
    return dense;
}

/* An entry may miss by a millionth of itself, or by rounding in the largest terms of its row. */
static void compare_rows(const arn_system *system, const double *analytic, const double *numeric)
{
    const size_t n = system->space.length, nodes = system->cells.mesh.nodes;
    const int *vertex = system->cells.mesh.pattern.order.vertex_of_node;
    for (size_t i = 0; i < n; i++) {
        double largest = 0;
        for (size_t j = 0; j < n; j++)
            largest = fmax(largest, fabs(numeric[j * n + i]));
        for (size_t j = 0; j < n; j++) {
            const double value = analytic[j * n + i], expected = numeric[j * n + i];
            const double allowed = 1e-6 * fabs(expected) + 1e-8 * largest;
            if (is_unknown(system, j) && !(fabs(value - expected) <= allowed))
                fail_msg("equation %zu of vertex %d by unknown %zu of vertex %d is %.9g, not %.9g",
                         i / nodes, vertex[i % nodes], j / nodes, vertex[j % nodes], value,
                         expected);
        }
    }
}

static void the_jacobian_matches_differences(void **state)
{
    scratch *work = *state;
    arn_model *model = read_model(work, busy_field(work, 5, 5));
    arn_simulator *simulator = create_simulator(work, model, (arn_run_options){0});
    arn_system *system = &simulator->system;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        stir(system, seed);
        assert_every_control_is_in_force(system->wells.bores);
        const double *analytic = dense_jacobian(work, system);
        compare_rows(system, analytic, dense_differences(work, system));
    }
    arn_simulator_destroy(simulator);
    arn_model_destroy(model);
}

static void so_does_that_of_each_set_of_fluids(void **state)
{
    static const char *const DECKS[] = {"DEW_POINT", "OIL_GAS", "LIQUID_TABLE"};
    scratch *work = *state;
    for (int k = 0; k < ARN_COUNT_OF(DECKS); k++) {
        arn_model *model = NULL;
        assert_ok(work->context,
                  arn_model_read(work->context,
                                 TEXT(work, PROJECT_DIR "/tests/decks/%s.DATA", DECKS[k]), &model));
        arn_simulator *simulator = create_simulator(work, model, (arn_run_options){0});
        stir(&simulator->system, 1);
        const double *analytic = dense_jacobian(work, &simulator->system);
        compare_rows(&simulator->system, analytic, dense_differences(work, &simulator->system));
        arn_simulator_destroy(simulator);
        arn_model_destroy(model);
    }
}

/* Newton's method judges only the cells, so settling alone must satisfy the wells' equations. */
static void wells_settle_exactly_in_strong_crossflow(void **state)
{
    scratch *work = *state;
    arn_model *model = read_model(work, busy_field(work, 5, 5));
    arn_simulator *simulator = create_simulator(work, model, (arn_run_options){0});
    arn_system *system = &simulator->system;
    for (uint64_t seed = 1; seed <= 500; seed++) {
        stir(system, seed);
        for (int well = 0; well < system->wells.count; well++)
            FOR_PHASES (equation, model->phases) {
                const size_t row = (size_t)equation * system->cells.mesh.nodes +
                                   system->cells.mesh.node_of_well[well];
                assert_near(system->cells.residual[row] * ARN_DAY, 0, 1e-8);
            }
    }
    arn_simulator_destroy(simulator);
    arn_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_jacobian_matches_differences),
        SCRATCH_TEST(so_does_that_of_each_set_of_fluids),
        SCRATCH_TEST(wells_settle_exactly_in_strong_crossflow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
