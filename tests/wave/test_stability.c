/* 20,000 steps at the limit of stability, in a medium that changes from node to node. */
#include "experiment.h"

enum {
    STEPS = 20000,
    WINDOW = 2000
};

static double size_at(const outcome *found, int step)
{
    return largest_of(found->traces + (long)step * RECEIVERS, NULL, (long)WINDOW * RECEIVERS);
}

static outcome run_long(void **state, experiment asked)
{
    asked.steps = STEPS;
    asked.courant = 1;
    return run_experiment(*state, &asked);
}

static void between_absorbing_layers_the_wave_dies_out(void **state)
{
    const experiment cases[] = {
        experiment_on(30, 1, 30, 2, 20, false), experiment_on(30, 1, 30, 6, 5, true),
        experiment_on(30, 1, 30, 8, 20, true),  experiment_on(30, 1, 30, 16, 20, false),
        experiment_on(10, 10, 12, 8, 8, true),  experiment_on(6, 6, 6, 4, 9, false)};
    for (int k = 0; k < ARN_COUNT_OF(cases); k++) {
        const outcome found = run_long(state, cases[k]);
        const double last = size_at(&found, STEPS - WINDOW), start = size_at(&found, 0);
        print_message("%.1e of the wave is left half way, and %.1e at the end\n",
                      size_at(&found, STEPS / 2) / start, last / start);
        assert_between(last, 0, 1e-3 * start);
        assert_between(last, 0, size_at(&found, STEPS / 2));
    }
}

static void between_walls_it_keeps_its_size(void **state)
{
    const outcome found = run_long(state, experiment_on(14, 12, 16, 12, 0, true));
    assert_between(size_at(&found, STEPS - WINDOW) / size_at(&found, WINDOW), 0.7, 1.4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(between_absorbing_layers_the_wave_dies_out),
        RIG_TEST(between_walls_it_keeps_its_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
