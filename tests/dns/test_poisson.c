/* Every solver that can take a geometry, on one with a known answer. */
#include "trial.h"

#include <math.h>

/* The pressures are held against each other by their gradients, which have no free constant. */
static const arn_dns_poisson *assert_solved(scratch *work, shape chosen, int order,
                                            arn_dns_poisson_options options)
{
    arn_dns_flow *flow =
        flow_of(work, problem_of(work, chosen, order), (arn_dns_numerics){.poisson = options});
    double *known = random_pressure(work, flow, 1), *error = new_state(work, flow);
    arn_dns_laplacian(&flow->grid, known, flow->pressure);
    assert_ok(work->context, arn_dns_solve_poisson(&flow->poisson, 1e-10, flow->pressure));
    arn_dns_correct(&flow->grid, 1, known, 0, error);
    assert_between(velocity_dot(flow, error, error), 1, INFINITY);
    arn_dns_correct(&flow->grid, -1, flow->pressure, 0, error);
    assert_between(sqrt(velocity_dot(flow, error, error)), 0, 1e-10);
    return &flow->poisson;
}

static void all_methods_find_the_same_pressure(void **state)
{
    static const int DIRECT[] = {0, 1, 3, 100};
    for (shape chosen = 0; chosen < SHAPES; chosen++)
        for (int order = 2; order <= 4; order += 2) {
            const arn_dns_method simplest =
                assert_solved(*state, chosen, order, (arn_dns_poisson_options){0})->method;
            assert_int_equal(simplest, chosen < FLAT_BOX ? ARN_DNS_SEPARABLE
                                       : chosen < BLOCKS ? ARN_DNS_PLANES
                                                         : ARN_DNS_TWO_LEVEL);
            for (arn_dns_method method = simplest; method <= ARN_DNS_TWO_LEVEL; method++)
                for (int n = 0; n < 2 * ARN_COUNT_OF(DIRECT); n++)
                    assert_solved(*state, chosen, order,
                                  (arn_dns_poisson_options){method, DIRECT[n / 2], n % 2});
        }
}

static void two_mirrors_make_four_problems_of_a_quarter_of_the_size(void **state)
{
    const arn_dns_planes *planes =
        &assert_solved(*state, MIRRORED, 4, (arn_dns_poisson_options){.direct = 2})->planes;
    assert_int_equal(planes->section.parities, 4);
    assert_int_equal(planes->section.nodes, 6 * 5);
    assert_int_equal(planes->schur.count, 2 * 4);
    assert_true(planes->batch.panel_iterations > 0);
}

static void the_second_level_leaves_few_iterations(void **state)
{
    for (int order = 2; order <= 4; order += 2)
        assert_between(assert_solved(*state, CUBE, order, (arn_dns_poisson_options){0})->iterations,
                       1, 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(all_methods_find_the_same_pressure),
        SCRATCH_TEST(two_mirrors_make_four_problems_of_a_quarter_of_the_size),
        SCRATCH_TEST(the_second_level_leaves_few_iterations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
