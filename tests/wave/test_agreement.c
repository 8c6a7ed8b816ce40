/* A device against the host. Usage: test_wave_agreement KIND STEPS ORDER... */
#include "experiment.h"

#include <stdlib.h>

static char **words;

static void assert_agreement(void **state, experiment asked)
{
    asked.steps = (int)strtol(words[2], NULL, 10);
    const long samples = (long)asked.steps * RECEIVERS;
    const outcome host = run_experiment(*state, &asked);
    asked.device = tested_kind;
    const outcome device = run_experiment(*state, &asked);
    const double recorded = largest_of(host.traces, NULL, samples);
    assert_true(recorded > 0);
    assert_between(largest_of(host.traces, device.traces, samples), 0, 1e-5 * recorded);
    assert_between(largest_of(host.pressure, device.pressure, host.nodes), 0,
                   1e-5 * largest_of(host.pressure, NULL, host.nodes));
}

/* The tiles are ragged, and in 2D a plane is marched through in two goes. */
static void each_order_agrees_to_rounding(void **state)
{
    const int first = (int)strtol(words[3], NULL, 10);
    for (char **word = words + 3; *word; word++) {
        const int order = (int)strtol(*word, NULL, 10);
        assert_agreement(state, experiment_on(7, 9, order % 4 ? 13 : 35, order, 2, order % 4 == 0));
    }
    assert_agreement(state, experiment_on(66, 1, 12, first, 2, true));
}

int main(int count, char **given)
{
    words = given;
    choose_kind(count > 3 ? given[1] : NULL);
    const struct CMUnitTest tests[] = {RIG_TEST(each_order_agrees_to_rounding)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
