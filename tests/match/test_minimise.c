#include "match/methods/minimise.h"
#include "support/scratch.h"

#include <math.h>

/* Rosenbrock's valley, whose least value is 0 at (1, 1). */
typedef struct valley {
    double failing_beyond; /* evaluations fail this far from the last accepted point */
    int failures;
    double latest[2], accepted[2];
} valley;

static arn_status evaluate(void *user, const double *x, double *value, double *gradient)
{
    valley *v = user;
    if (hypot(x[0] - v->accepted[0], x[1] - v->accepted[1]) > v->failing_beyond) {
        v->failures++;
        return ARN_NO_CONVERGENCE;
    }
    const double across = x[1] - x[0] * x[0], along = 1 - x[0];
    *value = 100 * across * across + along * along;
    gradient[0] = -400 * x[0] * across - 2 * along;
    gradient[1] = 200 * across;
    v->latest[0] = x[0];
    v->latest[1] = x[1];
    return ARN_OK;
}

static arn_status accept(void *user, bool *stop)
{
    valley *v = user;
    v->accepted[0] = v->latest[0];
    v->accepted[1] = v->latest[1];
    *stop = false;
    return ARN_OK;
}

static arn_status descend(scratch *work, double bound, valley *v)
{
    double x[2] = {0, 0};
    return arn_minimise(work->context, &(arn_objective){2, bound, bound, v, evaluate, accept}, x);
}

static void it_finds_the_minimum(void **state)
{
    valley v = {.failing_beyond = INFINITY};
    assert_int_equal(descend(*state, 5, &v), ARN_OK);
    assert_near(v.accepted[0], 1, 1e-3);
    assert_near(v.accepted[1], 1, 1e-3);
}

static void it_keeps_to_the_bound(void **state)
{
    valley v = {.failing_beyond = INFINITY};
    assert_int_equal(descend(*state, 0.5, &v), ARN_OK);
    assert_near(v.accepted[0], 0.5, 1e-12);
    assert_near(v.accepted[1], 0.25, 1e-4);
}

static void a_failed_trial_shortens_the_step(void **state)
{
    valley v = {.failing_beyond = 0.1};
    assert_int_equal(descend(*state, 5, &v), ARN_OK);
    assert_true(v.failures > 0);
    assert_near(v.accepted[0], 1, 1e-3);
}

static void a_failure_at_the_start_is_final(void **state)
{
    valley v = {.failing_beyond = -1};
    assert_int_equal(descend(*state, 5, &v), ARN_NO_CONVERGENCE);
}

/* sqrt(1 + (x - 100)^2), which is all but straight away from its least value. */
static arn_status evaluate_groove(void *user, const double *x, double *value, double *gradient)
{
    double *furthest = user;
    *furthest = fmax(*furthest, fabs(*x));
    *value = hypot(1, *x - 100);
    *gradient = (*x - 100) / *value;
    return ARN_OK;
}

static arn_status go_on(void *user, bool *stop)
{
    (void)user;
    *stop = false;
    return ARN_OK;
}

static void a_straight_stretch_sends_no_trial_far_off(void **state)
{
    const scratch *work = *state;
    double x = 0, furthest = 0;
    const arn_objective groove = {1, 1e9, 1, &furthest, evaluate_groove, go_on};
    assert_int_equal(arn_minimise(work->context, &groove, &x), ARN_OK);
    assert_near(x, 100, 1e-2);
    assert_between(furthest, 99, 500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(it_finds_the_minimum),
        SCRATCH_TEST(it_keeps_to_the_bound),
        SCRATCH_TEST(a_failed_trial_shortens_the_step),
        SCRATCH_TEST(a_straight_stretch_sends_no_trial_far_off),
        SCRATCH_TEST(a_failure_at_the_start_is_final),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
