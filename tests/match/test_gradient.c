/* The misfit's slope along a random direction, three ways. With
 * the true slope s, f(h) - f(0) - h s falls as h^2. */
#include "match/twin.h"

#include <glob.h>
#include <math.h>
#include <string.h>

#define INJECT "WCONINJE\n I1 WATER OPEN RATE 300 1* 400 /\n/\n"
#define TWO_MONTHS "TSTEP\n 2*30 /\n"

/* Every kind of vector, with dates on and between report steps. */
static const char OBSERVED[] = "WBHP,I1,2021-01-31,200,2\nWBHP,P1,2021-02-10,150,2\n"
                               "WOPR,P1,2021-03-02,100,9\nWWPR,P2,2021-03-02,20,7\n"
                               "WWIR,I1,2021-04-01,250,9\nWWCT,P1,2021-04-01,0.1,0.05\n"
                               "WBHP,P2,2021-04-20,170,2\nFPR,,2021-04-20,190,1\n"
                               "FOPT,,2021-05-01,20000,500\nWLPR,P2,2021-05-01,90,9\n"
                               "WWPT,P1,2021-04-01,900,300\nFWCT,,2021-05-01,0.2,0.05\n";

static const char PERMEABILITY[] = "parameters: {permeability: {deviation: 1}}";

typedef struct problem {
    arn_model *model;
    arn_observations *observations;
    arn_study study;
    arn_forward forward;
    const arn_trajectory *trajectory;
    int size, count;
    double *base, *direction, *residual, value;
    double slope, forward_slope;
} problem;

static void give_residuals(void *user, int column, double *data)
{
    const problem *p = user;
    (void)column;
    memcpy(data, p->residual, p->count * sizeof(double));
}

static void take_gradient(void *user, int column, double *gradient)
{
    problem *p = user;
    (void)column;
    p->slope = dot(p->size, gradient, p->direction);
}

static void give_direction(void *user, int column, double *x)
{
    const problem *p = user;
    (void)column;
    memcpy(x, p->direction, p->size * sizeof(double));
}

static void take_response(void *user, int column, double *data)
{
    problem *p = user;
    (void)column;
    p->forward_slope = dot(p->count, data, p->residual);
}

static double value_at(scratch *work, problem *p, double h, bool keep)
{
    double *x = random_vector(work, p->size, 0, 0);
    for (int k = 0; k < p->size; k++)
        x[k] = p->base[k] + h * p->direction[k];
    assert_ok(work->context,
              p->forward.run(p->forward.self, &(arn_model_run){x, NULL, keep, p->residual, NULL}));
    return dot(p->count, p->residual, p->residual) / 2;
}

/* For a problem that has its model and observations. Later runs take the same time steps. */
static void find_slopes(scratch *work, const char *parameters, problem *p)
{
    open_study(work, p->observations,
               arn_arena_print(&work->arena,
                               "simulation: {cell_tolerance: 1e-11, mass_tolerance: 1e-11}\n%s",
                               parameters),
               &p->study);
    p->forward = p->study.forwards[0];
    p->trajectory = &p->study.runners->response.trajectory;
    p->size = p->study.config.parameters.count;
    p->count = p->observations->count;
    p->residual = random_vector(work, p->count, 0, 0);
    p->base = random_parameters(work, &p->study.config.parameters, 1, 0.5);
    p->direction = random_parameters(work, &p->study.config.parameters, 2, 1);
    p->value = value_at(work, p, 0, true);

    const arn_columns back = {1, 1e-11, p, give_residuals, take_gradient, NULL};
    const arn_columns forth = {1, 1e-11, p, give_direction, take_response, NULL};
    assert_ok(work->context, p->forward.sweep(p->forward.self, ARN_ADJOINT, &back));
    assert_ok(work->context, p->forward.sweep(p->forward.self, ARN_FORWARD, &forth));
    assert_ok(work->context, arn_response_replay(&p->study.runners->response));
}

static void differentiate(scratch *work, const char *schedule, problem *p)
{
    p->model = twin_model(work, schedule);
    p->observations = twin_observations(work, p->model, OBSERVED);
    find_slopes(work, PERMEABILITY, p);
}

static void release(problem *p)
{
    arn_study_close(&p->study);
    arn_observations_destroy(p->observations);
    arn_model_destroy(p->model);
}

static int steps_in_mode(const problem *p, int well, arn_control control)
{
    int count = 0;
    for (int n = 1; n < p->trajectory->count; n++)
        count += p->trajectory->steps[n].modes[well].control == (int)control;
    return count;
}

static double central_difference(scratch *work, problem *p, double h)
{
    return (value_at(work, p, h, false) - value_at(work, p, -h, false)) / (2 * h);
}

static void check_taylor(scratch *work, problem *p)
{
    assert_true(fabs(p->slope) > 1e-3 * p->value);
    assert_near(p->forward_slope / p->slope, 1, 1e-8);

    /* The misfit has a kink wherever a face changes its upwind side, so stay short of the first. */
    const double longest = 3e-5, base = value_at(work, p, 0, false);
    double last_remainder = 0;
    for (int halvings = 0; halvings < 3; halvings++) {
        const double h = ldexp(longest, -halvings);
        const double remainder = fabs(value_at(work, p, h, false) - base - h * p->slope);
        if (halvings > 0)
            assert_near(log2(last_remainder / remainder), 2, 0.05);
        last_remainder = remainder;
    }
    assert_near(central_difference(work, p, longest) / p->slope, 1, 1e-6);
}

static void check_schedule(scratch *work, const char *schedule)
{
    problem p;
    differentiate(work, schedule, &p);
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
        &p);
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

static void differentiate_deck(scratch *work, const char *path, bool by_every_kind, problem *p)
{
    assert_ok(work->context, arn_model_read(work->context, path, &p->model));
    p->observations = observe_any_deck(work, p->model);
    find_slopes(work,
                by_every_kind ? every_kind_of_parameter(work, p->model, "cell") : PERMEABILITY, p);
}

static int cells_in_regime(const problem *p, int step, int regime)
{
    const arn_cells *cells = &p->trajectory->simulator->system.cells;
    int count = 0;
    arn_trajectory_restore(p->trajectory, step);
    for (int active = 0; active < p->model->grid.active_count; active++)
        count +=
            cells->state[STATE_REGIME * cells->mesh.nodes + cells->mesh.node_of_active[active]] ==
            regime;
    return count;
}

static void black_oil_on_a_faulted_grid_under_a_group_target(void **state)
{
    problem p;
    differentiate_deck(*state, PROJECT_DIR "/tests/decks/FAULTED_FIELD.DATA", false, &p);
    const int last = p.trajectory->count - 1, producer = 1;
    assert_true(cells_in_regime(&p, last, REGIME_BOTH) > cells_in_regime(&p, 1, REGIME_BOTH) + 20);
    assert_true(p.trajectory->steps[1].modes[producer].follows_group);
    assert_true(steps_in_mode(&p, producer, ARN_BOTTOM_PRESSURE) > 0);
    check_taylor(*state, &p);
    release(&p);
}

static void every_small_deck_agrees_in_all_kinds_of_parameters(void **state)
{
    scratch *work = *state;
    glob_t decks;
    assert_int_equal(glob(PROJECT_DIR "/tests/decks/*.DATA", 0, NULL, &decks), 0);
    int failures = 0;
    for (size_t k = 0; k < decks.gl_pathc; k += SLOW_TEST_STRIDE) {
        problem p;
        differentiate_deck(work, decks.gl_pathv[k], true, &p);
        const double difference = central_difference(work, &p, 1e-6);
        if (!(fabs(difference - p.slope) <= 1e-4 * fabs(p.slope) &&
              fabs(p.forward_slope - p.slope) <= 1e-8 * fabs(p.slope))) {
            print_error(
                "%s: the slope is %.12g backwards, %.12g forwards and %.12g by differences\n",
                decks.gl_pathv[k], p.slope, p.forward_slope, difference);
            failures++;
        }
        release(&p);
    }
    globfree(&decks);
    assert_int_equal(failures, 0);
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
        SCRATCH_TEST(every_small_deck_agrees_in_all_kinds_of_parameters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
