#include "support/check.h"
#include "wave/propagation/grid.h"

#include <math.h>

/* Fornberg, Mathematics of Computation 51 (1988). */
static void the_weights_are_the_published_ones(void **state)
{
    (void)state;
    const double eighth[] = {-205.0 / 72, 8.0 / 5, -1.0 / 5, 8.0 / 315, -1.0 / 560};
    const arn_wave_stencil stencil = arn_wave_stencil_of(4);
    for (int r = 0; r <= 4; r++)
        assert_near(stencil.second[r], eighth[r], 1e-15);
}

static void the_first_difference_is_a_factor_of_the_second(void **state)
{
    (void)state;
    for (int radius = 1; radius <= ARN_LARGEST_RADIUS; radius++) {
        const arn_wave_stencil stencil = arn_wave_stencil_of(radius);
        for (int r = 0; r <= radius; r++) {
            double product = 0;
            for (int m = 0; m + r <= radius; m++)
                product += stencil.first[m] * stencil.first[m + r];
            assert_near(-product, stencil.second[r], 1e-14);
        }
        assert_between(stencil.centre, 0.2, 0.5);
    }
}

static void the_stable_steps_are_the_known_ones(void **state)
{
    (void)state;
    const double limits[][2] = {{1, 0.5774}, {2, 0.5}, {4, 0.4529}};
    for (int k = 0; k < ARN_COUNT_OF(limits); k++) {
        arn_wave_grid grid = {.spacing = {1, 1, 1},
                              .stencil = arn_wave_stencil_of((int)limits[k][0])};
        assert_near(arn_wave_stable_step(&grid, 1), limits[k][1], 5e-5);
        grid.is_flat = true;
        assert_near(arn_wave_stable_step(&grid, 1), limits[k][1] * sqrt(1.5), 1e-4);
    }
}

static void a_sinc_interpolates_up_to_half_the_nyquist_frequency(void **state)
{
    (void)state;
    for (int turn = 0; turn <= 10; turn++)
        for (int tenth = 0; tenth < 10; tenth++) {
            const double k = M_PI / 20 * turn, x = tenth / 10.0;
            double in_space = 0, in_time = 0;
            for (int n = -ARN_SINC_IN_TIME; n <= ARN_SINC_IN_TIME; n++) {
                in_space += cos(k * n + 1) * arn_sinc(n - x, ARN_SINC_IN_SPACE);
                in_time += cos(k * n + 1) * arn_sinc(n - x, ARN_SINC_IN_TIME);
            }
            assert_near(in_space, cos(k * x + 1), 1.5e-3);
            assert_near(in_time, cos(k * x + 1), 1e-5);
        }
}

static void slabs_cover_the_grid_and_keep_the_layers_whole(void **state)
{
    (void)state;
    for (int nx = 1; nx < 90; nx += 11) {
        arn_wave_grid grid = {{nx, 9, 9}, .layer = 10, .stencil = arn_wave_stencil_of(4)};
        arn_wave_extend(&grid);
        for (int count = 2; count <= arn_wave_most_slabs(&grid); count++) {
            long end = 0;
            for (int which = 0; which < count; which++) {
                const arn_span slab = arn_wave_slab(&grid, which, count);
                assert_int_equal(slab.begin, end);
                assert_true(slab.end - slab.begin >= (which == 0 || which == count - 1 ? 18 : 4));
                end = slab.end;
            }
            assert_int_equal(end, grid.size[ARN_X]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_weights_are_the_published_ones),
        cmocka_unit_test(the_first_difference_is_a_factor_of_the_second),
        cmocka_unit_test(the_stable_steps_are_the_known_ones),
        cmocka_unit_test(a_sinc_interpolates_up_to_half_the_nyquist_frequency),
        cmocka_unit_test(slabs_cover_the_grid_and_keep_the_layers_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
