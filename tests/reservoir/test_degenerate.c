/* Models at the edge of what a deck may say, several of them with a singular Jacobian. */
#include "simulation.h"

#include <math.h>

/* Runs at the default settings, as a user would, and checks the mass balance. */
static history run_soundly(scratch *work, deck parts)
{
    const history run = simulate(work, parts, (arn_run_options){0});
    assert_between(mass_error(&run), 0, 1e-5);
    return run;
}

/* Only the rock gives way: V0 (1 + X + X^2 / 2) = V0 - Q, with X = c (p - p0). */
static void one_cell_depletes_by_material_balance(void **state)
{
    const deck tank = {
        .shape = {1, 1, 1},
        .size = {100, 100, 10},
        .pvt = "PVCDO\n 200 1 0 2 /\nPVTW\n 200 1 0 1 /\nDENSITY\n 800 1000 /\nROCK\n 200 1e-4 /\n",
        .solution = "PRESSURE\n 200 /\nSWAT\n 0.5 /\n",
        .schedule = "WELSPECS\n P G 1 1 1* OIL /\n/\nCOMPDAT\n P 2* 1 1 OPEN 2* 0.2 /\n/\n"
                    "WCONPROD\n P OPEN LRAT 3* 10 /\n/\nTSTEP\n 20 /\n",
    };
    const history run = simulate(*state, tank, (arn_run_options){CONVERGED});
    const double share_produced = 10 * 20 / (POROSITY * 100 * 100 * 10);
    const double x = sqrt(1 - 2 * share_produced) - 1;
    assert_near(run.last->pressure[0] / ARN_BAR, 200 + x / 1e-4, 1e-6);
}

/* Without compressibility nothing sets the level of the pressure, and it must not run away. */
static void check_segregation(scratch *work, const char *pvt)
{
    const deck column = {
        .shape = {1, 1, 10},
        .size = {10, 10, 1},
        .saturation = STRAIGHT_LINES,
        .pvt = pvt,
        .solution = "PRESSURE\n 10*200 /\nSWAT\n 5*1 5*0 /\n",
        .schedule = "TSTEP\n 10000 /\n",
    };
    const history run = run_soundly(work, column);
    for (int cell = 0; cell < 10; cell++)
        assert_near(run.last->water_saturation[cell], cell < 5 ? 0 : 1, 0.01);
    const double mean_density = (run.last->pressure[9] - run.last->pressure[0]) / (9 * ARN_GRAVITY);
    assert_between(mean_density, 800, 1000);
    assert_near(run.last->mean_pressure / ARN_BAR, 200, 2);
}

static void without_wells_water_sinks_under_oil(void **state)
{
    check_segregation(*state, NULL);
}

static void incompressible_water_sinks_under_oil(void **state)
{
    check_segregation(*state, INCOMPRESSIBLE);
}

/* An injector at 50 m3 a day, and a producer in the far corner. */
static deck five_spot(scratch *work, const char *producer_control)
{
    return (deck){
        .shape = {13, 11, 2},
        .size = {20, 20, 5},
        .schedule = TEXT(work,
                         "WELSPECS\n I G 1 1 1* WATER /\n P G 13 11 1* OIL /\n/\n"
                         "COMPDAT\n '*' 2* 1 2 OPEN 2* 0.2 /\n/\n"
                         "WCONINJE\n I WATER OPEN RATE 50 /\n/\n"
                         "WCONPROD\n P OPEN %s /\n/\nTSTEP\n 200 /\n",
                         producer_control),
    };
}

static void assert_produces_what_it_injects(const history *run)
{
    const arn_flow *flow = &run->last->wells[1].flow;
    assert_near(daily_rate(flow, ARN_PRODUCED, ARN_OIL) + daily_rate(flow, ARN_PRODUCED, ARN_WATER),
                50, 0.01);
}

static void incompressible_with_a_held_well(void **state)
{
    deck field = five_spot(*state, "BHP 5* 190");
    field.pvt = INCOMPRESSIBLE;
    const history run = run_soundly(*state, field);
    assert_produces_what_it_injects(&run);
}

/* Nothing fixes the level of the pressure, which must not wander off. */
static void incompressible_with_only_rates(void **state)
{
    deck field = five_spot(*state, "LRAT 3* 50");
    field.pvt = INCOMPRESSIBLE;
    const history run = run_soundly(*state, field);
    assert_produces_what_it_injects(&run);
    assert_near(run.last->mean_pressure / ARN_BAR, 200, 50);
}

static void isolated_cells_keep_their_state(void **state)
{
    const int isolated = 6 + 13 * 5; /* cell (7,6,1) */
    const char *const fluids[] = {NULL, INCOMPRESSIBLE};
    for (int k = 0; k < ARN_COUNT_OF(fluids); k++) {
        deck field = five_spot(*state, "BHP 5* 190");
        field.pvt = fluids[k];
        field.grid = "EQUALS\n PERMX 0 7 7 6 6 1 1 /\n PERMY 0 /\n PERMZ 0 /\n/\n";
        const history run = run_soundly(*state, field);
        assert_near(run.last->pressure[isolated], run.steps[0].pressure[isolated], 1e-3);
        assert_near(run.last->water_saturation[isolated], 0.2, 1e-12);
    }
}

/* The oil rate can never be reached, and the mean pressure has no oil to be weighted by. */
static void a_field_of_water_produces_no_oil(void **state)
{
    deck field = five_spot(*state, "ORAT 10 4* 190");
    field.solution = ALL_WATER;
    const history run = run_soundly(*state, field);
    assert_produces_what_it_injects(&run);
    assert_int_equal(run.last->wells[1].control, ARN_BOTTOM_PRESSURE);
    assert_near(run.last->wells[1].flow.total[ARN_PRODUCED][ARN_OIL], 0, 1e-9);

    double sum = 0;
    for (int cell = 0; cell < run.cell_count; cell++)
        sum += run.last->pressure[cell];
    assert_near(run.last->mean_pressure, sum / run.cell_count, 0.01 * ARN_BAR);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(one_cell_depletes_by_material_balance),
        SCRATCH_TEST(without_wells_water_sinks_under_oil),
        SCRATCH_TEST(incompressible_water_sinks_under_oil),
        SCRATCH_TEST(incompressible_with_a_held_well),
        SCRATCH_TEST(incompressible_with_only_rates),
        SCRATCH_TEST(isolated_cells_keep_their_state),
        SCRATCH_TEST(a_field_of_water_produces_no_oil),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
