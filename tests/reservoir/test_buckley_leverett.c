/* Water displaces oil along a line. With kr = S^2 and (1 - S)^2, saturation S travels at the slope
 * of the fractional flow f, up to a shock where f'(S) = f(S) / S (Buckley and Leverett, 1942). */
#include "simulation.h"

#include <math.h>

static const double LENGTH = 100, AREA = 100, DAYS = 100;
static const double PORE_VOLUMES_INJECTED = 0.4;
static const double VISCOSITY_RATIO = 0.5; /* of water to oil */

static double fractional_flow_slope(double s)
{
    const double mobility = s * s + VISCOSITY_RATIO * (1 - s) * (1 - s);
    return 2 * VISCOSITY_RATIO * s * (1 - s) / (mobility * mobility);
}

static double shock_saturation(void)
{
    return sqrt(VISCOSITY_RATIO / (1 + VISCOSITY_RATIO));
}

/* Positions are shares of the length. */
static double position_of(double saturation)
{
    return PORE_VOLUMES_INJECTED * fractional_flow_slope(saturation);
}

static double exact_saturation(double position)
{
    double low = shock_saturation(), high = 1;
    if (position > position_of(low))
        return 0;
    while (high - low > 1e-12) {
        const double middle = (low + high) / 2;
        if (position_of(middle) > position)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static const char *quadratic_table(scratch *work)
{
    const int intervals = 200;
    const char *table = "SWOF\n";
    for (int row = 0; row <= intervals; row++) {
        const double s = (double)row / intervals;
        table = TEXT(work, "%s %g %.10g %.10g 0\n", table, s, s * s, (1 - s) * (1 - s));
    }
    return TEXT(work, "%s/\n", table);
}

/* The time step shrinks with the cells. */
static const double *flood(scratch *work, int cells)
{
    const double rate = PORE_VOLUMES_INJECTED * POROSITY * LENGTH * AREA / DAYS;
    const deck line = {
        .shape = {cells, 1, 1},
        .size = {LENGTH / cells, 10, AREA / 10},
        .saturation = quadratic_table(work),
        .pvt = INCOMPRESSIBLE,
        .schedule = TEXT(work,
                         "WELSPECS\n I G 1 1 1* WATER /\n P G %d 1 1* OIL /\n/\n"
                         "COMPDAT\n '*' 2* 1 1 OPEN 1* 50 /\n/\n"
                         "WCONINJE\n I WATER OPEN RATE %g /\n/\n"
                         "WCONPROD\n P OPEN BHP 5* 200 /\n/\n"
                         "TSTEP\n %g /\n",
                         cells, rate, DAYS),
    };
    const arn_run_options options = {CONVERGED, .max_step_days = DAYS / cells, .time_tolerance = 1};
    return simulate(work, line, options).last->water_saturation;
}

static double mean_error(const double *saturation, int cells)
{
    const int samples = 16;
    double sum = 0;
    for (int k = 0; k < samples * cells; k++)
        sum += fabs(saturation[k / samples] - exact_saturation((k + 0.5) / (samples * cells)));
    return sum / (samples * cells);
}

/* The front is where the saturation falls through half of the shock's. */
static double front_error(const double *saturation, int cells)
{
    const double half = shock_saturation() / 2;
    int cell = 0;
    while (cell + 2 < cells && saturation[cell + 1] > half)
        cell++;
    const double share = (saturation[cell] - half) / (saturation[cell] - saturation[cell + 1]);
    return fabs((cell + 0.5 + share) / cells - position_of(shock_saturation()));
}

/* Where a fan meets the shock, a first-order scheme's error is of the order of h log(1 / h). */
static void the_flood_converges_to_the_exact_profile(void **state)
{
    double coarser_error = NAN;
    for (int cells = 50; cells <= 400; cells *= 2) {
        const double *saturation = flood(*state, cells);
        const double error = mean_error(saturation, cells), front = front_error(saturation, cells);
        print_message("%d cells: mean error %.4f, front off by %.4f\n", cells, error, front);
        assert_between(error, 0, log(cells) / cells);
        assert_between(front, 0, log(cells) / cells);
        if (cells > 50)
            assert_between(log2(coarser_error / error), 0.65, 1);
        coarser_error = error;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(the_flood_converges_to_the_exact_profile)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
