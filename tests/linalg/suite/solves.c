/* Every method with every preconditioner and format, to a true residual. */
#include "trial.h"

#include <math.h>

static void every_method_and_preconditioner_solves(fixture *f)
{
    const struct {
        arn_method method;
        arn_precond precond;
        arn_precision precision;
        arn_format format;
        int block;
    } cases[] = {
        {ARN_METHOD_CG, ARN_PRECOND_JACOBI, ARN_PRECISION_AUTO, ARN_FORMAT_COO, 1},
        {ARN_METHOD_CG, ARN_PRECOND_NONE, ARN_PRECISION_AUTO, ARN_FORMAT_ELL, 1},
        {ARN_METHOD_BICG, ARN_PRECOND_ILU, ARN_PRECISION_DOUBLE, ARN_FORMAT_BSR, 3},
        {ARN_METHOD_BICGSTAB, ARN_PRECOND_ILU, ARN_PRECISION_SINGLE, ARN_FORMAT_SLICED, 2},
        {ARN_METHOD_QMR, ARN_PRECOND_CPR, ARN_PRECISION_DOUBLE, ARN_FORMAT_SLICED, 2},
        {ARN_METHOD_GMRES, ARN_PRECOND_BLOCK_JACOBI, ARN_PRECISION_AUTO, ARN_FORMAT_DIA, 4},
        {ARN_METHOD_FGMRES, ARN_PRECOND_AMG, ARN_PRECISION_SINGLE, ARN_FORMAT_HYB, 1},
    };
    for (int k = 0; k < ARN_COUNT_OF(cases); k++) {
        const lattice box = {{3, 2, 2}, .hubs = 1, .storage = 20};
        const sample *s = sample_for(f, cases[k].method, box, cases[k].block);
        open_solver(f, s,
                    OPTIONS(.method = cases[k].method, .precond = cases[k].precond,
                            .precision = cases[k].precision, .format = cases[k].format,
                            .tolerance = 1e-3, .restart = 3));
        const double *b = random_columns(s, 3, 1);
        assert_int_equal(attempt(f, 0, 1, b, b).results->outcome, ARN_CONVERGED);
        solve(f, k % 2 ? ARN_TRANSPOSED : 0, 3, b);
    }
}

/* Large enough for a second chunk of rows, and a second level of multigrid. */
static void two_levels_reduce_the_residual(fixture *f)
{
    const sample *s = box_sample(f, (lattice){{19, 14, 1}, .hubs = 1, .storage = 0.5}, 1, 0.5);
    const double *b = random_columns(s, 3, 1);
    for (arn_precond precond = ARN_PRECOND_AMG; precond <= ARN_PRECOND_CPR; precond++) {
        const bool is_cpr = precond == ARN_PRECOND_CPR;
        open_solver(f, s,
                    OPTIONS(.precond = precond, .max_iterations = 2,
                            .precision = is_cpr ? ARN_PRECISION_SINGLE : ARN_PRECISION_DOUBLE));
        assert_between(attempt(f, 0, 1, b, NULL).results->residual, 0, 0.05);
        assert_between(attempt(f, ARN_TRANSPOSED, 3, b, NULL).results[2].residual, 0, 0.05);
    }
}

static void every_combination_solves(fixture *f)
{
    int number = 0;
    EACH_METHOD (method)
        EACH_PRECOND (precond) {
            const lattice box = {{5, 4, 4}, .hubs = 2, .storage = 0.3};
            const sample *s = sample_for(f, method, box, 1 + (int)(method + precond) % 4);
            EACH_FORMAT (format) {
                if (!can_pair(method, precond) || skips_case(f, number++, FORMAT_COUNT + 1))
                    continue;
                open_solver(f, s, OPTIONS(.method = method, .precond = precond, .format = format));
                EACH_SIDE (flags)
                    solve(f, flags, 1, random_columns(s, 1, number));
            }
        }
}

static void ragged_sizes_are_solved(fixture *f)
{
    const lattice boxes[] = {{{1, 1, 1}, .storage = 0.3},
                             {{2, 1, 1}, .storage = 0.3},
                             {{7, 1, 1}, .storage = 0.3},
                             {{3, 3, 1}, .storage = 0.3},
                             {{17, 5, 3}, .storage = 0.3},
                             {{17, 5, 3}, .hubs = 2, .storage = 0.3},
                             {{13, 9, 9}, .hubs = 3, .storage = 0.3}};
    int number = 0;
    for (int box = 0; box < ARN_COUNT_OF(boxes); box++)
        EACH_METHOD (method) {
            const sample *s = sample_for(f, method, boxes[box], 1 + (box + (int)method) % 4);
            EACH_PRECOND (precond) {
                if (!can_pair(method, precond) || skips_case(f, number++, 11))
                    continue;
                open_solver(f, s, OPTIONS(.method = method, .precond = precond));
                solve(f, number % 2 ? ARN_TRANSPOSED : 0, 1, random_columns(s, 1, 1));
            }
        }
}

static void unsymmetric_patterns_are_solved(fixture *f)
{
    const sample *samples[] = {irregular_sample(f, 1031, 1), irregular_sample(f, 255, 3),
                               long_row_sample(f, 257, 2)};
    int number = 0;
    for (int k = 0; k < ARN_COUNT_OF(samples); k++)
        for (arn_method method = ARN_METHOD_BICG; method <= ARN_METHOD_FGMRES; method++)
            EACH_PRECOND (precond) {
                if (skips_case(f, number++, 7))
                    continue;
                open_solver(f, samples[k], OPTIONS(.method = method, .precond = precond));
                EACH_SIDE (flags)
                    solve(f, flags, 1, random_columns(samples[k], 1, 1));
            }
}

static int iterations_from(fixture *f, const double *b, const double *guess)
{
    const arn_solve_result result = *attempt(f, 0, 1, b, guess).results;
    assert_int_equal(result.outcome, ARN_CONVERGED);
    return result.iterations;
}

static void good_guesses_help_and_bad_ones_do_no_harm(fixture *f)
{
    EACH_METHOD (method) {
        sample *s = sample_for(f, method, (lattice){{7, 5, 3}, .storage = 0.1}, 2);
        scale_sample(s, 1e5);
        open_solver(f, s, OPTIONS(.method = method, .precond = ARN_PRECOND_BLOCK_JACOBI));
        const double *exact = random_columns(s, 1, 1), *b = product(s, 0, exact);
        const int unaided = iterations_from(f, b, NULL);
        assert_int_equal(iterations_from(f, b, exact), 0);
        assert_int_equal(iterations_from(f, b, zeros(s, 1)), unaided);

        double *guess = random_columns(s, 1, 2);
        assert_between(iterations_from(f, b, scaled_copy(s, 1e12, guess)), 1, 1.2 * unaided);
        combine(s, 1e-6, guess, 1, exact);
        assert_between(iterations_from(f, b, guess), 1, unaided / 2.0);
        guess[3] = NAN;
        assert_int_equal(iterations_from(f, b, guess), unaided);
    }
}

static void extreme_scales_make_no_difference(fixture *f)
{
    const double scales[][2] = {{1e-150, 1e-150}, {1e150, 1e150}, {1e-150, 1e150}, {1e150, 1e-150}};
    int number = 0;
    EACH_METHOD (method)
        EACH_PRECOND (precond)
            for (int k = 0; k < ARN_COUNT_OF(scales); k++) {
                if (!can_pair(method, precond) || skips_case(f, number++, 13))
                    continue;
                sample *s = sample_for(f, method, (lattice){{5, 4, 4}, .storage = 0.3}, 2);
                scale_sample(s, scales[k][0]);
                open_solver(f, s, OPTIONS(.method = method, .precond = precond));
                const double *b = scaled_copy(s, scales[k][1], random_columns(s, 1, 1));
                assert_between(solve(f, 0, 1, b).results->iterations, 1, 100);
                assert_int_equal(options_in_force(f).precision, f->options.precision);
            }
}

/* As finite element codes fix a boundary at zero. */
static void penalty_rows_are_solved(fixture *f)
{
    int number = 0;
    EACH_METHOD (method)
        for (arn_precond precond = ARN_PRECOND_JACOBI; precond <= ARN_PRECOND_CPR; precond++) {
            if (!can_pair(method, precond) || skips_case(f, number++, 4))
                continue;
            sample *s = sample_for(f, method, (lattice){{15, 13, 1}, .storage = 0}, 2);
            double *b = random_columns(s, 1, 1);
            for (int i = 0; i < 15 * s->block; i++) {
                add_triple(s, i, i, 1e30);
                b[i] = 0;
            }
            open_solver(f, s, OPTIONS(.method = method, .precond = precond));
            solve(f, 0, 1, b);
        }
}

/* Diffusion under constraints, whose rows have nothing on the diagonal. */
static void zero_diagonals_are_solved(fixture *f)
{
    sample *s = box_sample(f, (lattice){{5, 4, 1}, .storage = 1}, 1, 0);
    for (int cell = 0; cell < 20; cell += 4) {
        add_triple(s, s->order, cell, 1);
        add_triple(s, cell, s->order, 1);
        s->order++;
    }
    int number = 0;
    for (arn_method method = ARN_METHOD_BICG; method <= ARN_METHOD_FGMRES; method++)
        EACH_PRECOND (precond) {
            if (skips_case(f, number++, 5))
                continue;
            open_solver(f, s, OPTIONS(.method = method, .precond = precond));
            solve(f, 0, 1, random_columns(s, 1, 1));
        }
}

const suite_test SOLVE_TESTS[] = {
    SUITE_TEST(every_method_and_preconditioner_solves, TINY),
    SUITE_TEST(two_levels_reduce_the_residual, TINY),
    SUITE_TEST(every_combination_solves, ANY_DEVICE),
    SUITE_TEST(ragged_sizes_are_solved, ANY_DEVICE),
    SUITE_TEST(unsymmetric_patterns_are_solved, ANY_DEVICE),
    SUITE_TEST(good_guesses_help_and_bad_ones_do_no_harm, ANY_DEVICE),
    SUITE_TEST(extreme_scales_make_no_difference, ANY_DEVICE),
    SUITE_TEST(penalty_rows_are_solved, ANY_DEVICE),
    SUITE_TEST(zero_diagonals_are_solved, ANY_DEVICE),
    {0},
};
