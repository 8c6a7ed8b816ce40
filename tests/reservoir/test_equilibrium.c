/* The initial state is hydrostatic, and a reservoir at rest stays at rest. */
#include "simulation.h"

#include <math.h>

/* Pc falls from 0.6 bar to 0 in a straight line. */
static const char TRANSITION[] = "SWOF\n 0.2 0 1 0.6\n 0.6 0.2 0.2 0.3\n 1 1 0 0 /\n";

/* Item 9 is 0: only with values at the cells' centres is the discrete system itself at rest. */
static deck resting_box(void)
{
    return (deck){
        .shape = {3, 2, 15},
        .size = {50, 50, 4},
        .grid = "TOPS\n 1000 1001 1007 1002 1004 1009 /\n",
        .solution = "EQUIL\n 1000 200 1045 0 4* 0 /\n",
        .schedule = "TSTEP\n 10*365 /\n",
    };
}

static void assert_stays_at_rest(scratch *work, deck box)
{
    const history run = simulate(work, box, (arn_run_options){CONVERGED});
    const moment *first = run.steps, *last = run.last;
    const double pressure = largest_difference(run.cell_count, first->pressure, last->pressure);
    const double saturation =
        largest_difference(run.cell_count, first->water_saturation, last->water_saturation);
    print_message("drift of %.1e Pa, and of %.1e in saturation\n", pressure, saturation);
    assert_between(pressure, 0, 0.1);
    assert_between(saturation, 0, 1e-6);
}

static void a_sharp_contact_stays_at_rest(void **state)
{
    assert_stays_at_rest(*state, resting_box());
}

static void a_transition_zone_stays_at_rest(void **state)
{
    deck box = resting_box();
    box.saturation = TRANSITION;
    assert_stays_at_rest(*state, box);
    box.solution = "EQUIL\n 1300 230 1040 0.1 4* 0 /\n";
    assert_stays_at_rest(*state, box);
}

static void free_sides_let_nothing_move(void **state)
{
    scratch *work = *state;
    deck box = resting_box();
    box.saturation = TRANSITION;
    box.grid = TEXT(work, "%sBCCON\n 1 6* X- /\n 1 6* Y /\n 1 6* Z- /\n 1 6* Z /\n/\n", box.grid);
    box.schedule = TEXT(work, "BCPROP\n 1 FREE /\n/\n%s", box.schedule);
    assert_stays_at_rest(work, box);
}

/* Wherever the datum lies, incompressible columns are straight lines that meet at the contact. */
static void the_columns_are_hydrostatic(void **state)
{
    scratch *work = *state;
    const double contact = 1045, at_contact = 200 * ARN_BAR;
    const double oil_gradient = 800 * ARN_GRAVITY, water_gradient = 1000 * ARN_GRAVITY;
    const double datums[] = {500, 1020, contact, 1050, 1800};
    for (int k = 0; k < ARN_COUNT_OF(datums); k++) {
        const double below = datums[k] - contact;
        const double at_datum = at_contact + below * (below > 0 ? water_gradient : oil_gradient);
        const deck column = {
            .shape = {1, 1, 15},
            .size = {50, 50, 4},
            .saturation = TRANSITION,
            .pvt = INCOMPRESSIBLE,
            .solution = TEXT(work, "EQUIL\n %g %.15g %g 0 4* 0 /\n", datums[k], at_datum / ARN_BAR,
                             contact),
            .schedule = "TSTEP\n 1 /\n",
        };
        const moment *initial = simulate(work, column, (arn_run_options){0}).steps;
        for (int cell = 0; cell < column.shape[2]; cell++) {
            const double height = contact - (TOP + (cell + 0.5) * column.size[2]);
            const double capillary = fmax(height, 0) * (water_gradient - oil_gradient);
            assert_near(initial->pressure[cell], at_contact - height * water_gradient + capillary,
                        1e-3);
            assert_near(initial->water_saturation[cell],
                        fmax(0.2, 1 - 0.8 * capillary / (0.6 * ARN_BAR)), 1e-9);
        }
    }
}

static void a_contact_inside_a_cell_shares_it_by_height(void **state)
{
    const deck cell = {
        .shape = {1, 1, 1},
        .size = {50, 50, 10},
        .solution = "EQUIL\n 1000 200 1003 /\n",
        .schedule = "TSTEP\n 1 /\n",
    };
    const history run = simulate(*state, cell, (arn_run_options){0});
    assert_near(run.steps[0].water_saturation[0], 0.3 * 0.2 + 0.7 * 1, 1e-12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_sharp_contact_stays_at_rest),
        SCRATCH_TEST(a_transition_zone_stays_at_rest),
        SCRATCH_TEST(free_sides_let_nothing_move),
        SCRATCH_TEST(the_columns_are_hydrostatic),
        SCRATCH_TEST(a_contact_inside_a_cell_shares_it_by_height),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
