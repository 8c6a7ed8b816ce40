/* Taylor tests: with the true gradient g, f(a + h d) - f(a) - h g.d falls as h^2. */
#include "io/date_text.h"
#include "match/misfit.h"
#include "match/twin.h"

#include "reservoir/simulator_parts.h"

#include <glob.h>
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

/* For a problem that has its model and observations. */
static void find_gradient(scratch *work, bool tightly, problem *p)
{
    arn_run_options options = ARN_RUN_OPTIONS_INIT;
    options.threads = 1;
    options.cell_tolerance = tightly ? 1e-10 : 0;
    options.mass_tolerance = tightly ? 1e-10 : 0;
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

static void differentiate(scratch *work, const char *schedule, bool tightly, problem *p)
{
    p->model = twin_model(work, schedule);
    p->observations = twin_observations(work, p->model, OBSERVED);
    find_gradient(work, tightly, p);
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

/* Observes the field, and the first and the last well, in the middle of the run and at its end. */
static void differentiate_deck(scratch *work, const char *path, problem *p)
{
    assert_ok(work->context, arn_model_read(work->context, path, &p->model));
    const arn_model *model = p->model;
    const char *first = model->wells[0].name, *last = model->wells[model->well_count - 1].name,
               *rows = "";
    for (int step = model->report_step_count - 1; step >= 0;
         step -= (model->report_step_count + 1) / 2) {
        const arn_date_text date =
            arn_format_date(arn_date_to_seconds(model->start) + model->report_steps[step].end_time);
        const char *on = date.text;
        rows = arn_arena_print(&work->arena,
                               "%sFOPT,,%s,0,10000\nFPR,,%s,100,20\nWBHP,%s,%s,100,20\nWLPR,%s,%s,"
                               "0,50\nWBHP,%s,%s,100,20\n",
                               rows, on, on, first, on, last, on, last, on);
        if (ARN_HAS_PHASE(model->phases, ARN_GAS))
            rows =
                arn_arena_print(&work->arena, "%sFGPT,,%s,0,1e6\nFGOR,,%s,0,100\n", rows, on, on);
    }
    p->observations = twin_observations(work, model, rows);
    find_gradient(work, true, p);
}

static int cells_in_regime(const problem *p, int step, int regime)
{
    const arn_cells *cells = &p->simulator->system.cells;
    int count = 0;
    arn_trajectory_restore(&p->misfit.trajectory, step, false);
    for (int active = 0; active < p->model->grid.active_count; active++)
        count +=
            *arn_cell_unknown(cells, cells->mesh.node_of_active[active], STATE_REGIME) == regime;
    return count;
}

static void black_oil_on_a_faulted_grid_under_a_group_target(void **state)
{
    problem p;
    differentiate_deck(*state, PROJECT_DIR "/tests/decks/FAULTED_FIELD.DATA", &p);
    const int last = p.misfit.trajectory.count - 1, producer = 1;
    assert_true(cells_in_regime(&p, last, REGIME_BOTH) > cells_in_regime(&p, 1, REGIME_BOTH) + 20);
    assert_true(p.misfit.trajectory.steps[1].modes[producer].follows_group);
    assert_true(steps_in_mode(&p, producer, ARN_BOTTOM_PRESSURE) > 0);
    check_taylor(*state, &p);
    release(&p);
}

static void every_small_deck_agrees_with_differences(void **state)
{
    scratch *work = *state;
    glob_t decks;
    assert_int_equal(glob(PROJECT_DIR "/tests/decks/*.DATA", 0, NULL, &decks), 0);
    int failures = 0;
    for (size_t k = 0; k < decks.gl_pathc; k++) {
        const double h = 1e-5;
        problem p;
        differentiate_deck(work, decks.gl_pathv[k], &p);
        freeze_steps(work, &p);
        const double slope = dot(p.model->grid.active_count, p.gradient, p.direction);
        const double difference = (value_at(work, &p, h) - value_at(work, &p, -h)) / (2 * h);
        if (!(fabs(difference - slope) <= 1e-4 * fabs(slope))) {
            print_error("%s: the slope is %.9g, not %.9g\n", decks.gl_pathv[k], slope, difference);
            failures++;
        }
        release(&p);
    }
    globfree(&decks);
    assert_int_equal(failures, 0);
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
        SCRATCH_TEST(black_oil_on_a_faulted_grid_under_a_group_target),
        SCRATCH_TEST(every_small_deck_agrees_with_differences),
        SCRATCH_TEST(default_tolerances_give_nearly_the_same_gradient),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
