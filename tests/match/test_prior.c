#include "match/prior.h"
#include "match/twin.h"

#include <math.h>

static const arn_prior_shape SHAPE = {0.8, {5, 3, 2}};

static void the_transpose_is_exact(void **state)
{
    scratch *work = *state;
    arn_model *model = twin_model(work, "TSTEP\n 1 /\n");
    arn_prior prior;
    assert_ok(work->context, arn_prior_create(&work->arena, &model->grid, &SHAPE, &prior));

    const int count = model->grid.active_count;
    double *x = random_field(work, model, 1, 1), *y = random_field(work, model, 2, 1);
    double *product = random_field(work, model, 0, 0);
    arn_prior_apply(&prior, x, product);
    const double forward = dot(count, product, y);
    arn_prior_apply_transposed(&prior, y, product);
    assert_near(dot(count, product, x), forward, 1e-12);
    arn_model_destroy(model);
}

/* The covariance of cells i and j is (S' e_i) . (S' e_j). */
static double *weights_of(scratch *work, const arn_prior *prior, int active)
{
    double *weights = ARN_NEW(&work->arena, double, prior->grid->active_count);
    weights[active] = 1;
    arn_prior_apply_transposed(prior, weights, weights);
    return weights;
}

static void every_cell_has_the_deviation_even_at_an_edge(void **state)
{
    scratch *work = *state;
    arn_model *model = twin_model(work, "TSTEP\n 1 /\n");
    arn_prior prior;
    assert_ok(work->context, arn_prior_create(&work->arena, &model->grid, &SHAPE, &prior));
    for (int active = 0; active < model->grid.active_count; active++) {
        const double *weights = weights_of(work, &prior, active);
        assert_near(sqrt(dot(model->grid.active_count, weights, weights)), SHAPE.deviation, 1e-12);
    }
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
    arn_prior prior;
    assert_ok(work->context, arn_prior_create(&work->arena, &line.grid,
                                              &(arn_prior_shape){1, {30, 1, 1}}, &prior));
    assert_near(dot(200, weights_of(work, &prior, 80), weights_of(work, &prior, 110)), 0.05, 0.01);
}

static void the_estimate_finds_the_grain_of_a_field(void **state)
{
    scratch *work = *state;
    const arn_model model = box_of(work, 120, 120);
    arn_prior prior;
    assert_ok(work->context, arn_prior_create(&work->arena, &model.grid,
                                              &(arn_prior_shape){1.1, {12, 28, 1}}, &prior));
    double *field = random_field(work, &model, 5, sqrt(3));
    arn_prior_apply(&prior, field, field);
    for (int cell = 0; cell < model.grid.cell_count; cell++)
        model.grid.permeability[0][cell] *= exp(field[cell]);

    arn_prior_shape found = {0};
    assert_ok(work->context, arn_prior_estimate(work->context, &model, &found));
    assert_near(found.deviation, 1.1, 0.2);
    assert_between(found.range[0], 12, 20);
    assert_between(found.range[1] / found.range[0], 1.7, 3);
}

static void a_uniform_field_gets_a_usable_prior_and_given_values_stay(void **state)
{
    scratch *work = *state;
    const arn_model model = box_of(work, 40, 20);
    arn_prior_shape found = {.range = {0, 7, 0}};
    assert_ok(work->context, arn_prior_estimate(work->context, &model, &found));
    assert_between(found.deviation, 0.5, 1.5);
    assert_between(found.range[0], 4, 20);
    assert_near(found.range[1], 7, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_transpose_is_exact),
        SCRATCH_TEST(every_cell_has_the_deviation_even_at_an_edge),
        SCRATCH_TEST(the_correlation_is_five_percent_at_the_range),
        SCRATCH_TEST(the_estimate_finds_the_grain_of_a_field),
        SCRATCH_TEST(a_uniform_field_gets_a_usable_prior_and_given_values_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
