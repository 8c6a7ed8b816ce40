/* Wells meet the limit that binds, and no other is broken. */
#include "busy_field.h"

#include <math.h>

enum {
    PRODUCER,
    INJECTOR
};

static double produced(const moment *step, int well, int volume)
{
    return daily_rate(&step->wells[well].flow, ARN_PRODUCED, volume);
}

static double injected(const moment *step, int well, int volume)
{
    return daily_rate(&step->wells[well].flow, ARN_INJECTED, volume);
}

static double liquid(const moment *step, int well)
{
    return produced(step, well, ARN_OIL) + produced(step, well, ARN_WATER);
}

static void each_control_is_met(void **state)
{
    const history run = simulate(*state, busy_field(*state, 7, 6), (arn_run_options){0});
    const double rounding = 1e-8;
    for (const moment *step = run.steps + 1; step <= run.last; step++) {
        assert_near(produced(step, ON_OIL_RATE, ARN_OIL), 30, rounding);
        assert_near(produced(step, ON_WATER_RATE, ARN_WATER), 8, rounding);
        assert_near(liquid(step, ON_LIQUID_RATE), 15, rounding);
        assert_near(liquid(step, WITHOUT_CROSSFLOW), 10, rounding);
        assert_near(liquid(step, STOPPED), 0, 0);
        assert_near(produced(step, ON_RESERVOIR_RATE, ARN_VOIDAGE), 40, rounding);
        assert_near(
            produced(step, ON_OBSERVED_VOIDAGE, ARN_VOIDAGE),
            daily_rate(&step->wells[ON_OBSERVED_VOIDAGE].observed, ARN_PRODUCED, ARN_VOIDAGE),
            rounding);
        assert_near(injected(step, INJECTING_AT_RATE, ARN_WATER), 10, rounding);
        assert_near(injected(step, INJECTING_VOIDAGE, ARN_VOIDAGE), 120, rounding);
        assert_near(step->wells[ON_PRESSURE].pressure / ARN_BAR, 190, rounding);
        assert_near(step->wells[INJECTING_AT_PRESSURE].pressure / ARN_BAR, 225, rounding);
    }
}

/* A closed box at 200 bar, with the wells P and I in opposite corners. */
static history run_pair(scratch *work, const char *schedule)
{
    const deck box = {
        .shape = {5, 5, 2},
        .size = {40, 40, 5},
        .schedule = TEXT(work,
                         "WELSPECS\n P G 5 5 1* OIL /\n I G 1 1 1* WATER /\n/\n"
                         "COMPDAT\n '*' 2* 1 2 OPEN 2* 0.2 /\n/\n%s",
                         schedule),
    };
    const history run = simulate(work, box, (arn_run_options){CONVERGED});
    assert_between(mass_error(&run), 0, 1e-9);
    return run;
}

/* One of the two limits binds, and the other is kept. */
static void assert_on_a_limit(double rate, double most_rate, double pressure_margin)
{
    assert_near(fmin(most_rate - rate, pressure_margin / ARN_BAR), 0, 1e-8);
}

static void a_producer_falls_to_its_pressure_limit_and_recovers(void **state)
{
    const history run = run_pair(*state, "WCONPROD\n P OPEN ORAT 30 4* 150 /\n/\nTSTEP\n 40 /\n"
                                         "WCONINJE\n I WATER OPEN RATE 60 /\n/\nTSTEP\n 30 /\n");
    assert_int_equal(run.steps[1].wells[PRODUCER].control, ARN_OIL_RATE);
    assert_int_equal(on_day(&run, 40)->wells[PRODUCER].control, ARN_BOTTOM_PRESSURE);
    assert_int_equal(run.last->wells[PRODUCER].control, ARN_OIL_RATE);
    for (const moment *step = run.steps + 1; step <= run.last; step++)
        assert_on_a_limit(produced(step, PRODUCER, ARN_OIL), 30,
                          step->wells[PRODUCER].pressure - 150 * ARN_BAR);
}

static void an_injector_rises_to_its_pressure_limit_and_recovers(void **state)
{
    const history run =
        run_pair(*state, "WCONINJE\n I WATER OPEN RATE 30 1* 250 /\n/\nTSTEP\n 40 /\n"
                         "WCONPROD\n P OPEN ORAT 50 /\n/\nTSTEP\n 30 /\n");
    assert_int_equal(run.steps[1].wells[INJECTOR].control, ARN_WATER_RATE);
    assert_int_equal(on_day(&run, 40)->wells[INJECTOR].control, ARN_BOTTOM_PRESSURE);
    assert_int_equal(run.last->wells[INJECTOR].control, ARN_WATER_RATE);
    for (const moment *step = run.steps + 1; step <= run.last; step++)
        assert_on_a_limit(injected(step, INJECTOR, ARN_WATER), 30,
                          250 * ARN_BAR - step->wells[INJECTOR].pressure);
}

static void water_moves_a_producer_from_one_rate_limit_to_the_next(void **state)
{
    const history run = run_pair(*state, "WCONPROD\n P OPEN ORAT 100 110 1* 140 1* 20 /\n/\n"
                                         "WCONINJE\n I WATER OPEN BHP 2* 260 /\n/\n"
                                         "TSTEP\n 30*30 /\n");
    const arn_control expected[] = {ARN_OIL_RATE, ARN_LIQUID_RATE, ARN_WATER_RATE};
    int stage = 0;
    for (const moment *step = run.steps + 1; step <= run.last; step++) {
        if (stage < 2 && step->wells[PRODUCER].control != expected[stage])
            stage++;
        assert_int_equal(step->wells[PRODUCER].control, expected[stage]);
        const double shares[] = {produced(step, PRODUCER, ARN_OIL) / 100,
                                 liquid(step, PRODUCER) / 140,
                                 produced(step, PRODUCER, ARN_WATER) / 110};
        for (int k = 0; k < ARN_COUNT_OF(shares); k++)
            assert_between(shares[k], k == stage ? 1 - 1e-9 : 0, 1 + 1e-9);
    }
    assert_int_equal(stage, 2);
}

/* The well stands still, with its pressure short of the limit, until day 5 at least. Once it
 * flows, it does so at the limit. The mass balance would show any unreported flow backwards. */
static void assert_stalls_and_revives(const history *run, int well, double limit)
{
    const arn_direction direction = well == INJECTOR ? ARN_INJECTED : ARN_PRODUCED;
    for (const moment *step = run->steps + 1; step <= run->last; step++) {
        const arn_well_report *report = &step->wells[well];
        const double margin = (well == INJECTOR ? -1 : 1) * (report->pressure - limit);
        const bool flows = report->flow.rate[direction][ARN_VOIDAGE] > 0;
        assert_between(margin, flows ? 0 : -INFINITY, 0);
    }
    assert_near(on_day(run, 5)->wells[well].flow.total[direction][ARN_VOIDAGE], 0, 0);
    assert_true(daily_rate(&run->last->wells[well].flow, direction, ARN_VOIDAGE) > 10);
}

static void a_producer_stalls_until_the_pressure_passes_its_limit(void **state)
{
    const history run = run_pair(*state, "WCONPROD\n P OPEN BHP 5* 230 /\n/\n"
                                         "WCONINJE\n I WATER OPEN RATE 20 /\n/\nTSTEP\n 5 95 /\n");
    assert_stalls_and_revives(&run, PRODUCER, 230 * ARN_BAR);
}

static void an_injector_stalls_until_the_pressure_falls_below_its_limit(void **state)
{
    const history run = run_pair(*state, "WCONINJE\n I WATER OPEN RATE 500 1* 170 /\n/\n"
                                         "WCONPROD\n P OPEN ORAT 20 /\n/\nTSTEP\n 5 95 /\n");
    assert_stalls_and_revives(&run, INJECTOR, 170 * ARN_BAR);
}

/* With one phase in the bore, moving the datum up takes that column's weight off the pressure. */
static void the_bore_weighs_what_it_holds(void **state)
{
    scratch *work = *state;
    double pressure[2][2];
    for (int raised = 0; raised < 2; raised++) {
        const deck box = {
            .shape = {9, 1, 3},
            .size = {40, 40, 5},
            .pvt = INCOMPRESSIBLE,
            .grid = "BCCON\n 1 5 5 4* Y /\n/\n",
            .schedule = TEXT(work,
                             "WELSPECS\n P G 9 1 %g OIL /\n I G 1 1 %g WATER /\n/\n"
                             "COMPDAT\n '*' 2* 1 3 OPEN 2* 0.2 /\n/\n"
                             "WCONPROD\n P OPEN ORAT 50 /\n/\n"
                             "WCONINJE\n I WATER OPEN RATE 50 /\n/\n"
                             "BCPROP\n 1 FREE /\n/\nTSTEP\n 0.01 /\n",
                             TOP - 300 * raised, TOP - 300 * raised),
        };
        const moment *last = simulate(work, box, (arn_run_options){CONVERGED}).last;
        for (int well = PRODUCER; well <= INJECTOR; well++)
            pressure[well][raised] = last->wells[well].pressure;
    }
    assert_near(pressure[PRODUCER][0] - pressure[PRODUCER][1], 300 * 800 * ARN_GRAVITY, 10);
    assert_near(pressure[INJECTOR][0] - pressure[INJECTOR][1], 300 * 1000 * ARN_GRAVITY, 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_control_is_met),
        SCRATCH_TEST(a_producer_falls_to_its_pressure_limit_and_recovers),
        SCRATCH_TEST(an_injector_rises_to_its_pressure_limit_and_recovers),
        SCRATCH_TEST(water_moves_a_producer_from_one_rate_limit_to_the_next),
        SCRATCH_TEST(a_producer_stalls_until_the_pressure_passes_its_limit),
        SCRATCH_TEST(an_injector_stalls_until_the_pressure_falls_below_its_limit),
        SCRATCH_TEST(the_bore_weighs_what_it_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
