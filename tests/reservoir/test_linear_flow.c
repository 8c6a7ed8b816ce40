/* One phase flows along a line between two held sides. */
#include "simulation.h"

#include <math.h>

static const double INLET = 230 * ARN_BAR, OUTLET = 200 * ARN_BAR;
static const double WIDTH = 10, AREA = 100; /* of a cube's side, and of its face */

enum {
    CELLS = 12
};

/* In mD, for the cells of the steady cases. */
static const double LAYERS[CELLS] = {100, 100, 100, 5, 5, 800, 800, 800, 800, 40, 40, 40};

static const char *held_ends(scratch *work, const char *phase)
{
    return TEXT(work, "BCPROP\n 1 DIRICHLET %s 1* %g /\n 2 DIRICHLET %s 1* %g /\n/\n", phase,
                INLET / ARN_BAR, phase, OUTLET / ARN_BAR);
}

/* The potential p - density g z falls in proportion to the resistance passed, and the two-point
 * flux is exact for that. A capillary pressure sets the phases' pressures apart. */
static void check_layers_in_series(scratch *work, int axis, int phase)
{
    const char name = "XYZ"[axis];
    const char *permeability = "";
    double resistance[CELLS + 1] = {0}; /* up to each face */
    for (int cell = 0; cell < CELLS; cell++) {
        permeability = TEXT(work, "%s %g", permeability, LAYERS[cell]);
        resistance[cell + 1] = resistance[cell] + WIDTH / (LAYERS[cell] * MILLIDARCY * AREA);
    }
    deck line = {
        .shape = {1, 1, 1},
        .size = {WIDTH, WIDTH, WIDTH},
        .grid = TEXT(work, "PERM%c\n%s /\nBCCON\n 1 6* %c- /\n 2 6* %c /\n/\n", name, permeability,
                     name, name),
        .saturation = "SWOF\n 0 0 1 2\n 1 1 0 0.5 /\n",
        .pvt = INCOMPRESSIBLE,
        .solution = phase == ARN_WATER ? ALL_WATER : NULL,
        .schedule =
            TEXT(work, "%sTSTEP\n 1 /\n", held_ends(work, phase == ARN_WATER ? "WATER" : "OIL")),
    };
    line.shape[axis] = CELLS;
    const moment *steady = simulate(work, line, (arn_run_options){CONVERGED}).last;

    const double density = phase == ARN_WATER ? 1000 : 800;
    const double viscosity = (phase == ARN_WATER ? 1 : 2) * CENTIPOISE;
    const double oil_less_phase = phase == ARN_WATER ? 0.5 * ARN_BAR : 0;
    const double weight = axis == 2 ? density * ARN_GRAVITY * WIDTH : 0; /* of a cell's column */
    const double rate = (INLET - OUTLET + CELLS * weight) / (viscosity * resistance[CELLS]);
    for (int direction = 0; direction < ARN_DIRECTIONS; direction++)
        assert_near(steady->boundary.rate[direction][phase] / rate, 1, 1e-8);
    for (int cell = 0; cell < CELLS; cell++) {
        const double loss = rate * viscosity * (resistance[cell] + resistance[cell + 1]) / 2;
        assert_near(steady->pressure[cell] - oil_less_phase, INLET + (cell + 0.5) * weight - loss,
                    1e-8 * (INLET - OUTLET));
    }
}

static void level_flow_through_layers_in_series(void **state)
{
    for (int phase = 0; phase <= ARN_WATER; phase++) {
        check_layers_in_series(*state, 0, phase);
        check_layers_in_series(*state, 1, phase);
    }
}

static void downward_flow_with_gravity(void **state)
{
    for (int phase = 0; phase <= ARN_WATER; phase++)
        check_layers_in_series(*state, 2, phase);
}

/* The share of the inlet's step that has arrived at x, after the time t, on a line of length 1 and
 * diffusivity 1: 1 - x - sum of 2 / (n pi) sin(n pi x) exp(-(n pi)^2 t) */
static double exact_rise(double x, double t)
{
    double rise = 1 - x;
    for (int n = 1; n < 100; n++)
        rise -= 2 / (n * M_PI) * sin(n * M_PI * x) * exp(-n * n * M_PI * M_PI * t);
    return rise;
}

/* Only the rock is compressible, and so slightly that the equation is linear to 3e-6. The time
 * step shrinks with the square of the cells' size. */
static double transient_error(scratch *work, int cells)
{
    const double length = 20000, compressibility = 1e-7 / ARN_BAR, scaled_time = 0.05;
    const double diffusivity = PERMEABILITY / (POROSITY * CENTIPOISE * compressibility);
    const double days = scaled_time * length * length / diffusivity / ARN_DAY;
    const deck line = {
        .shape = {cells, 1, 1},
        .size = {length / cells, WIDTH, WIDTH},
        .grid = "BCCON\n 1 6* X- /\n 2 6* X /\n/\n",
        .saturation = STRAIGHT_LINES,
        .pvt = "PVCDO\n 200 1 0 2 /\nPVTW\n 200 1 0 1 /\nDENSITY\n 800 1000 /\nROCK\n 200 1e-7 /\n",
        .solution = "EQUIL\n 1005 200 0 /\n",
        .schedule = TEXT(work, "%sTSTEP\n %.12g /\n", held_ends(work, "WATER"), days),
    };
    const arn_run_options options = {.cell_tolerance = 1e-13,
                                     .mass_tolerance = 1e-13,
                                     .max_step_days = 4 * days / (cells * cells),
                                     .time_tolerance = 1};
    const double *pressure = simulate(work, line, options).last->pressure;

    double *exact = ARN_NEW(&work->arena, double, cells);
    for (int cell = 0; cell < cells; cell++)
        exact[cell] = OUTLET + (INLET - OUTLET) * exact_rise((cell + 0.5) / cells, scaled_time);
    return largest_difference(cells, pressure, exact) / (INLET - OUTLET);
}

static void the_transient_converges_to_the_exact_series(void **state)
{
    const double coarse = transient_error(*state, 20), fine = transient_error(*state, 40);
    print_message("errors of %.2e and %.2e of the step in pressure\n", coarse, fine);
    assert_between(fine, 0, 1e-3);
    assert_near(log2(coarse / fine), 2, 0.2);
}

static void a_side_can_close_again(void **state)
{
    scratch *work = *state;
    const deck line = {
        .shape = {CELLS, 1, 1},
        .size = {WIDTH, WIDTH, WIDTH},
        .grid = "BCCON\n 1 6* X- /\n 2 6* X /\n/\n",
        .solution = ALL_WATER,
        .schedule = TEXT(work, "%sTSTEP\n 1 /\nBCPROP\n 2 NONE /\n/\nTSTEP\n 20 /\n",
                         held_ends(work, "WATER")),
    };
    const history run = simulate(work, line, (arn_run_options){CONVERGED});
    assert_between(on_day(&run, 1)->pressure[CELLS - 1], OUTLET, (INLET + OUTLET) / 2);
    assert_near(run.last->pressure[CELLS - 1], INLET, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(level_flow_through_layers_in_series),
        SCRATCH_TEST(downward_flow_with_gravity),
        SCRATCH_TEST(the_transient_converges_to_the_exact_series),
        SCRATCH_TEST(a_side_can_close_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
