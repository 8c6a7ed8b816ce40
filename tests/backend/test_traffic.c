/* What passes between the host and a device during a solve.
 * Usage: test_backend_traffic opencl|cuda */
#include "linalg/krylov/scalars.h"
#include "linalg/solver/solver.h"
#include "rig.h"

enum {
    FEW = 4,
    MORE = 10,
    RESTART = 20
};

typedef struct traffic {
    long launches, waits, bytes;
} traffic;

static traffic traffic_so_far(const arn_solver *solver)
{
    const arn_device *device = solver->backend.device;
    return (traffic){device->launches, device->waits, (long)device->bytes_moved};
}

static traffic difference(traffic a, traffic b)
{
    return (traffic){a.launches - b.launches, a.waits - b.waits, a.bytes - b.bytes};
}

/* Of a solve that runs out of iterations, less the bytes of b and x. */
static traffic measure(rig *r, int order, int width, arn_solver_options options, int iterations)
{
    options.size = sizeof options;
    options.device = tested_kind;
    options.threads = 1;
    options.tolerance = 1e-300;
    options.restart = RESTART;
    options.max_iterations = iterations;
    arn_matrix *chain = chain_matrix(r->work, order);
    arn_solver *solver;
    assert_ok(r->context, arn_solver_create(r->context, chain, &options, &solver));

    double *x = whole_numbers(r, (size_t)order * width, 1);
    arn_solve_result results[2 * ARN_PANEL];
    const traffic before = traffic_so_far(solver);
    assert_int_equal(arn_solver_solve(solver, 0, width, x, x, results), ARN_NO_CONVERGENCE);
    traffic used = difference(traffic_so_far(solver), before);
    used.bytes -= (long)(2 * arn_numbering_length(&solver->numbering) * width * sizeof *x);
    assert_int_equal(results[0].iterations, iterations);
    arn_solver_destroy(solver);
    arn_matrix_destroy(chain);
    return used;
}

/* Returns the launches of an iteration. */
static double check_traffic(rig *r, int order, int width, arn_solver_options options)
{
    const long watched = (long)sizeof(double) * WATCHED_SCALARS * width;
    const traffic few = measure(r, order, width, options, FEW);
    const traffic added = difference(measure(r, order, width, options, MORE), few);
    assert_int_equal(added.waits, MORE - FEW);
    assert_int_equal(added.bytes, added.waits * watched);

    /* Besides those: a look at the start and at the verdict, and the solution. */
    assert_between(few.waits, FEW, FEW + 3);
    assert_int_equal(few.bytes, (few.waits - 1) * watched);
    return (double)added.launches / (MORE - FEW);
}

static void methods_fetch_only_their_convergence(void **state)
{
    for (arn_method method = ARN_METHOD_CG; method <= ARN_METHOD_FGMRES; method++) {
        const arn_solver_options options = {.method = method, .precond = ARN_PRECOND_JACOBI};
        const double launches = check_traffic(*state, 100, 1, options);
        assert_between(launches, 3, 20);
        assert_near(check_traffic(*state, 5000, 1, options), launches, 0);
    }
}

static void a_tile_takes_no_more_launches_than_a_column(void **state)
{
    const arn_solver_options options = {.precond = ARN_PRECOND_JACOBI};
    assert_near(check_traffic(*state, 600, 2 * ARN_PANEL, options),
                check_traffic(*state, 600, 1, options), 0);
}

static void preconditioners_move_nothing(void **state)
{
    rig *r = *state;
    arn_matrix *chain = chain_matrix(r->work, 3000);
    double *z = whole_numbers(r, 3000, 1);
    for (arn_precond precond = ARN_PRECOND_NONE; precond <= ARN_PRECOND_CPR; precond++) {
        const arn_solver_options options = {
            .size = sizeof options, .precond = precond, .device = tested_kind, .threads = 1};
        arn_solver *solver;
        assert_ok(r->context, arn_solver_create(r->context, chain, &options, &solver));
        const traffic before = traffic_so_far(solver);
        assert_ok(r->context, arn_solver_precondition(solver, 0, 1, z, z));
        const traffic used = difference(traffic_so_far(solver), before);
        assert_int_equal(used.waits, 1);
        assert_int_equal(used.bytes, 2 * arn_numbering_length(&solver->numbering) * sizeof *z);
        arn_solver_destroy(solver);
    }
    arn_matrix_destroy(chain);
}

int main(int argc, char **argv)
{
    choose_kind(argv[argc - 1]);
    const struct CMUnitTest tests[] = {
        RIG_TEST(methods_fetch_only_their_convergence),
        RIG_TEST(a_tile_takes_no_more_launches_than_a_column),
        RIG_TEST(preconditioners_move_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
