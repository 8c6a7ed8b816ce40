/* The simulator's linear solver, judged by residuals that the test computes itself. */
#include "lattice.h"
#include "linalg/precond/adapters.h"
#include "linalg/series.h"

#include <math.h>

static const lattice BOX = {{19, 13, 5}, .hubs = 3, .storage = 1e-4, .jump = 2};
static const arn_method METHODS[] = {ARN_METHOD_FGMRES, ARN_METHOD_BICGSTAB};
static const arn_krylov_goal PRECISE = {1e-10, .max_iterations = 200, .confirms = true};

typedef struct trial {
    scratch *work;
    problem *p;
    arn_series solver;
    arn_linear_problem posed;
    double *b, *x;
} trial;

static trial *begin(scratch *work, arn_method method)
{
    trial *t = ARN_NEW(&work->arena, trial, 1);
    t->work = work;
    t->p = flood_problem(work, BOX);
    t->b = random_vector(work, t->p, 1);
    t->x = random_vector(work, t->p, 2);
    t->posed =
        (arn_linear_problem){&t->p->matrix, .weights = t->p->weights, .b = t->b, .goal = PRECISE};
    assert_ok(work->context,
              arn_series_create(&work->arena, &t->p->backend, &t->p->pattern, method, &t->solver));
    return t;
}

static arn_krylov_result solve(trial *t)
{
    arn_krylov_result result;
    assert_ok(t->work->context, arn_series_solve(&t->solver, &t->posed, t->x, &result));
    return result;
}

static double true_residual(const trial *t)
{
    return relative_distance(t->p, plain_product(t->work, t->p, t->posed.transposed, t->x), t->b);
}

static void assert_solves(trial *t)
{
    assert_int_equal(solve(t).outcome, ARN_CONVERGED);
    assert_between(true_residual(t), 0, t->posed.goal.reduction);
}

static void the_true_residual_meets_the_goal(void **state)
{
    for (int m = 0; m < ARN_COUNT_OF(METHODS); m++)
        for (int transposed_first = 0; transposed_first < 2; transposed_first++) {
            trial *t = begin(*state, METHODS[m]);
            t->posed.transposed = transposed_first;
            assert_solves(t);
            t->posed.transposed = !transposed_first;
            assert_solves(t);
            arn_series_release(&t->solver);
        }
}

static void a_good_guess_helps_and_a_bad_one_does_no_harm(void **state)
{
    for (int m = 0; m < ARN_COUNT_OF(METHODS); m++) {
        trial *t = begin(*state, METHODS[m]);
        t->posed.goal.has_guess = true;
        assert_between(solve(t).first_residual, 0, 1);
        assert_between(true_residual(t), 0, PRECISE.reduction);
        t->posed.goal.reduction = 1e-9;
        assert_int_equal(solve(t).iterations, 0);
        arn_series_release(&t->solver);
    }
}

static void a_zero_right_hand_side_gives_zero(void **state)
{
    for (int m = 0; m < ARN_COUNT_OF(METHODS); m++)
        for (int has_guess = 0; has_guess < 2; has_guess++) {
            trial *t = begin(*state, METHODS[m]);
            t->posed.b = zero_vector(t->work, t->p);
            t->posed.goal.has_guess = has_guess;
            const arn_krylov_result result = solve(t);
            assert_int_equal(result.outcome, ARN_CONVERGED);
            assert_near(result.residual, 0, 0);
            assert_near(plain_dot(t->p, t->x, t->x), 0, 0);
            arn_series_release(&t->solver);
        }
}

static void running_out_of_iterations_is_reported(void **state)
{
    for (int m = 0; m < ARN_COUNT_OF(METHODS); m++) {
        trial *t = begin(*state, METHODS[m]);
        t->posed.goal.max_iterations = 3;
        const arn_krylov_result result = solve(t);
        assert_int_equal(result.outcome, ARN_OUT_OF_ITERATIONS);
        assert_int_equal(result.iterations, 3);
        assert_near(result.residual / true_residual(t), 1, 1e-6);
        arn_series_release(&t->solver);
    }
}

static void nan_is_reported_and_leaves_no_trace(void **state)
{
    for (int m = 0; m < ARN_COUNT_OF(METHODS); m++)
        for (int in_matrix = 0; in_matrix < 2; in_matrix++) {
            trial *t = begin(*state, METHODS[m]);
            const int node = t->p->pattern.order.node_of_vertex[100];
            double *entry =
                in_matrix ? &t->p->matrix.diagonal[block_place(node, 0, 0)] : &t->b[node];
            const double sound = *entry;
            *entry = NAN;
            assert_int_equal(solve(t).outcome, ARN_NOT_FINITE);
            *entry = sound;
            assert_solves(t);
            arn_series_release(&t->solver);
        }
}

static void a_breakdown_is_reported(void **state)
{
    const int restart = 24;
    for (int m = 0; m < ARN_COUNT_OF(METHODS); m++) {
        trial *t = begin(*state, METHODS[m]);
        arn_sliced zero;
        assert_ok(t->work->context,
                  arn_sliced_create(&t->work->arena, &t->p->backend, &t->p->pattern, &zero));
        const arn_linear_system nothing = {arn_sliced_operator(&zero), arn_no_preconditioner(),
                                           NULL};
        arn_krylov krylov;
        assert_ok(t->work->context,
                  arn_krylov_create(&t->work->arena, &t->p->backend, METHODS[m], restart,
                                    t->p->space.slices, ARN_BLOCK, 1, &krylov));
        arn_krylov_result result;
        arn_krylov_solve(&krylov, &nothing, NULL, &PRECISE, 1, t->b, t->x, &result);
        assert_int_equal(result.outcome, ARN_BREAKDOWN);
        assert_near(result.residual, 1, 1e-12);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_true_residual_meets_the_goal),
        SCRATCH_TEST(a_good_guess_helps_and_a_bad_one_does_no_harm),
        SCRATCH_TEST(a_zero_right_hand_side_gives_zero),
        SCRATCH_TEST(a_breakdown_is_reported),
        SCRATCH_TEST(running_out_of_iterations_is_reported),
        SCRATCH_TEST(nan_is_reported_and_leaves_no_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
