/* Curves find their segment without a search, and must still equal plain interpolation. */
#include "reservoir/curves.h"
#include "reservoir/fluid.h"
#include "support/scratch.h"

#include <math.h>

enum {
    REGIONS = 4,
    MOST_ROWS = 300,
    SAMPLES = 1000
};

/* Abscissae between 0 and 1, and random columns of values between 1 and 2. */
typedef struct table {
    int rows;
    double x[MOST_ROWS], column[3][MOST_ROWS];
} table;

static table *awkward_tables(scratch *work)
{
    table *tables = ARN_NEW(&work->arena, table, REGIONS);
    tables[0] = (table){2, .x = {0.3, 0.6}};
    tables[1] = (table){7, .x = {0.1, 0.1 + 1e-9, 0.1 + 2e-9, 0.5, 0.5 + 1e-6, 1 - 1e-9, 1}};
    tables[2] = (table){5, .x = {0, 0.25, 0.5, 0.75, 1}}; /* on the edges of buckets */
    tables[3].rows = MOST_ROWS;
    for (int row = 0; row < MOST_ROWS; row++)
        tables[3].x[row] = pow((double)row / MOST_ROWS, 3);

    uint64_t seed = 1;
    for (int region = 0; region < REGIONS; region++)
        for (int k = 0; k < 3; k++)
            for (int row = 0; row < tables[region].rows; row++)
                tables[region].column[k][row] = 1.5 + 0.5 * next_random(&seed);
    return tables;
}

/* Each table serves for saturation and for oil. Water and rock have formulas. */
static arn_curves curves_of(scratch *work, table *tables, int regions)
{
    arn_saturation_table saturation[REGIONS];
    arn_pvt_region pvt[REGIONS];
    for (int region = 0; region < regions; region++) {
        table *t = &tables[region];
        saturation[region] =
            (arn_saturation_table){t->rows, t->x, t->column[1], t->column[0], t->column[2], 1};
        pvt[region] = (arn_pvt_region){0};
        pvt[region].phase[ARN_OIL] = (arn_phase_pvt){.row_count = t->rows,
                                                     .pressure = t->x,
                                                     .volume_factor = t->column[0],
                                                     .viscosity = t->column[1]};
        pvt[region].phase[ARN_WATER] = (arn_phase_pvt){.reference_pressure = region,
                                                       .reference_volume_factor = 1.25,
                                                       .reference_viscosity = 2,
                                                       .compressibility = 0.1,
                                                       .viscosibility = 0.03};
    }
    const arn_model model = {.phases = ARN_OIL_WATER,
                             .pvt_region_count = regions,
                             .saturation_table_count = regions,
                             .pvt_regions = pvt,
                             .saturation_tables[ARN_WATER] = saturation};
    arn_curve_copies copies;
    assert_ok(work->context, arn_curves_create(&work->arena, &(arn_backend){0}, &model,
                                               model.saturation_tables, &copies));
    return copies.on_host;
}

/* Beyond the table's ends it extrapolates. */
static double interpolate(const table *t, const double *values, double x)
{
    int row = 0;
    while (row + 2 < t->rows && x >= t->x[row + 1])
        row++;
    const double share = (x - t->x[row]) / (t->x[row + 1] - t->x[row]);
    return values[row] + share * (values[row + 1] - values[row]);
}

static void assert_close(double value, double expected)
{
    assert_near(value, expected, 1e-12 * (1 + fabs(expected)));
}

static void check_saturation(arn_curves curves, int region, const table *t, double x)
{
    const table_row row = read_table(curves, ARN_WATER, region, dual_constant(x));
    const double inside = fmin(fmax(x, t->x[0]), t->x[t->rows - 1]);
    assert_close(row.oil_permeability.value, interpolate(t, t->column[0], inside));
    assert_close(row.own_permeability.value, interpolate(t, t->column[1], inside));
    assert_close(row.capillary_pressure.value, interpolate(t, t->column[2], inside));
}

static void check_oil(arn_curves curves, int region, const table *t, double x)
{
    double shrinkage[MOST_ROWS] = {0}, fluidity[MOST_ROWS] = {0};
    for (int row = 0; row < t->rows; row++) {
        shrinkage[row] = 1 / t->column[0][row];
        fluidity[row] = shrinkage[row] / t->column[1][row];
    }
    const phase_pvt oil = pvt_at(curves, ARN_OIL, region, dual_constant(x), dual_constant(0));
    assert_close(oil.shrinkage.value, interpolate(t, shrinkage, x));
    assert_close(oil.fluidity.value, interpolate(t, fluidity, x));
}

static double expansion(double x)
{
    return 1 + x + x * x / 2;
}

static void check_water(arn_curves curves, int region, double x)
{
    const phase_pvt water = pvt_at(curves, ARN_WATER, region, dual_constant(x), dual_constant(0));
    assert_close(water.shrinkage.value, expansion(0.1 * (x - region)) / 1.25);
    assert_close(water.fluidity.value, expansion((0.1 - 0.03) * (x - region)) / (1.25 * 2));
}

static void check_at(arn_curves curves, int region, const table *t, double x)
{
    check_saturation(curves, region, t, x);
    check_oil(curves, region, t, x);
    check_water(curves, region, x);
}

static void check_regions(scratch *work, table *tables, int regions)
{
    const arn_curves curves = curves_of(work, tables, regions);
    for (int region = 0; region < regions; region++) {
        const table *t = &tables[region];
        for (int sample = 0; sample <= SAMPLES; sample++)
            check_at(curves, region, t, -0.5 + 2.0 * sample / SAMPLES);
        for (int row = 0; row < t->rows; row++) {
            check_at(curves, region, t, t->x[row]);
            check_at(curves, region, t, t->x[row] - 5e-10);
            check_at(curves, region, t, t->x[row] + 5e-10);
        }
    }
}

static void each_table_alone(void **state)
{
    table *tables = awkward_tables(*state);
    for (int k = 0; k < REGIONS; k++)
        check_regions(*state, &tables[k], 1);
}

static void tables_that_share_their_buckets(void **state)
{
    check_regions(*state, awkward_tables(*state), REGIONS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_table_alone),
        SCRATCH_TEST(tables_that_share_their_buckets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
