/* What leaves the rock is what the wells and the sides report. */
#include "busy_field.h"

#include <math.h>

static void mass_is_conserved_to_the_tolerance(void **state)
{
    const double tolerances[] = {1e-6, 1e-9, 1e-12};
    for (int k = 0; k < ARN_COUNT_OF(tolerances); k++) {
        const arn_run_options options = {.mass_tolerance = tolerances[k]};
        const history run = simulate(*state, busy_field(*state, 7, 6), options);
        print_message("mass error of %.1e after %d steps at a tolerance of %.0e\n",
                      mass_error(&run), run.step_count, tolerances[k]);
        assert_between(mass_error(&run), 0, run.step_count * tolerances[k]);

        const arn_flow *sides = &run.last->boundary;
        assert_true(sides->total[ARN_INJECTED][ARN_WATER] > 0);
        assert_true(sides->total[ARN_PRODUCED][ARN_OIL] > 0);
    }
}

/* Returns the daily rate at which the well's connections flow against each other. */
static double check_bore_balance(const arn_well_report *well, int connections)
{
    double in = 0, out = 0;
    for (int phase = 0; phase < ARN_PHASES; phase++) {
        double net = 0;
        for (int k = 0; k < connections; k++) {
            const double rate = daily_rate(&well->link_flow[k], ARN_PRODUCED, phase) -
                                daily_rate(&well->link_flow[k], ARN_INJECTED, phase);
            net += rate;
            in += fmax(rate, 0);
            out += fmax(-rate, 0);
        }
        const double at_surface = daily_rate(&well->flow, ARN_PRODUCED, phase) -
                                  daily_rate(&well->flow, ARN_INJECTED, phase);
        assert_near(net, at_surface, 1e-8);
    }
    return fmin(in, out);
}

static void a_bore_neither_stores_nor_converts_a_phase(void **state)
{
    const deck field = busy_field(*state, 7, 6);
    const history run = simulate(*state, field, (arn_run_options){0});
    for (int well = 0; well < run.well_count; well++) {
        double crossflow = 0;
        for (const moment *step = run.steps + 1; step <= run.last; step++)
            crossflow = fmax(crossflow, check_bore_balance(&step->wells[well], field.shape[2]));
        if (well == WITHOUT_CROSSFLOW)
            assert_near(crossflow, 0, 0);
        if (well == STOPPED || well == ON_LIQUID_RATE || well == INJECTING_AT_RATE)
            assert_true(crossflow > 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(mass_is_conserved_to_the_tolerance),
        SCRATCH_TEST(a_bore_neither_stores_nor_converts_a_phase),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
