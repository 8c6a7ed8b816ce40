/* Taylor tests: with the true gradient g, f(a + h d) - f(a) - h g.d falls as h^2. */
#include "match/misfit.h"
#include "match/twin.h"

#include <math.h>

#define INJECT "WCONINJE\n I1 WATER OPEN RATE 300 1* 400 /\n/\n"
#define TWO_MONTHS "TSTEP\n 2*30 /\n"

/* Every kind of vector, with dates on and between report steps. */
static const char OBSERVED[] = "WBHP,I1,2021-01-31,200,2\nWBHP,P1,2021-02-10,150,2\n"
                               "WOPR,P1,2021-03-02,100,9\nWWPR,P2,2021-03-02,20,7\n"
                               "WWIR,I1,2021-04-01,250,9\nWWCT,P1,2021-04-01,0.1,0.05\n"
                               "WBHP,P2,2021-04-20,170,2\nFPR,,2021-04-20,190,1\n"
                               "FOPT,,2021-05-01,20000,500\nWLPR,P2,2021-05-01,90,9\n"
                               "WWPT,P1,2021-04-01,900,300\nFWCT,,2021-05-01,0.2,0.05\n";

typedef struct problem {
    arn_model *model;
    arn_observations *observations;
    arn_simulator *simulator;
    arn_misfit misfit;
    double *base, *direction, *gradient, value;
} problem;

static void differentiate(scratch *work, const char *schedule, bool tightly, problem *p)
{
    arn_run_options options = ARN_RUN_OPTIONS_INIT;
    options.threads = 1;
    options.cell_tolerance = tightly ? 1e-11 : 0;
    options.mass_tolerance = tightly ? 1e-12 : 0;
    p->model = twin_model(work, schedule);
    p->observations = twin_observations(work, p->model, OBSERVED);
    assert_ok(work->context,
              arn_simulator_create(work->context, p->model, &options, &p->simulator));
    assert_ok(work->context,
              arn_misfit_create(&work->arena, p->simulator, p->observations, &p->misfit));
    if (tightly)
        p->misfit.adjoint.reduction = 1e-11;

    p->base = random_field(work, p->model, 1, 0.5);
    p->direction = random_field(work, p->model, 2, 1);
    p->gradient = random_field(work, p->model, 3, 0);
    assert_ok(work->context, arn_misfit_evaluate(&p->misfit, p->base, &p->value));
    assert_ok(work->context, arn_misfit_gradient(&p->misfit, p->gradient));
}

static void release(problem *p)
{
    arn_simulator_destroy(p->simulator);
    arn_observations_destroy(p->observations);
    arn_model_destroy(p->model);
}

/* From now on, every run takes the time steps of the last. */
static void freeze_steps(scratch *work, problem *p)
{
    const int count = p->misfit.trajectory.count - 1;
    double *stops = ARN_NEW(&work->arena, double, count);
    for (int n = 0; n < count; n++)
        stops[n] = p->misfit.trajectory.steps[n + 1].time;
    p->misfit.plan.stops = stops;
    p->misfit.plan.stop_count = count;
    p->misfit.plan.steps_only_to_stops = true;
}

static double value_at(scratch *work, problem *p, double h)
{
    double *point = random_field(work, p->model, 0, 0), value = NAN;
    for (int active = 0; active < p->model->grid.active_count; active++)
        point[active] = p->base[active] + h * p->direction[active];
    assert_ok(work->context, arn_misfit_evaluate(&p->misfit, point, &value));
    return value;
}

static int steps_in_mode(const problem *p, int well, arn_control control)
{
    int count = 0;
    for (int n = 1; n < p->misfit.trajectory.count; n++)
        count += p->misfit.trajectory.steps[n].modes[well].control == control;
    return count;
}

static void check_taylor(scratch *work, problem *p)
{
    freeze_steps(work, p);
    const double slope = dot(p->model->grid.active_count, p->gradient, p->direction);
    assert_true(fabs(slope) > 1e-3 * p->value);

    /* The misfit has a kink wherever a face changes its upwind side, so stay short of the first. */
    const double longest = 3e-5, base = value_at(work, p, 0);
    double last_remainder = 0;
    for (int halvings = 0; halvings < 3; halvings++) {
        const double h = ldexp(longest, -halvings);
        const double remainder = fabs(value_at(work, p, h) - base - h * slope);
        if (halvings > 0)
            assert_near(log2(last_remainder / remainder), 2, 0.05);
        last_remainder = remainder;
    }
    const double rise = value_at(work, p, longest) - value_at(work, p, -longest);
    assert_near(rise / (2 * longest * slope), 1, 1e-6);
}

static void check_schedule(scratch *work, const char *schedule)
{
    problem p;
    differentiate(work, schedule, true, &p);
    check_taylor(work, &p);
    release(&p);
}

static const char PLAIN[] = INJECT "WCONPROD\n P* OPEN BHP 5* 170 /\n/\n" TWO_MONTHS TWO_MONTHS;

static void wells_on_pressure(void **state)
{
    check_schedule(*state, PLAIN);
}

static void wells_on_reservoir_rates(void **state)
{
    check_schedule(*state, "WCONINJE\n I1 WATER OPEN RESV 1* 250 400 /\n/\n"
                           "WCONPROD\n P1 OPEN RESV 4* 400 20 /\n/\n"
                           "WCONHIST\n P2 OPEN RESV 100 30 /\n/\n" TWO_MONTHS TWO_MONTHS);
}

static void a_well_that_reaches_its_pressure_limit(void **state)
{
    problem p;
    differentiate(
        *state,
        INJECT "WCONPROD\n P1 OPEN ORAT 150 4* 150 /\n P2 OPEN WRAT 1* 60 3* 90 /\n/\n" TWO_MONTHS
            TWO_MONTHS,
        true, &p);
    assert_true(steps_in_mode(&p, 1, ARN_OIL_RATE) > 0);
    assert_true(steps_in_mode(&p, 1, ARN_BOTTOM_PRESSURE) > 0);
    check_taylor(*state, &p);
    release(&p);
}

static void cross_flow_and_changes_of_role(void **state)
{
    check_schedule(*state, INJECT
                   "WCONPROD\n P1 OPEN LRAT 3* 400 1* 50 /\n P2 STOP BHP 5* 100 /\n/\n" TWO_MONTHS
                   "WELOPEN\n P1 SHUT 0 0 2 /\n/\n"
                   "WCONINJE\n P2 WATER OPEN RATE 3 1* 400 /\n/\nTSTEP\n 30 /\n"
                   "WCONPROD\n P2 OPEN LRAT 3* 4 1* 50 /\n/\nTSTEP\n 30 /\n");
}

static void a_held_side(void **state)
{
    check_schedule(*state, INJECT "WCONPROD\n P* OPEN LRAT 3* 300 1* 50 /\n/\n"
                                  "BCPROP\n 1 DIRICHLET WATER 1* 205 /\n/\n" TWO_MONTHS TWO_MONTHS);
}

static void default_tolerances_give_nearly_the_same_gradient(void **state)
{
    problem tight, usual;
    differentiate(*state, PLAIN, true, &tight);
    differentiate(*state, PLAIN, false, &usual);
    const int count = tight.model->grid.active_count;
    for (int active = 0; active < count; active++)
        usual.gradient[active] -= tight.gradient[active];
    assert_between(sqrt(dot(count, usual.gradient, usual.gradient) /
                        dot(count, tight.gradient, tight.gradient)),
                   0, 0.01);
    release(&tight);
    release(&usual);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(wells_on_pressure),
        SCRATCH_TEST(wells_on_reservoir_rates),
        SCRATCH_TEST(a_well_that_reaches_its_pressure_limit),
        SCRATCH_TEST(cross_flow_and_changes_of_role),
        SCRATCH_TEST(a_held_side),
        SCRATCH_TEST(default_tolerances_give_nearly_the_same_gradient),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
