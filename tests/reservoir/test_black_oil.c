/* Black oil against what is known exactly: rest, a tank's material balance, and the tables. */
#include "reservoir/simulator_parts.h"
#include "simulation.h"

#include <math.h>

#define PART(name) "INCLUDE\n '" PROJECT_DIR "/tests/decks/parts/" name ".inc' /\n"
#define LIVE_OIL PART("live_oil") PART("water_and_rock")
#define THREE_PHASE_TABLES PART("water_oil") PART("gas_oil")

static deck wet_column(void)
{
    return (deck){
        .shape = {2, 1, 20},
        .size = {50, 50, 4},
        .runspec = "GAS\nDISGAS\nVAPOIL\n",
        .saturation = THREE_PHASE_TABLES,
        .pvt = LIVE_OIL PART("wet_gas"),
        .solution = "EQUIL\n 1022 220 1061 0 1022 0 0 0 0 /\n",
        .schedule = "TSTEP\n 5*365 /\n",
    };
}

static void a_column_of_three_phases_stays_at_rest(void **state)
{
    const history run = simulate(*state, wet_column(), (arn_run_options){CONVERGED});
    assert_between(largest_difference(run.cell_count, run.steps->pressure, run.last->pressure), 0,
                   100);
    assert_between(
        largest_difference(run.cell_count, run.steps->water_saturation, run.last->water_saturation),
        0, 1e-4);
}

static void all_three_components_are_conserved(void **state)
{
    deck column = wet_column();
    column.grid = "BCCON\n 1 2 2 1 1 1 1 Z- /\n/\n";
    column.schedule =
        "WELSPECS\n P G 1 1 1* OIL /\n I G 2 1 1* WATER /\n/\n"
        "COMPDAT\n P 2* 4 14 OPEN 2* 0.2 /\n I 2* 15 20 OPEN 2* 0.2 /\n/\n"
        "WCONPROD\n P OPEN RESV 4* 150 50 /\n/\nWEFAC\n P 0.7 /\n/\nTSTEP\n 200 /\n"
        "WELOPEN\n P STOP /\n/\nWCONINJE\n I WATER OPEN RATE 90 1* 300 /\n/\nTSTEP\n 100 /\n"
        "BCPROP\n 1 DIRICHLET GAS 1* 310 /\n/\nTSTEP\n 50 /\n";
    const history run = simulate(*state, column, (arn_run_options){CONVERGED});
    assert_true(run.last->boundary.total[ARN_INJECTED][ARN_GAS] > 1e4);
    assert_between(mass_error(&run), 0, 1e-7);
}

/* One cell is drained to a pressure at which PVTO has a row. Its gas never moves, so the well takes
 * each barrel with the Rs of the moment, and what is left must fill the pores. */
static void a_tank_releases_the_gas_that_its_tables_say(void **state)
{
    const deck tank = {
        .shape = {1, 1, 1},
        .size = {100, 100, 10},
        .runspec = "GAS\nDISGAS\n",
        .saturation = "SWOF\n 0.2 0 1 0\n 1 1 0 0 /\nSGOF\n 0 0 1 0\n 0.8 0 0 0 /\n",
        .pvt = PART("live_oil") PART("dry_gas") "PVTW\n 200 1 0 1 /\nDENSITY\n 838 1030 0.92 /\n",
        .solution = "PRESSURE\n 220 /\nSWAT\n 0.2 /\nSGAS\n 0 /\nRS\n 70 /\n",
        .schedule = "WELSPECS\n P G 1 1 1* OIL /\n/\nCOMPDAT\n P 2* 1 1 OPEN 2* 0.2 /\n/\n"
                    "WCONPROD\n P OPEN BHP 5* 120 /\n/\nTSTEP\n 50 /\n"
                    "WCONPROD\n P OPEN BHP 5* 70 /\n/\nTSTEP\n 2000 /\n",
    };
    const history run = simulate(*state, tank, (arn_run_options){CONVERGED});
    const double room = 0.8 * POROSITY * 1e5;
    assert_near(run.steps->in_place[ARN_OIL], room / 1.205, 1e-6);
    assert_near(on_day(&run, 50)->in_place[ARN_OIL], room / 1.225, 0.1);
    assert_near(on_day(&run, 50)->in_place[ARN_GAS], 70 * room / 1.225, 10);

    const double oil = run.last->in_place[ARN_OIL],
                 free_gas = run.last->in_place[ARN_GAS] - 40 * oil;
    assert_true(0.0165 * free_gas > 0.1 * room);
    assert_near((1.140 * oil + 0.0165 * free_gas) / room, 1, 1e-5);
}

/* (Sg krog + (Sw - Swco) krow) / (Sg + Sw - Swco), with both from the tables at So = 0.35 */
static void oil_beside_water_and_gas_follows_the_default_rule(void **state)
{
    scratch *work = *state;
    arn_model *model = read_model(work, wet_column());
    arn_curve_copies copies;
    assert_ok(work->context, arn_curves_create(&work->arena, &(arn_backend){0}, model,
                                               model->saturation_tables, &copies));
    const arn_curves curves = copies.on_host;
    const dual saturation[] = {dual_constant(0.35), dual_constant(0.5), dual_constant(0.15)};
    const double in_water = 0.08 * 2 / 3, in_gas = 0.03;
    dual permeability[ARN_PHASES] = {{0}}, capillary[ARN_PHASES];
    read_plain_functions(curves, 0, saturation, permeability, capillary);
    assert_near(permeability[ARN_OIL].value, (0.15 * in_gas + 0.3 * in_water) / 0.45, 1e-8);
    arn_model_destroy(model);
}

static void threads_do_not_change_the_bits(void **state)
{
    deck field = wet_column();
    field.shape[0] = field.shape[1] = 9;
    field.schedule =
        "WELSPECS\n P G 1 1 1* OIL /\n Q G 9 5 1* OIL /\n/\nCOMPDAT\n '*' 2* 6 12 OPEN 2* 0.2 "
        "/\n/\n"
        "WCONPROD\n '*' OPEN GRUP 5* 50 /\n/\nGCONPROD\n FIELD ORAT 900 /\n/\nTSTEP\n 20 /\n";
    const history one = simulate(*state, field, (arn_run_options){.threads = 1});
    const history three = simulate(*state, field, (arn_run_options){.threads = 3});
    assert_near(largest_difference(one.cell_count, one.last->pressure, three.last->pressure), 0, 0);
    assert_near(daily_rate(&one.last->wells[0].flow, ARN_PRODUCED, ARN_OIL) +
                    daily_rate(&one.last->wells[1].flow, ARN_PRODUCED, ARN_OIL),
                900, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_column_of_three_phases_stays_at_rest),
        SCRATCH_TEST(all_three_components_are_conserved),
        SCRATCH_TEST(a_tank_releases_the_gas_that_its_tables_say),
        SCRATCH_TEST(oil_beside_water_and_gas_follows_the_default_rule),
        SCRATCH_TEST(threads_do_not_change_the_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
