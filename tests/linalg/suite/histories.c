/* The methods step by step, as the monitor sees them. */
#include "textbook.h"
#include "trial.h"

enum {
    LONGEST_HISTORY = 1100,
    MOST_COLUMNS = 11
};

typedef struct history {
    int length;
    double residual[LONGEST_HISTORY];
} history;

static void record(void *user, int column, int iteration, double residual)
{
    assert_between(column, 0, MOST_COLUMNS - 1);
    history *own = (history *)user + column;
    assert_int_equal(iteration, own->length);
    assert_true(own->length < LONGEST_HISTORY);
    own->residual[own->length++] = residual;
}

/* Returns a history for each column, having checked it against the column's result. */
static const history *watch(fixture *f, const sample *s, arn_solver_options options, int columns,
                            const double *b)
{
    history *histories = ARN_NEW(s->arena, history, MOST_COLUMNS);
    options.monitor = record;
    options.monitor_user = histories;
    open_solver(f, s, options);
    const arn_solve_result *results = attempt(f, 0, columns, b, NULL).results;
    for (int column = 0; column < columns; column++) {
        const history *own = &histories[column];
        assert_int_equal(own->length, results[column].iterations + 1);
        assert_near(own->residual[own->length - 1], results[column].residual, 1e-12);
    }
    for (int column = columns; column < MOST_COLUMNS; column++)
        assert_int_equal(histories[column].length, 0);
    return histories;
}

static void check_history(const history *found, const double *expected, int length)
{
    assert_int_equal(found->length, length);
    for (int step = 0; step < length; step++)
        assert_near(found->residual[step] / expected[step], 1, 1e-7);
}

static void methods_follow_the_textbook(fixture *f)
{
    const int steps = 12, restart = 5;
    EACH_METHOD (method) {
        const lattice box = {{7, 5, 3}, .hubs = 1, .storage = 0.1, .jump = 1};
        const sample *s = sample_for(f, method, box, 2);
        const double *b = random_columns(s, MOST_COLUMNS, 1);
        const arn_solver_options options = OPTIONS(.method = method, .precond = ARN_PRECOND_JACOBI,
                                                   .max_iterations = steps, .restart = restart);
        for (int columns = 1; columns <= MOST_COLUMNS; columns += MOST_COLUMNS - 1) {
            const history *found = watch(f, s, options, columns, b);
            for (int k = 0; k < columns; k++)
                check_history(&found[k],
                              textbook_history(s, method, restart, b + k * s->order, steps),
                              steps + 1);
        }
    }
}

static void bicg_equals_cg_on_a_symmetric_matrix(fixture *f)
{
    const sample *s = box_sample(f, (lattice){{13, 9, 9}, .hubs = 2, .storage = 0.1}, 1, 0);
    const double *b = random_columns(s, 1, 1);
    for (arn_precond precond = ARN_PRECOND_ILU; precond <= ARN_PRECOND_AMG; precond++) {
        arn_solver_options options =
            OPTIONS(.method = ARN_METHOD_CG, .precond = precond, .precision = ARN_PRECISION_DOUBLE);
        const history *of_cg = watch(f, s, options, 1, b);
        options.method = ARN_METHOD_BICG;
        check_history(watch(f, s, options, 1, b), of_cg->residual, of_cg->length);
    }
}

static void gmres_never_rises_and_ends_within_the_order(fixture *f)
{
    /* Its eigenvalues surround the origin, so it takes nearly every step. */
    const sample *s = band_sample(f, 9, 4, 8, 1);
    for (arn_method method = ARN_METHOD_GMRES; method <= ARN_METHOD_FGMRES; method++) {
        const arn_solver_options options =
            OPTIONS(.method = method, .precond = ARN_PRECOND_NONE, .restart = 100);
        const history *found = watch(f, s, options, 1, random_columns(s, 1, 1));
        assert_between(found->length - 1, s->order / 2.0, s->order);
        assert_between(found->residual[found->length - 1], 0, f->options.tolerance);
        for (int step = 1; step < found->length; step++)
            assert_between(found->residual[step], 0, found->residual[step - 1]);
    }
}

/* Single precision gets a thousand iterations, and double the rest. */
static void history_goes_on_when_precision_rises(fixture *f)
{
    const sample *s = box_sample(f, (lattice){{31, 29, 1}, .storage = 1e-3}, 1, 0);
    const arn_solver_options options = OPTIONS(.method = ARN_METHOD_FGMRES, .restart = 1,
                                               .tolerance = 1e-12, .max_iterations = 1010);
    const history *found = watch(f, s, options, 1, random_columns(s, 1, 1));
    assert_int_equal(options_in_force(f).precision, ARN_PRECISION_DOUBLE);
    assert_int_equal(found->length - 1, options.max_iterations);
    assert_between(found->residual[1001], 0, found->residual[1000]);
}

const suite_test HISTORY_TESTS[] = {
    SUITE_TEST(methods_follow_the_textbook, ANY_DEVICE),
    SUITE_TEST(bicg_equals_cg_on_a_symmetric_matrix, ANY_DEVICE),
    SUITE_TEST(gmres_never_rises_and_ends_within_the_order, ANY_DEVICE),
    SUITE_TEST(history_goes_on_when_precision_rises, HOST_ONLY),
    {0},
};
