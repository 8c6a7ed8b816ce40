/* Incomplete WZ, as a preconditioner and as a solver. */
#include "sample.h"

#include "linalg/cuthill.h"

#include <math.h>
#include <stdlib.h>

enum {
    SIDE = 13
};

/* Five points on a strip, which falls into two pieces. */
static sample strip(int order, flavour kind)
{
    const sample s = make_sample(ARN_WZ_INCOMPLETE, order, SIDE, kind);
    for (int i = 0; i < order; i++)
        ROW_COLUMNS (&s, i, j) {
            const bool is_kept =
                abs(i - j) % SIDE <= (i / SIDE == j / SIDE) && (i < order / 4) == (j < order / 4);
            if (is_kept)
                continue;
            *entry_of(&s, i, i) -= 0.999 * copysign(*entry_of(&s, i, j), *entry_of(&s, i, i));
            *entry_of(&s, i, j) = 0;
        }
    return s;
}

static arn_solver *create_solver(const arn_matrix *matrix, arn_solver_options options)
{
    options.size = sizeof options;
    options.precond = ARN_PRECOND_IWZ;
    options.across_ranks = true;
    options.device = device;
    arn_solver *solver;
    assert_ok(context, arn_solver_create(context, matrix, &options, &solver));
    return solver;
}

static void it_is_exact_if_nothing_is_dropped(void **state)
{
    (void)state;
    const int orders[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 200, 201, 202};
    for (int k = 0; k < ARN_COUNT_OF(orders); k++) {
        const int n = orders[k], columns = 1 + k % 2 * 9;
        const sample s = strip(n, k % 2 ? NEGATIVE : NO_MARGIN);
        const arn_solver_options options = {.method = k % 2 ? ARN_METHOD_GMRES : ARN_METHOD_CG,
                                            .threads = 1 + k % 3,
                                            .drop_tolerance = 1e-300,
                                            .fill = n,
                                            .partitions = 1 + k * 5 % 7};
        arn_solver *solver = create_solver(matrix_of(&s), options);
        const double *x = random_numbers((size_t)n * columns);
        double *y = ARN_NEW(&arena, double, (size_t)n *columns);
        for (int flags = 0; flags <= ARN_TRANSPOSED; flags++) {
            assert_ok(context, arn_solver_multiply(solver, flags, columns, x, y));
            assert_ok(context, arn_solver_precondition(solver, flags, columns, y, y));
            for (int i = 0; i < n * columns; i++)
                assert_near(y[i], x[i], 1e-11);
        }
        arn_solver_destroy(solver);
    }
}

static double dot(int count, const double *x, const double *y)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += x[i] * y[i];
    return sum;
}

/* With so little fill, only a true transpose passes. For CG it is its own. */
void every_krylov_method_takes_incomplete_wz(void **state)
{
    (void)state;
    const int n = 20 * SIDE;
    for (arn_method method = ARN_METHOD_CG; arn_method_name(method); method++) {
        if (device != ARN_DEVICE_CPU && method != ARN_METHOD_BICG)
            continue;
        const sample s = strip(n, method == ARN_METHOD_CG ? NO_MARGIN : NEGATIVE);
        const arn_solver_options options = {
            .method = method, .threads = 1 + (int)method % 3, .fill = 3, .partitions = 4};
        arn_solver *solver = create_solver(matrix_of(&s), options);
        const double *b = random_numbers(2L * n);
        double *x = ARN_NEW(&arena, double, 2L * n);
        assert_ok(context, arn_solver_precondition(solver, 0, 1, b, x));
        assert_ok(context,
                  arn_solver_precondition(solver, method != ARN_METHOD_CG, 1, b + n, x + n));
        assert_near(dot(n, b + n, x) / dot(n, b, x + n), 1, 1e-12);

        arn_solve_result result;
        assert_ok(context, arn_solver_solve(solver, 0, 1, b, x, &result));
        assert_in_range(result.iterations, 2, 25);
        assert_between(backward_error(&s, b, x), 0, 1e-8);
        arn_solver_destroy(solver);
    }
}

static void the_solver_takes_few_steps_whatever_the_flavour(void **state)
{
    (void)state;
    for (flavour kind = STRICT; kind < FLAVOURS; kind++)
        for (int n = 1; n < 1000; n *= 7) {
            const sample s = strip(n, kind == BY_COLUMNS ? STRICT : kind);
            const double *b = product_with(&s, 3, random_numbers(3L * n));
            double *x = ARN_NEW(&arena, double, 3L * n);
            arn_wz_result results[3];
            arn_wz *factors = factor_sample(&s, options_with(1 + (int)kind % 3, (int)kind));
            assert_ok(context, arn_wz_solve(factors, 3, b, x, results));
            assert_in_range(results[2].iterations, 1, 5);
            assert_between(results[2].residual, 0, 1e-8);
            assert_between(backward_error(&s, b + 2L * n, x + 2L * n), 0, 1e-8);
            arn_arena_release(&arena);
        }
}

/* Two paths, with their vertices shuffled, and a vertex on its own. */
static void reordering_finds_a_hidden_band(void **state)
{
    (void)state;
    enum {
        VERTICES = 101
    };
    int edges[VERTICES][2], count = 0, order[VERTICES], position[VERTICES];
    for (int k = 1; k < VERTICES - 1; k++)
        if (k != 40) {
            edges[count][0] = k * 37 % VERTICES;
            edges[count++][1] = (k + 1) * 37 % VERTICES;
        }
    arn_csr graph;
    assert_ok(context, arn_csr_from_edges(&arena, VERTICES, count, (const int(*)[2])edges, &graph));
    assert_ok(context, arn_reverse_cuthill_mckee(&arena, &graph, order));
    for (int k = 0; k < VERTICES; k++)
        position[order[k]] = k;
    for (int k = 0; k < count; k++)
        assert_int_equal(abs(position[edges[k][0]] - position[edges[k][1]]), 1);
}

const struct CMUnitTest INCOMPLETE_TESTS[] = {
    cmocka_unit_test(it_is_exact_if_nothing_is_dropped),
    cmocka_unit_test(the_solver_takes_few_steps_whatever_the_flavour),
    cmocka_unit_test(reordering_finds_a_hidden_band),
    {0}};
