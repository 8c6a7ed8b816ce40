/* Many right-hand sides at once. */
#include "trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const lattice SMALL_BOX = {{5, 4, 4}, .hubs = 1, .storage = 2};

/* The guesses are good to different numbers of digits, so the columns end at different times. */
static void check_columns_against_lone_solves(fixture *f, int flags)
{
    enum {
        ZERO_COLUMN = 1,
        NAN_COLUMN = 4,
        COLUMNS = 11
    };
    const sample *s = f->sample;
    const int n = s->order;
    double *b = zeros(s, COLUMNS), *guess = random_columns(s, COLUMNS, 1);
    for (int column = 0; column < COLUMNS; column++) {
        const double *exact = scaled_copy(s, pow(1e3, column), random_columns(s, 1, 2 + column));
        combine(s, 0, b + column * n, column != ZERO_COLUMN, product(s, flags, exact));
        combine(s, pow(1e2, column), guess + column * n, 1, exact);
    }
    b[NAN_COLUMN * n + 7] = NAN;

    const solution together = attempt(f, flags, COLUMNS, b, guess);
    assert_contains(arn_context_message(f->context), "column 5, counting from 1; 1 of the 11");
    assert_true(together.results[0].iterations > together.results[7].iterations);
    for (int column = 0; column < COLUMNS; column++) {
        const arn_solve_result result = together.results[column];
        assert_int_equal(result.outcome, column == NAN_COLUMN ? ARN_NOT_FINITE : ARN_CONVERGED);
        if (column == NAN_COLUMN || skips_case(f, column, 3))
            continue;
        const solution alone = attempt(f, flags, 1, b + column * n, guess + column * n);
        assert_int_equal(result.iterations, alone.results->iterations);
        assert_near(distance(s, together.x + column * n, alone.x), 0, 1e-10);
    }
}

static void columns_converge_on_their_own(fixture *f)
{
    int number = 0;
    EACH_METHOD (method)
        EACH_PRECOND (precond) {
            if (!can_pair(method, precond) || skips_case(f, ++number, 2))
                continue;
            /* Well conditioned, since BiCG magnifies rounding from one step to the next. */
            const lattice box = {{7, 5, 4}, .hubs = 1, .storage = 10};
            open_solver(f, sample_for(f, method, box, 1 + (int)(method + precond) % 4),
                        OPTIONS(.method = method, .precond = precond, .restart = 6,
                                .precision = ARN_PRECISION_DOUBLE,
                                .format = 1 + number % FORMAT_COUNT));
            check_columns_against_lone_solves(f, number % 3 ? 0 : ARN_TRANSPOSED);
        }
}

static void tiles_are_preconditioned_as_lone_columns(fixture *f)
{
    const int columns = 9;
    const lattice box = {{13, 9, 9}, .hubs = 3, .storage = 0.1};
    int number = 0;
    for (int block = 1; block <= ARN_MAX_BLOCK_SIZE; block++) {
        const sample *s = box_sample(f, box, block, 0.5);
        const double *r = random_columns(s, columns, 1);
        for (arn_precond precond = ARN_PRECOND_ILU; precond <= ARN_PRECOND_CPR; precond++) {
            if (skips_case(f, number++, 2))
                continue;
            open_solver(f, s, OPTIONS(.precond = precond, .precision = ARN_PRECISION_SINGLE));
            EACH_SIDE (flags) {
                const double *z = preconditioned(f, flags, columns, r);
                for (int first = 0; first < columns * s->order; first += 4 * s->order) {
                    const double *alone = preconditioned(f, flags, 1, r + first);
                    assert_near(distance(s, z + first, alone), 0, 1e-5);
                }
            }
        }
    }
}

static void thousands_of_columns_are_solved(fixture *f)
{
    const sample *s = box_sample(f, (lattice){{3, 2, 2}, .storage = 2}, 2, 0.5);
    open_solver(f, s, ARN_SOLVER_OPTIONS_INIT);
    const double *b = random_columns(s, 2051, 1);
    solve(f, 0, 2048, b);
    solve(f, ARN_TRANSPOSED, 2051, b);
}

/* The caller of arn_solver_solve_tiles. A column of -1 stands for none. */
typedef struct caller {
    fixture *f;
    int flags;
    int refuses_to_supply, refuses_to_take, spoils;

    const double *b;
    int supplied, taken, widest, failures;
} caller;

static arn_status supply(void *user, int first, int count, double *b)
{
    caller *c = user;
    const int n = c->f->sample->order;
    assert_int_equal(first, c->supplied);
    assert_int_equal(first, c->taken);
    for (int i = 0; i < count * n; i++)
        assert_near(b[i], 0, 0);
    c->supplied += count;
    c->widest = count > c->widest ? count : c->widest;

    memcpy(b, c->b + first * n, sizeof(double) * count * n);
    if (c->spoils >= first && c->spoils < c->supplied)
        b[(c->spoils - first) * n] = NAN;
    return c->refuses_to_supply >= first && c->refuses_to_supply < c->supplied ? ARN_BAD_INPUT
                                                                               : ARN_OK;
}

static arn_status take(void *user, int first, int count, const double *x,
                       const arn_solve_result *results)
{
    caller *c = user;
    const int n = c->f->sample->order;
    assert_int_equal(first, c->taken);
    c->taken += count;
    assert_int_equal(c->taken, c->supplied);
    for (int k = 0; k < count; k++) {
        check_result(c->f, c->flags, c->b + (first + k) * n, x + k * n, results[k]);
        c->failures += results[k].outcome != ARN_CONVERGED;
    }
    return c->refuses_to_take >= first && c->refuses_to_take < c->taken ? ARN_IO_ERROR : ARN_OK;
}

enum {
    SUPPLIED_COLUMNS = 43
};

static caller willing_caller(fixture *f, int flags)
{
    return (caller){f, flags, -1, -1, -1, .b = random_columns(f->sample, SUPPLIED_COLUMNS, 1)};
}

static arn_status call(caller *c)
{
    return arn_solver_solve_tiles(c->f->solver, c->flags, SUPPLIED_COLUMNS, supply, take, c);
}

static int widest_tile(fixture *f, int flags)
{
    caller c = willing_caller(f, flags);
    assert_ok(f->context, call(&c));
    assert_int_equal(c.taken, SUPPLIED_COLUMNS);
    assert_int_equal(c.failures, 0);
    return c.widest;
}

static void memory_budget_narrows_the_tiles(fixture *f)
{
    const sample *s = box_sample(f, SMALL_BOX, 2, 0.5);
    open_solver(f, s, ARN_SOLVER_OPTIONS_INIT);
    const int unlimited = widest_tile(f, 0);
    assert_between(unlimited, 8, SUPPLIED_COLUMNS);
    assert_int_equal(widest_tile(f, ARN_TRANSPOSED), unlimited);

    assert_int_equal(try_solver(f, s, OPTIONS(.memory_budget = 1000)), ARN_BAD_INPUT);
    const char *message = arn_context_message(f->context), *lead = "expected at least ";
    assert_contains(message, "memory budget");
    assert_contains(message, lead);
    const double least = 1e6 * strtod(strstr(message, lead) + strlen(lead), NULL);

    /* What the message asks for must do. */
    open_solver(f, s, OPTIONS(.memory_budget = (size_t)least));
    solve(f, 0, 9, random_columns(s, 9, 1));
    open_solver(f, s, OPTIONS(.memory_budget = (size_t)(1.1 * least)));
    assert_int_equal(widest_tile(f, 0), 1);
    open_solver(f, s, OPTIONS(.memory_budget = (size_t)(4 * least)));
    assert_between(widest_tile(f, 0), 8, SUPPLIED_COLUMNS - 1);
}

static void callers_can_stop_and_columns_can_fail(fixture *f)
{
    open_solver(f, box_sample(f, SMALL_BOX, 2, 0.5), ARN_SOLVER_OPTIONS_INIT);
    caller c = willing_caller(f, 0);
    c.refuses_to_supply = 20;
    assert_int_equal(call(&c), ARN_BAD_INPUT);
    assert_between(c.taken, 0, 20);

    c = willing_caller(f, 0);
    c.refuses_to_take = 0;
    assert_int_equal(call(&c), ARN_IO_ERROR);
    assert_int_equal(c.supplied, c.widest);

    c = willing_caller(f, 0);
    c.spoils = 20;
    assert_int_equal(call(&c), ARN_NO_CONVERGENCE);
    assert_int_equal(c.taken, SUPPLIED_COLUMNS);
    assert_int_equal(c.failures, 1);
    assert_contains(arn_context_message(f->context), "column 21,");
}

static void threads_do_not_change_a_bit(fixture *f)
{
    const int columns = 9; /* a tile, and one alone */
    const lattice box = {{13, 9, 9}, .hubs = 3, .storage = 0.1};
    EACH_METHOD (method) {
        const sample *s = sample_for(f, method, box, 2);
        const double *b = random_columns(s, columns, 1), *expected = NULL;
        for (int threads = 1; threads <= 3; threads++) {
            open_solver(f, s,
                        OPTIONS(.method = method, .precond = (arn_precond)method,
                                .format = 1 + method, .max_iterations = 4, .threads = threads));
            assert_int_equal(f->options.threads, threads);
            const double *x = attempt(f, 0, columns, b, NULL).x;
            assert_between(norm(s, x), 1, INFINITY);
            expected = expected ? expected : x;
            assert_memory_equal(x, expected, sizeof(double) * columns * s->order);
        }
    }
}

const suite_test COLUMN_TESTS[] = {
    SUITE_TEST(columns_converge_on_their_own, ANY_DEVICE),
    SUITE_TEST(tiles_are_preconditioned_as_lone_columns, ANY_DEVICE),
    SUITE_TEST(thousands_of_columns_are_solved, ANY_DEVICE),
    SUITE_TEST(memory_budget_narrows_the_tiles, ANY_DEVICE),
    SUITE_TEST(callers_can_stop_and_columns_can_fail, ANY_DEVICE),
    SUITE_TEST(threads_do_not_change_a_bit, HOST_ONLY),
    {0},
};
