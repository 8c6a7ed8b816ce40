/* The methods on a linear Gaussian problem: r = G x - d, with the prior x ~ N(0, s^2 I). Its
 * posterior has the covariance C = (G' G + I / s^2)^-1 and the mean C G' d. */
#include "match/ensemble.h"
#include "match/methods/descent.h"
#include "match/methods/esmda.h"
#include "match/methods/marquardt.h"
#include "match/twin.h"

#include <math.h>
#include <string.h>

enum {
    SIZE = 2,
    DATA = 3,
    MEMBERS = 4000
};
static const double G[DATA][SIZE] = {{2, 1}, {1, 1.5}, {-0.5, 0.25}}, D[DATA] = {4, -1, 2.5};
static const double DEVIATION = 1.5, STANDARD_ERRORS = 4;

typedef struct linear_case {
    double breaks_above; /* a run with a larger x[0] fails */
    arn_study study;
    arn_parameter_block block;
    arn_prior prior;
    arn_forward forwards[2];
    arn_problem problem;
} linear_case;

static arn_status run(void *self, const arn_model_run *trial)
{
    for (int k = 0; k < DATA; k++)
        trial->residual[k] = dot(SIZE, G[k], trial->x) - D[k];
    return trial->x[0] > ((linear_case *)self)->breaks_above ? ARN_NO_CONVERGENCE : ARN_OK;
}

static arn_status sweep(void *self, arn_sweep_direction direction, const arn_columns *columns)
{
    (void)self;
    for (int column = 0; column < columns->count; column++) {
        double input[DATA] = {0}, output[DATA] = {0};
        columns->give(columns->user, column, input);
        for (int k = 0; k < DATA; k++)
            for (int j = 0; j < SIZE; j++)
                output[direction == ARN_ADJOINT ? j : k] +=
                    G[k][j] * input[direction == ARN_ADJOINT ? k : j];
        columns->take(columns->user, column, output);
    }
    return ARN_OK;
}

static void set_up(scratch *work, int members, int iterations, double breaks_above, linear_case *l)
{
    static const arn_model MODEL = {.path = "linear"};
    *l = (linear_case){breaks_above, .block = {.count = SIZE, .deviation = DEVIATION}};
    arn_match_config *config = &l->study.config;
    l->study.model = &MODEL;
    config->parameters = (arn_parameters){&MODEL, SIZE, 1, &l->block, NULL};
    config->ensemble.size = members;
    assert_ok(work->context,
              arn_prior_create(&work->arena, &config->parameters, 0, NULL, 0, &l->prior));
    assert_ok(work->context, arn_crew_create(&work->arena, members > 1 ? 2 : 1, &l->study.crew));
    for (int worker = 0; worker < l->study.crew.size; worker++)
        l->forwards[worker] = (arn_forward){l->study.crew.contexts[worker], l, run, sweep};
    l->problem = (arn_problem){.arena = &work->arena,
                               .prior = &l->prior,
                               .data_count = DATA,
                               .crew = &l->study.crew,
                               .forwards = l->forwards,
                               .is_ensemble = members > 1,
                               .max_iterations = iterations,
                               .target_misfit = members > 1 ? 0 : 1e-9};
    assert_ok(work->context, arn_place_members(&l->study, &l->problem));
    assert_ok(work->context, arn_run_members(&l->problem, (arn_round){0}));
}

static void find_posterior(double mean[SIZE], double covariance[SIZE][SIZE])
{
    double h[SIZE][SIZE] = {{0}}, pull[SIZE] = {0};
    for (int i = 0; i < SIZE; i++) {
        h[i][i] = 1 / (DEVIATION * DEVIATION);
        for (int k = 0; k < DATA; k++) {
            pull[i] += G[k][i] * D[k];
            for (int j = 0; j < SIZE; j++)
                h[i][j] += G[k][i] * G[k][j];
        }
    }
    const double determinant = h[0][0] * h[1][1] - h[0][1] * h[1][0];
    for (int i = 0; i < SIZE; i++) {
        for (int j = 0; j < SIZE; j++)
            covariance[i][j] = (i == j ? h[1 - i][1 - i] : -h[i][j]) / determinant;
        mean[i] = dot(SIZE, covariance[i], pull);
    }
}

/* `noisiness` is the method's sampling error, over that of independent draws. */
static void check_sample(linear_case *l, double noisiness)
{
    double mean[SIZE], c[SIZE][SIZE], found[SIZE] = {0}, spread[SIZE][SIZE] = {{0}};
    find_posterior(mean, c);
    for (int m = 0; m < MEMBERS; m++)
        for (int i = 0; i < SIZE; i++)
            found[i] += l->problem.members[m].x[i] / MEMBERS;
    for (int m = 0; m < MEMBERS; m++) {
        const double *x = l->problem.members[m].x;
        for (int k = 0; k < SIZE * SIZE; k++)
            spread[k / SIZE][k % SIZE] +=
                (x[k / SIZE] - found[k / SIZE]) * (x[k % SIZE] - found[k % SIZE]) / (MEMBERS - 1);
    }
    for (int i = 0; i < SIZE; i++) {
        assert_near(found[i], mean[i], STANDARD_ERRORS * noisiness * sqrt(c[i][i] / MEMBERS));
        for (int j = 0; j < SIZE; j++)
            assert_near(spread[i][j], c[i][j],
                        STANDARD_ERRORS * sqrt((c[i][i] * c[j][j] + c[i][j] * c[i][j]) / MEMBERS));
    }
    arn_crew_close(&l->study.crew);
}

static void rml_samples_the_posterior(void **state)
{
    scratch *work = *state;
    linear_case l;
    set_up(work, MEMBERS, 100, INFINITY, &l);
    assert_ok(work->context, arn_descend(&l.problem));
    check_sample(&l, 1);
}

/* Its gain is sampled too. That error grows with the data's distance from the prior, as
 * sqrt(1 + d' (s^2 G G' + I)^-1 d), which is 4 here. */
static void esmda_samples_the_posterior(void **state)
{
    scratch *work = *state;
    for (int iterations = 1; iterations <= 8; iterations += 7) {
        linear_case l;
        set_up(work, MEMBERS, iterations, INFINITY, &l);
        const arn_localisation localisation = {.kind = iterations == 1 ? ARN_NOT_LOCALISED
                                                                       : ARN_BY_CORRELATION};
        assert_ok(work->context, arn_esmda(&l.problem, &localisation));
        check_sample(&l, 4);
    }
}

static void lbfgs_and_lm_find_its_mean(void **state)
{
    scratch *work = *state;
    double mean[SIZE], covariance[SIZE][SIZE];
    find_posterior(mean, covariance);
    for (int way = 0; way < 3; way++) {
        linear_case l;
        set_up(work, 1, 30, INFINITY, &l);
        const arn_marquardt_plan plan = {arn_whole_basis(DATA), arn_whole_basis(SIZE),
                                         way == 0 ? ARN_FORWARD : ARN_ADJOINT};
        assert_ok(work->context,
                  way < 2 ? arn_marquardt(&l.problem, &plan) : arn_descend(&l.problem));
        for (int i = 0; i < SIZE; i++)
            assert_near(l.problem.members->x[i], mean[i], 1e-4);
    }
}

static void members_that_fail_are_dropped_and_the_rest_go_on(void **state)
{
    scratch *work = *state;
    linear_case l;
    set_up(work, 200, 4, 2.2, &l);
    assert_ok(work->context, arn_esmda(&l.problem, &(arn_localisation){.kind = ARN_NOT_LOCALISED}));
    assert_between(arn_count_kept_members(&l.problem), 20, 190);
    for (const arn_member *member = l.problem.members; member < l.problem.members + 200; member++) {
        assert_int_equal(arn_is_dropped(member), member->x[0] > 2.2);
        assert_int_equal(member->iterate_count == 5, !arn_is_dropped(member));
    }

    l.breaks_above = -INFINITY;
    assert_int_equal(arn_run_members(&l.problem, (arn_round){0}), ARN_NO_CONVERGENCE);
    assert_contains(arn_context_message(work->context), "199 of 200 members failed");
    arn_crew_close(&l.study.crew);
}

/* Gaspari and Cohn's function is 5/24 half way to where it ends. */
static void trust_falls_with_the_distance_from_the_well(void **state)
{
    scratch *work = *state;
    arn_model *model =
        twin_model(work, "WCONINJE\n I1 WATER OPEN RATE 300 1* 400 /\n/\nTSTEP\n 9 /\n");
    arn_observations *observations =
        twin_observations(work, model, "WBHP,I1,2021-01-05,200,2\nFPR,,2021-01-06,200,2\n");
    arn_study study;
    arn_localisation near;
    open_study(work, observations, "", &study);
    assert_ok(work->context,
              arn_localisation_create(&work->arena, ARN_BY_DISTANCE, 4, &study.config.parameters,
                                      observations, &near));
    const int *active = model->grid.active_of_cell, row = 7, layer = 35;
    assert_near(arn_trusted_share(&near, active[2 * layer], 0, 0, 100), 1, 0);
    assert_near(arn_trusted_share(&near, active[2], 0, 0, 100), 5.0 / 24, 1e-7);
    assert_near(arn_trusted_share(&near, active[layer + 2 * row], 0, 0, 100), 5.0 / 24, 1e-7);
    assert_near(arn_trusted_share(&near, active[3 + 3 * row], 0, 1, 100), 0, 0);
    assert_near(arn_trusted_share(&near, active[3 + 3 * row], 1, 0.2, 100), 0.5, 1e-12);
    arn_study_close(&study);
    arn_observations_destroy(observations);
    arn_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(rml_samples_the_posterior),
        SCRATCH_TEST(esmda_samples_the_posterior),
        SCRATCH_TEST(lbfgs_and_lm_find_its_mean),
        SCRATCH_TEST(members_that_fail_are_dropped_and_the_rest_go_on),
        SCRATCH_TEST(trust_falls_with_the_distance_from_the_well),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
