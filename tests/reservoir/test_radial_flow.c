/* Steady flow to a well: p = p_well + q viscosity / (2 pi k h) ln(r / r_well). Each outer face is
 * held at that pressure, so the well's own comes out right only with Peaceman's index.
 *
 * In anisotropic rock, k is sqrt(kx ky) and r is measured after stretching x by (ky / kx)^(1/4)
 * and shrinking y alike, which makes the bore an ellipse (Peaceman, 1983). */
#include "simulation.h"

#include <math.h>

enum {
    SIDE = 31,
    CENTRE = SIDE / 2
};
static const double HEIGHT = 10, WELL_RADIUS = 0.1, WELL_PRESSURE = 150 * ARN_BAR;
static const double DAILY_RATE = 300;

typedef struct layer {
    double dx, dy;
    double ky_over_kx;
    double skin;
} layer;

/* At the place of cell (i, j), which need not be whole numbers. */
static double exact_pressure(const layer *rock, double i, double j)
{
    const double stretch = pow(rock->ky_over_kx, 0.25);
    const double radius =
        hypot((i - CENTRE) * rock->dx * stretch, (j - CENTRE) * rock->dy / stretch);
    const double well_radius = WELL_RADIUS * (stretch + 1 / stretch) / 2;
    const double conductivity = PERMEABILITY * sqrt(rock->ky_over_kx) * HEIGHT / CENTIPOISE;
    return WELL_PRESSURE + DAILY_RATE / ARN_DAY / (2 * M_PI * conductivity) *
                               (log(radius / well_radius) + rock->skin);
}

/* Makes the records of BCCON and BCPROP, with a boundary for each outer face. */
static void hold_faces(scratch *work, const layer *rock, const char **faces, const char **pressures)
{
    static const char *const NAMES[] = {"X-", "X", "Y-", "Y"};
    *faces = *pressures = "";
    for (int side = ARN_X_MINUS; side <= ARN_Y_PLUS; side++)
        for (int along = 0; along < SIDE; along++) {
            int cell[2] = {along, along};
            double outwards[2] = {0, 0};
            cell[side / 2] = side % 2 ? SIDE - 1 : 0;
            outwards[side / 2] = side % 2 ? 0.5 : -0.5;
            const double pressure =
                exact_pressure(rock, cell[0] + outwards[0], cell[1] + outwards[1]);
            const int label = side * SIDE + along + 1;
            *faces = TEXT(work, "%s %d 2*%d 2*%d 1 1 %s /\n", *faces, label, cell[0] + 1,
                          cell[1] + 1, NAMES[side]);
            *pressures = TEXT(work, "%s %d DIRICHLET WATER 1* %.12g /\n", *pressures, label,
                              pressure / ARN_BAR);
        }
}

/* Errors are shares of the drawdown between the well and the middle of a side. */
static void check_against_the_logarithm(scratch *work, layer rock)
{
    const char *faces, *pressures;
    hold_faces(work, &rock, &faces, &pressures);
    const deck square = {
        .shape = {SIDE, SIDE, 1},
        .size = {rock.dx, rock.dy, HEIGHT},
        .grid = TEXT(work, "MULTIPLY\n PERMY %g /\n/\nBCCON\n%s/\n", rock.ky_over_kx, faces),
        .saturation = STRAIGHT_LINES,
        .pvt = INCOMPRESSIBLE,
        .solution = ALL_WATER,
        .schedule = TEXT(work,
                         "WELSPECS\n P G 2*%d 1* OIL /\n/\n"
                         "COMPDAT\n P 2* 1 1 OPEN 2* %g 1* %g /\n/\n"
                         "WCONPROD\n P OPEN WRAT 1* %g /\n/\n"
                         "BCPROP\n%s/\nTSTEP\n 1 /\n",
                         CENTRE + 1, 2 * WELL_RADIUS, rock.skin, DAILY_RATE, pressures),
    };
    const moment *steady = simulate(work, square, (arn_run_options){CONVERGED}).last;

    const double drawdown = exact_pressure(&rock, 0, CENTRE) - WELL_PRESSURE;
    const double well_error = (steady->wells[0].pressure - WELL_PRESSURE) / drawdown;
    print_message("the well's pressure is off by %.2e of the drawdown\n", well_error);

    /* Peaceman's 0.28 is 0.2807 rounded, which is worth 4e-4; Eclipse decks expect the former. */
    assert_near(well_error, 0, 1e-3);
    for (int j = 0; j < SIDE; j++)
        for (int i = 0; i < SIDE; i++)
            if (hypot(i - CENTRE, j - CENTRE) >= 8)
                assert_near(steady->pressure[i + SIDE * j], exact_pressure(&rock, i, j),
                            1e-3 * drawdown);
}

static void isotropic_rock(void **state)
{
    check_against_the_logarithm(*state, (layer){20, 20, .ky_over_kx = 1});
}

static void oblong_cells_and_skin(void **state)
{
    check_against_the_logarithm(*state, (layer){30, 20, .ky_over_kx = 1, .skin = 2});
}

static void anisotropic_rock(void **state)
{
    check_against_the_logarithm(*state, (layer){20, 40, .ky_over_kx = 9});
    check_against_the_logarithm(*state, (layer){20, 20, .ky_over_kx = 0.25});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(isotropic_rock),
        SCRATCH_TEST(oblong_cells_and_skin),
        SCRATCH_TEST(anisotropic_rock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
