/* The choice of time steps. */
#include "simulation.h"

#include <math.h>

/* Water is injected at one end of a line of oil. */
static deck flood(scratch *work, int cells, double pore_volumes, double days)
{
    const double width = 10, pore_volume = cells * POROSITY * width * width * width;
    return (deck){
        .shape = {cells, 1, 1},
        .size = {width, width, width},
        .grid = TEXT(work, "MULTIPLY\n PERMX %g /\n/\n", cells * cells / days),
        .schedule = TEXT(work,
                         "WELSPECS\n I G 1 1 1* WATER /\n P G %d 1 1* OIL /\n/\n"
                         "COMPDAT\n '*' 2* 1 1 OPEN 1* %g /\n/\n"
                         "WCONINJE\n I WATER OPEN RATE %g /\n/\n"
                         "WCONPROD\n P OPEN BHP 5* 200 /\n/\n"
                         "TSTEP\n %g /\n",
                         cells, pore_volume / days, pore_volumes * pore_volume / days, days),
    };
}

/* An iteration of Newton's method moves the front by one cell at most, and here the first step,
 * however it is chosen, would take it over a hundred. */
static void a_step_that_fails_is_retried_shorter(void **state)
{
    scratch *work = *state;
    const double days = 0.005, end = days * ARN_DAY;
    arn_model *model = read_model(work, flood(work, 200, 0.3, days));
    arn_simulator *simulator = create_simulator(work, model, (arn_run_options){0});

    const arn_run_plan one_step = {.stop_count = 1, .stops = &end, .steps_only_to_stops = true};
    assert_int_equal(arn_simulator_run(simulator, &one_step), ARN_NO_CONVERGENCE);
    assert_contains(arn_context_message(work->context), "no convergence at day 0");

    const history run = record_run(work, model, simulator, (arn_run_plan){0});
    assert_true(run.last->counters.retried_steps > 0);
    assert_near(run.last->time, end, 1e-9);
    assert_between(mass_error(&run), 0,
                   run.step_count * arn_simulator_options(simulator)->mass_tolerance);
    arn_simulator_destroy(simulator);
    arn_model_destroy(model);
}

/* A step's error goes with its square, so the run's goes with the root of the tolerance. */
static void the_time_error_falls_with_the_tolerance(void **state)
{
    const int cells = 20;
    const deck line = flood(*state, cells, 0.3, 1000);
    const history finest =
        simulate(*state, line, (arn_run_options){CONVERGED, .max_step_days = 0.25});

    double looser_error = NAN;
    for (int digits = 3; digits <= 5; digits++) {
        const arn_run_options options = {CONVERGED, .time_tolerance = pow(10, -digits)};
        const history run = simulate(*state, line, options);
        const double error =
            largest_difference(cells, run.last->water_saturation, finest.last->water_saturation);
        print_message("tolerance 1e-%d: error %.2e in %d steps\n", digits, error, run.step_count);
        if (digits > 3)
            assert_between(log10(looser_error / error), 0.3, 0.8);
        looser_error = error;
    }
}

static void steps_keep_to_their_limit_and_end_on_report_times(void **state)
{
    const deck cell = {
        .shape = {1, 1, 1}, .size = {10, 10, 10}, .schedule = "TSTEP\n 0.3 7 45 /\n"};
    const history run = simulate(*state, cell, (arn_run_options){.max_step_days = 2});
    int reports = 0;
    for (const moment *step = run.steps + 1; step <= run.last; step++) {
        assert_between(step->step / ARN_DAY, 1e-6, 2 + 1e-9);
        assert_near(step->time - step[-1].time, step->step, 1e-6);
        reports += step->ends_report_step;
    }
    assert_int_equal(reports, 3);
    assert_true(on_day(&run, 0.3)->ends_report_step);
    assert_true(on_day(&run, 7.3)->ends_report_step);
    assert_true(on_day(&run, 52.3)->ends_report_step);
}

/* The drawdown is less than the head that the mixture in the bore can make, and the fluids are
 * stiff. Neither a swinging head nor the solver's noise may be taken for a time error. */
static void a_well_that_barely_flows_takes_ordinary_steps(void **state)
{
    const deck field = {
        .shape = {5, 5, 8},
        .size = {50, 50, 10},
        .pvt = "PVCDO\n 200 1.1 1e-6 3 /\nPVTW\n 200 1 5e-7 0.5 /\nDENSITY\n 800 1020 /\nROCK\n "
               "200 5e-7 /\n",
        .solution = "EQUIL\n 1000 200 1040 /\n",
        .schedule =
            "WELSPECS\n P G 1 1 1* OIL /\n X G 5 5 1* OIL /\n/\nCOMPDAT\n '*' 2* 1 8 OPEN 2* 0.2 "
            "/\n/\n"
            "WCONPROD\n P OPEN LRAT 3* 0.5 1* 190 /\n X STOP BHP 5* 100 /\n/\nTSTEP\n 5*100 /\n",
    };
    const history run = simulate(*state, field, (arn_run_options){0});
    assert_between(run.step_count, 5, 100);
    assert_between(mass_error(&run), 0, run.step_count * 1e-6);
}

/* With only the rock to give way, a tank on a held pressure declines as exp(-t / tau). */
static void a_long_decline_is_followed_closely(void **state)
{
    const deck tank = {
        .shape = {1, 1, 1},
        .size = {1000, 1000, 10},
        .saturation = STRAIGHT_LINES,
        .pvt = "PVCDO\n 200 1 0 2 /\nPVTW\n 200 1 0 1 /\nDENSITY\n 800 1000 /\nROCK\n 200 1e-3 /\n",
        .solution = "PRESSURE\n 200 /\nSWAT\n 0 /\n",
        .schedule = "WELSPECS\n P G 1 1 1* OIL /\n/\nCOMPDAT\n P 2* 1 1 OPEN 1* 10 /\n/\n"
                    "WCONPROD\n P OPEN BHP 5* 199 /\n/\nTSTEP\n 400 /\n",
    };
    const history run = simulate(*state, tank, (arn_run_options){0});
    const double productivity = 10.0 / 2, tau = POROSITY * 1e7 * 1e-3 / productivity;
    const double rate = daily_rate(&run.last->wells[0].flow, ARN_PRODUCED, ARN_OIL);
    assert_near(rate / (productivity * exp(-400 / tau)), 1, 0.04);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_well_that_barely_flows_takes_ordinary_steps),
        SCRATCH_TEST(a_step_that_fails_is_retried_shorter),
        SCRATCH_TEST(the_time_error_falls_with_the_tolerance),
        SCRATCH_TEST(steps_keep_to_their_limit_and_end_on_report_times),
        SCRATCH_TEST(a_long_decline_is_followed_closely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
