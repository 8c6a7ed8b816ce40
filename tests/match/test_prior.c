#include "match/methods/percentile.h"
#include "match/parameters/prior.h"
#include "match/parameters/variogram.h"
#include "match/twin.h"

#include <math.h>

static const arn_correlation SLANTED = {{5, 3, 2}, 30};

typedef struct field {
    arn_parameter_block block;
    arn_parameters parameters;
    arn_prior prior;
    double *work;
} field;

static const field *make_field(scratch *work, const arn_model *model, double deviation,
                               arn_correlation correlation, int sample_count, double **samples)
{
    field *f = ARN_NEW(&work->arena, field, 1);
    f->block = (arn_parameter_block){.count = model->grid.active_count,
                                     .is_field = true,
                                     .deviation = deviation,
                                     .correlation = correlation};
    f->parameters = (arn_parameters){model, f->block.count, 1, &f->block, NULL};
    assert_ok(work->context, arn_prior_create(&work->arena, &f->parameters, sample_count, samples,
                                              0.25, &f->prior));
    f->work = ARN_NEW(&work->arena, double, f->prior.work_size);
    return f;
}

/* The covariance of cells i and j is (L' e_i) . (L' e_j). */
static double covariance(scratch *work, const field *f, int i, int j)
{
    double *weights[2];
    for (int k = 0; k < 2; k++) {
        double *unit = random_vector(work, f->prior.size, 0, 0);
        unit[k ? j : i] = 1;
        weights[k] = random_vector(work, f->prior.noise_size, 0, 0);
        arn_prior_apply_transposed(&f->prior, f->work, unit, weights[k]);
    }
    return dot(f->prior.noise_size, weights[0], weights[1]);
}

static void the_transpose_is_exact(void **state)
{
    scratch *work = *state;
    arn_model *model = twin_model(work, "TSTEP\n 1 /\n");
    const int count = model->grid.active_count;
    double *samples[] = {random_vector(work, count, 3, 1), random_vector(work, count, 4, 1)};
    const field *f = make_field(work, model, 0.8, SLANTED, 2, samples);
    double *noise = random_vector(work, count + 2, 1, 1), *y = random_vector(work, count, 2, 1);
    double *product = random_vector(work, count + 2, 0, 0);
    arn_prior_apply(&f->prior, f->work, noise, product);
    const double forward = dot(count, product, y);
    arn_prior_apply_transposed(&f->prior, f->work, y, product);
    assert_near(dot(count + 2, product, noise), forward, 1e-12);
    arn_model_destroy(model);
}

static void every_cell_has_the_deviation_even_at_an_edge(void **state)
{
    scratch *work = *state;
    arn_model *model = twin_model(work, "TSTEP\n 1 /\n");
    const field *f = make_field(work, model, 0.8, SLANTED, 0, NULL);
    for (int active = 0; active < model->grid.active_count; active++)
        assert_near(sqrt(covariance(work, f, active, active)), 0.8, 1e-12);
    arn_model_destroy(model);
}

static arn_model box_of(scratch *work, int nx, int ny)
{
    arn_grid grid = {.shape = {nx, ny, 1}, .cell_count = nx * ny, .active_count = nx * ny};
    grid.active_of_cell = grid.cell_of_active = ARN_NEW(&work->arena, int, grid.cell_count);
    grid.permeability[0] = ARN_NEW(&work->arena, double, grid.cell_count);
    for (int cell = 0; cell < grid.cell_count; cell++) {
        grid.active_of_cell[cell] = cell;
        grid.permeability[0][cell] = 1e-13;
    }
    return (arn_model){.grid = grid};
}

static void the_correlation_is_five_percent_at_the_range(void **state)
{
    scratch *work = *state;
    const arn_model line = box_of(work, 200, 1);
    const field *f = make_field(work, &line, 1, (arn_correlation){{30, 1, 1}, 0}, 0, NULL);
    assert_near(covariance(work, f, 80, 110), 0.05, 0.01);
}

static void the_long_range_follows_the_angle(void **state)
{
    scratch *work = *state;
    const arn_model square = box_of(work, 81, 81);
    const int centre = 40 + 81 * 40;
    for (int angle = -150; angle < 180; angle += 55) {
        const field *f =
            make_field(work, &square, 1, (arn_correlation){{30, 8, 1}, angle}, 0, NULL);
        const int i = (int)lround(10 * cos(angle * M_PI / 180));
        const int j = (int)lround(10 * sin(angle * M_PI / 180));
        assert_near(covariance(work, f, centre, centre + i + 81 * j), 0.53, 0.12);
        assert_between(covariance(work, f, centre, centre - j + 81 * i), 0, 0.05);
    }
}

static void realizations_have_their_share_of_the_covariance(void **state)
{
    scratch *work = *state;
    const arn_model pair = box_of(work, 2, 1);
    double *samples[] = {(double[]){1, 7}, (double[]){2, 5}, (double[]){6, 0}};
    const field *f = make_field(work, &pair, 2, (arn_correlation){0}, 3, samples);
    assert_near(covariance(work, f, 0, 0), 0.75 * 4 + 0.25 * 7, 1e-12);
    assert_near(covariance(work, f, 0, 1), 0.25 * -9.5, 1e-12);
}

static void the_estimate_finds_the_grain_of_a_field(void **state)
{
    scratch *work = *state;
    const arn_model model = box_of(work, 120, 120);
    const field *f = make_field(work, &model, 1.1, (arn_correlation){{12, 28, 1}, 0}, 0, NULL);
    double *values = random_vector(work, f->prior.size, 5, sqrt(3)), deviation;
    arn_prior_apply(&f->prior, f->work, values, values);
    for (int cell = 0; cell < model.grid.cell_count; cell++)
        model.grid.permeability[0][cell] *= exp(values[cell]);

    arn_correlation found;
    assert_ok(work->context, arn_estimate_prior(work->context, &model.grid, &deviation, &found));
    assert_near(deviation, 1.1, 0.2);
    assert_between(found.range[0], 12, 20);
    assert_between(found.range[1] / found.range[0], 1.7, 3);
}

static void a_uniform_field_gets_a_usable_prior(void **state)
{
    scratch *work = *state;
    const arn_model model = box_of(work, 40, 20);
    arn_correlation found;
    double deviation;
    assert_ok(work->context, arn_estimate_prior(work->context, &model.grid, &deviation, &found));
    assert_between(deviation, 0.5, 1.5);
    assert_between(found.range[0], 4, 20);
}

static void any_parameter_is_bent_into_its_bounds(void **state)
{
    (void)state;
    const arn_interval bounds = {-1, 3};
    double slope, ignored;
    for (int k = -40; k <= 40; k++) {
        const double x = k / 7.0, h = 1e-6, change = arn_bend(bounds, x, &slope);
        assert_between(change, bounds.low, bounds.high);
        assert_near(arn_bend(bounds, x + h, &ignored) - arn_bend(bounds, x - h, &ignored),
                    2 * h * slope, 1e-13);
        if (x > -1.5 && x < 4)
            assert_near(arn_unbend(bounds, change), x, 1e-12);
    }
    assert_near(arn_bend(bounds, 1.5, &slope), 1.5, 0);
    assert_near(arn_bend((arn_interval){-1, 0}, 2, &slope), 0, 0);
}

/* The values are those of a spreadsheet's PERCENTILE.EXC. */
static void percentiles_rise_and_pass_over_what_is_missing(void **state)
{
    (void)state;
    const arn_spread spread = arn_spread_of(12, (double[]){5, 1, NAN, 3, 9, 7, 2, 8, 4, 6, 20, 10});
    assert_near(spread.low, 1.2, 1e-12);
    assert_near(spread.median, 6, 0);
    assert_near(spread.high, 18, 1e-12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_transpose_is_exact),
        SCRATCH_TEST(every_cell_has_the_deviation_even_at_an_edge),
        SCRATCH_TEST(the_correlation_is_five_percent_at_the_range),
        SCRATCH_TEST(the_long_range_follows_the_angle),
        SCRATCH_TEST(realizations_have_their_share_of_the_covariance),
        SCRATCH_TEST(the_estimate_finds_the_grain_of_a_field),
        SCRATCH_TEST(a_uniform_field_gets_a_usable_prior),
        cmocka_unit_test(any_parameter_is_bent_into_its_bounds),
        cmocka_unit_test(percentiles_rise_and_pass_over_what_is_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
