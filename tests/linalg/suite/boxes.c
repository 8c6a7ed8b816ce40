/* Semicoarsening multigrid, which needs a grid. */
#include "trial.h"

#include <math.h>
#include <string.h>

typedef struct rock {
    int size[3];
    double anisotropy[3]; /* decades by which each axis conducts better */
    double jump;          /* decades between the cubes of a coarse chequerboard */
    double drift;
    bool is_closed;     /* otherwise a corner is held, as by a well */
    int inactive_every; /* such cells have a row of the identity */
} rock;

static int cells_of(const rock *r)
{
    return r->size[0] * r->size[1] * r->size[2];
}

static double resistance(const rock *r, int cell)
{
    if (r->inactive_every && cell % r->inactive_every == 3)
        return INFINITY;
    int cubes = 0;
    for (int axis = 0; axis < 3; cell /= r->size[axis++])
        cubes += 3 * (cell % r->size[axis]) / r->size[axis];
    return cubes % 2 ? pow(10, r->jump) : 1;
}

static sample *rock_sample(fixture *f, const rock *r)
{
    sample *s = empty_sample(f, "rock", cells_of(r), 1);
    for (int cell = 0; cell < s->order; cell++) {
        const bool is_held = isinf(resistance(r, cell)) || (cell == 0 && !r->is_closed);
        add_triple(s, cell, cell, is_held ? 1 : r->inactive_every ? 1e-6 : 0);
        for (int axis = 0, stride = 1; axis < 3; stride *= r->size[axis++]) {
            const int next = cell + stride;
            if (cell / stride % r->size[axis] + 1 == r->size[axis])
                continue;
            const double conductance =
                2 * pow(10, r->anisotropy[axis]) / (resistance(r, cell) + resistance(r, next));
            add_triple(s, cell, cell, conductance * (1 + r->drift));
            add_triple(s, next, cell, -conductance * (1 + r->drift));
            add_triple(s, next, next, conductance);
            add_triple(s, cell, next, -conductance);
        }
    }
    return s;
}

static const sample *open_on(fixture *f, const rock *r, arn_solver_options options)
{
    const sample *s = rock_sample(f, r);
    memcpy(options.grid, r->size, sizeof options.grid);
    open_solver(f, s, options);
    assert_int_equal(f->options.precond, ARN_PRECOND_SMG);
    return s;
}

/* The factor by which the last of several cycles shrinks the energy norm of a random error. Once
 * the error is down to rounding, there is nothing left to measure. */
static double contraction(fixture *f, rock r)
{
    const sample *s = open_on(f, &r, OPTIONS(.precision = ARN_PRECISION_DOUBLE));
    double *error = random_columns(s, 1, 1), factor = NAN;
    const double first = sqrt(dot(s, error, product(s, 0, error)));
    double before = first;
    for (int cycle = 0; cycle < 6 && !(before < 1e-4 * first); cycle++) {
        combine(s, 1, error, -1, preconditioned(f, 0, 1, product(s, 0, error)));
        const double after = sqrt(fabs(dot(s, error, product(s, 0, error))));
        factor = after / before;
        before = after;
    }
    print_message("%d x %d x %d: contraction %.3f\n", r.size[0], r.size[1], r.size[2], factor);
    return factor;
}

static void check_under_refinement(fixture *f, rock r, double slowest)
{
    for (int n = 9; n <= 36; n *= 2) {
        memcpy(r.size, (int[]){n, n + 1, n}, sizeof r.size);
        assert_between(contraction(f, r), 0, slowest);
    }
}

static void contraction_holds_under_refinement(fixture *f)
{
    check_under_refinement(f, (rock){.is_closed = true}, 0.3);
    check_under_refinement(f, (rock){.jump = 6}, 0.5);
    for (int axis = 0; axis < 3; axis++) {
        rock r = {.is_closed = true};
        r.anisotropy[axis] = 4;
        check_under_refinement(f, r, 0.3);
    }
}

static void grids_of_any_size_are_solved(fixture *f)
{
    const int sizes[][3] = {{1, 1, 1}, {2, 1, 1},  {1, 7, 1},  {1, 1, 37}, {2, 2, 2},  {13, 9, 1},
                            {1, 6, 5}, {7, 1, 16}, {4, 5, 17}, {5, 4, 32}, {37, 34, 3}};
    for (int k = 0; k < ARN_COUNT_OF(sizes); k++) {
        const rock r = {{sizes[k][0], sizes[k][1], sizes[k][2]}, .jump = 2, .drift = k % 2 * 0.3};
        const sample *s =
            open_on(f, &r, OPTIONS(.format = k % (FORMAT_COUNT + 1), .max_iterations = 25));
        EACH_SIDE (flags)
            solve(f, flags, k == 8 ? 3 : 1, random_columns(s, 3, k));
    }
}

static void inactive_cells_and_closed_sides_are_solved(fixture *f)
{
    const rock rocks[] = {{{11, 9, 7}, .inactive_every = 5},
                          {{11, 9, 7}, .jump = 3, .is_closed = true},
                          {{12, 8, 1}, .is_closed = true},
                          {{1, 1, 9}, .is_closed = true}};
    for (int k = 0; k < ARN_COUNT_OF(rocks); k++) {
        const sample *s =
            open_on(f, &rocks[k], OPTIONS(.method = ARN_METHOD_CG, .max_iterations = 25));
        solve(f, 0, 1, product(s, 0, random_columns(s, 1, 1)));
    }
}

static void a_cycle_is_a_solver(fixture *f)
{
    const rock r = {{9, 8, 7}, .jump = 1};
    const sample *s =
        open_on(f, &r, OPTIONS(.method = ARN_METHOD_RICHARDSON, .max_iterations = 30));
    solve(f, 0, 1, random_columns(s, 1, 1));
}

/* For a symmetric matrix the cycle must be its own transpose. */
static void the_transposed_cycle_is_the_transpose(fixture *f)
{
    for (int drifts = 0; drifts < 2; drifts++) {
        const rock r = {{7, 6, 19}, .jump = 1, .drift = 0.2 * drifts};
        const sample *s = open_on(f, &r, OPTIONS(.precision = ARN_PRECISION_DOUBLE));
        const double *u = random_columns(s, 1, 1), *v = random_columns(s, 1, 2);
        const double *of_u = preconditioned(f, 0, 1, u);
        const double *of_v = preconditioned(f, drifts ? ARN_TRANSPOSED : 0, 1, v);
        assert_near((dot(s, of_u, v) - dot(s, u, of_v)) / (norm(s, of_u) * norm(s, v)), 0, 1e-12);
    }
}

static void every_back_end_has_the_same_cycle(fixture *f)
{
    const rock r = {{10, 7, 21}, .jump = 2, .drift = 0.3};
    const sample *s = open_on(f, &r, OPTIONS(.precision = ARN_PRECISION_DOUBLE, .threads = 3));
    const double *b = random_columns(s, 1, 1), *own = preconditioned(f, 0, 1, b);
    const arn_device_kind device = f->device;
    f->device = ARN_DEVICE_CPU;
    open_on(f, &r, OPTIONS(.precision = ARN_PRECISION_DOUBLE));
    assert_near(distance(s, own, preconditioned(f, 0, 1, b)), 0,
                device == ARN_DEVICE_CPU ? 0 : 1e-9);
}

static void cpr_takes_it_for_the_pressure(fixture *f)
{
    const sample *s = flood_sample(f, (lattice){{4, 3, 5}, .hubs = 1, .storage = 0.01});
    open_solver(f, s, OPTIONS(.grid = {4, 3, 5}, .tolerance = 0.1, .max_iterations = 4));
    assert_int_equal(f->options.precond, ARN_PRECOND_CPR);
    solve(f, 0, 1, random_columns(s, 1, 1));

    const rock r = {{3, 2, 1}, .drift = 0.3};
    s = open_on(f, &r,
                OPTIONS(.method = ARN_METHOD_RICHARDSON, .tolerance = 0.1, .max_iterations = 4));
    solve(f, 0, 1, random_columns(s, 1, 1));
}

static void cpr_with_it_has_a_transpose_and_beats_ilu(fixture *f)
{
    const sample *s =
        flood_sample(f, (lattice){{19, 17, 9}, .hubs = 3, .storage = 1e-4, .jump = 1});
    const double *u = random_columns(s, 1, 1), *v = random_columns(s, 1, 2);
    open_solver(f, s, OPTIONS(.precond = ARN_PRECOND_ILU));
    const int with_ilu = solve(f, 0, 1, u).results->iterations;
    open_solver(f, s, OPTIONS(.grid = {19, 17, 9}, .precision = ARN_PRECISION_DOUBLE));
    EACH_SIDE (flags)
        assert_between(solve(f, flags, 1, u).results->iterations, 1, with_ilu / 2.0);
    const double *of_u = preconditioned(f, 0, 1, u),
                 *of_v = preconditioned(f, ARN_TRANSPOSED, 1, v);
    assert_near((dot(s, of_u, v) - dot(s, u, of_v)) / (norm(s, of_u) * norm(s, v)), 0, 1e-12);
}

static void a_matrix_that_does_not_fit_is_refused(fixture *f)
{
    const struct {
        arn_solver_options options;
        const char *cause;
    } cases[] = {
        {OPTIONS(.grid = {3, 4, 2}), "entry (1, 5) joins the cells (1, 1, 1) and (2, 2, 1)"},
        {OPTIONS(.grid = {2, 2, 6}), "entry (1, 13) joins the cells (1, 1, 1) and (1, 1, 4)"},
        {OPTIONS(.grid = {4, 3, 3}), "expected 24 cells"},
        {OPTIONS(.grid = {4, 3, 1}), "expected 24 cells"},
        {OPTIONS(.grid = {4, -3, -2}), "expected 24 cells"},
        {OPTIONS(.precond = ARN_PRECOND_SMG), "no grid"},
        {OPTIONS(.precond = ARN_PRECOND_ILU, .grid = {4, 3, 2}), "ilu takes no grid"},
    };
    sample *s = rock_sample(f, &(rock){.size = {4, 3, 2}});
    for (int k = 0; k < ARN_COUNT_OF(cases); k++) {
        assert_int_equal(try_solver(f, s, cases[k].options), ARN_BAD_INPUT);
        assert_contains(arn_context_message(f->context), cases[k].cause);
    }
    add_triple(s, 3, 4, -1); /* from the end of one line to the start of the next */
    assert_int_equal(try_solver(f, s, OPTIONS(.grid = {4, 3, 2})), ARN_BAD_INPUT);
    assert_contains(arn_context_message(f->context), "entry (4, 5)");
}

const suite_test BOX_TESTS[] = {
    SUITE_TEST(cpr_takes_it_for_the_pressure, TINY),
    SUITE_TEST(grids_of_any_size_are_solved, ANY_DEVICE),
    SUITE_TEST(inactive_cells_and_closed_sides_are_solved, ANY_DEVICE),
    SUITE_TEST(every_back_end_has_the_same_cycle, ANY_DEVICE),
    SUITE_TEST(contraction_holds_under_refinement, HOST_ONLY),
    SUITE_TEST(a_cycle_is_a_solver, HOST_ONLY),
    SUITE_TEST(the_transposed_cycle_is_the_transpose, HOST_ONLY),
    SUITE_TEST(cpr_with_it_has_a_transpose_and_beats_ilu, HOST_ONLY),
    SUITE_TEST(a_matrix_that_does_not_fit_is_refused, HOST_ONLY),
    {0},
};
