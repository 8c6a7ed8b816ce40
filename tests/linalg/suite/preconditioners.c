/* The preconditioners against their definitions, and against what they are for. */
#include "trial.h"

#include <math.h>

static double accuracy(const fixture *f)
{
    return f->options.precision == ARN_PRECISION_DOUBLE ? 1e-11 : 2e-5;
}

static arn_precision precision_of_case(int number)
{
    return number % 2 ? ARN_PRECISION_SINGLE : ARN_PRECISION_DOUBLE;
}

/* The solver's preconditioner must be the inverse of `m`, on one column and on a tile. */
static void check_inverts(fixture *f, const sample *m)
{
    EACH_SIDE (flags)
        for (int columns = 1; columns <= 3; columns += 2) {
            const double *r = random_columns(m, columns, 1);
            const double *z = preconditioned(f, flags, columns, r);
            for (int first = 0; first < columns * m->order; first += m->order)
                assert_near(distance(m, product(m, flags, z + first), r + first), 0, accuracy(f));
        }
}

static sample *diagonal_part(fixture *f, const sample *s, int block)
{
    sample *part = empty_sample(f, "a diagonal", s->order, 1);
    for (int k = 0; k < s->count; k++)
        if (s->row[k] / block == s->column[k] / block)
            add_triple(part, s->row[k], s->column[k], s->value[k]);
    return part;
}

static void jacobi_inverts_the_diagonal(fixture *f)
{
    int number = 0;
    for (int block = 1; block <= ARN_MAX_BLOCK_SIZE; block++)
        EACH_FORMAT (format) {
            if (skips_case(f, number++, 5))
                continue;
            const sample *s = irregular_sample(f, 257, block);
            open_solver(f, s, OPTIONS(.precond = ARN_PRECOND_JACOBI, .format = format));
            check_inverts(f, diagonal_part(f, s, 1));

            s = band_sample(f, 257, block, 1, 1);
            open_solver(f, s, OPTIONS(.precond = ARN_PRECOND_BLOCK_JACOBI, .format = format));
            check_inverts(f, diagonal_part(f, s, block));
        }
}

/* The last shape is cliques, which have no fill in any order, however it is split into parts. */
static void ilu_is_exact_without_fill(fixture *f)
{
    const struct {
        int vertices, width, stride;
    } shapes[] = {{1, 1, 1}, {2, 1, 1}, {257, 1, 1}, {41, 3, 1}, {9, 8, 1}, {1031, 4, 207}};
    int number = 0;
    for (int shape = 0; shape < ARN_COUNT_OF(shapes); shape++)
        for (int block = 1; block <= ARN_MAX_BLOCK_SIZE; block++)
            for (int turn = 0; turn < 2; turn++, number++) {
                if (skips_case(f, number, 3))
                    continue;
                const sample *s = band_sample(f, shapes[shape].vertices, block, shapes[shape].width,
                                              shapes[shape].stride);
                open_solver(f, s,
                            OPTIONS(.precond = ARN_PRECOND_ILU,
                                    .precision = precision_of_case(turn),
                                    .format = 1 + number % FORMAT_COUNT));
                check_inverts(f, s);
            }
}

static void check_ilu_on_pattern(fixture *f, const sample *s)
{
    const int n = s->order;
    open_solver(f, s, OPTIONS(.precond = ARN_PRECOND_ILU, .precision = ARN_PRECISION_DOUBLE));
    double *identity = zeros(s, n);
    for (int i = 0; i < n; i++)
        identity[i * n + i] = 1;
    const double *m = dense_inverse(s, preconditioned(f, 0, n, identity)), *a = dense_matrix(s);
    for (int k = 0; k < s->count; k++) {
        const int place = s->column[k] * n + s->row[k];
        assert_near(m[place], a[place], accuracy(f));
    }

    double fill = 0;
    for (int place = 0; place < n * n; place++)
        fill += fabs(m[place] - a[place]);
    assert_between(fill, 0.1, INFINITY);
}

static sample *with_full_rows(sample *s)
{
    for (int full = 0; full < s->order; full += s->order / 3)
        for (int i = 0; i < s->order; i++) {
            add_triple(s, full, i, 0.01);
            add_triple(s, i, full, -0.2);
        }
    return s;
}

static void ilu_equals_the_matrix_on_its_pattern(fixture *f)
{
    for (int block = 1; block <= ARN_MAX_BLOCK_SIZE; block++) {
        const lattice box = {{4, 3, 3}, .hubs = 2, .storage = 0.1};
        check_ilu_on_pattern(f, box_sample(f, box, block, 0.5));
        check_ilu_on_pattern(f, irregular_sample(f, 31, block));
    }
    check_ilu_on_pattern(f, with_full_rows(irregular_sample(f, 101, 1)));
}

/* <M^-1 r, s> = <r, N^-1 s>, where N is M' or, with no flags, M. The scale is that of such a
 * product of random vectors. */
static void check_adjoint(fixture *f, int flags)
{
    const sample *m = f->sample;
    const double *r = random_columns(m, 1, 1), *s = random_columns(m, 1, 2);
    const double *of_r = preconditioned(f, 0, 1, r), *of_s = preconditioned(f, flags, 1, s);
    const double scale = norm(m, of_r) * norm(m, s) / sqrt(m->order);
    assert_near((dot(m, of_r, s) - dot(m, r, of_s)) / scale, 0, accuracy(f));
}

static void transposed_preconditioners_are_the_transposes(fixture *f)
{
    const lattice box = {{13, 9, 9}, .hubs = 4, .storage = 0.01, .jump = 1};
    const sample *samples[] = {flood_sample(f, box), box_sample(f, box, 1, 2),
                               irregular_sample(f, 255, 3), irregular_sample(f, 7, 4)};
    int number = 0;
    for (int k = 0; k < ARN_COUNT_OF(samples); k++)
        for (arn_precond precond = ARN_PRECOND_JACOBI; precond <= ARN_PRECOND_CPR; precond++)
            for (int turn = 0; turn < 2; turn++) {
                if (skips_case(f, number++, 3))
                    continue;
                open_solver(f, samples[k],
                            OPTIONS(.precond = precond, .precision = precision_of_case(turn)));
                check_adjoint(f, ARN_TRANSPOSED);
            }
}

static void preconditioners_for_cg_are_symmetric(fixture *f)
{
    const lattice box = {{13, 9, 9}, .hubs = 4, .storage = 0.01, .jump = 1};
    const sample *s = box_sample(f, box, 2, 0);
    for (arn_precond precond = ARN_PRECOND_AUTO; can_pair(ARN_METHOD_CG, precond); precond++) {
        open_solver(f, s, OPTIONS(.method = ARN_METHOD_CG, .precond = precond));
        check_adjoint(f, 0);
    }
}

static int count_iterations(fixture *f, const sample *s, arn_method method, arn_precond precond)
{
    open_solver(f, s, OPTIONS(.method = method, .precond = precond));
    return solve(f, 0, 1, random_columns(s, 1, 1)).results->iterations;
}

static void multigrid_holds_under_refinement(fixture *f)
{
    for (int side = 8; side <= 32; side *= 2) {
        const lattice box = {{side, side, side / 2}, .storage = 1.0 / (side * side)};
        sample *s = box_sample(f, box, 1, 0);
        const int iterations = count_iterations(f, s, ARN_METHOD_CG, ARN_PRECOND_AMG);
        assert_between(iterations, 1, 20);
        scale_sample(s, -1);
        assert_int_equal(count_iterations(f, s, ARN_METHOD_CG, ARN_PRECOND_AMG), iterations);
    }
}

static void cpr_beats_ilu_on_a_flood(fixture *f)
{
    const sample *s = flood_sample(f, (lattice){{23, 17, 7}, .hubs = 4, .storage = 0.001});
    const int with_ilu = count_iterations(f, s, ARN_METHOD_BICGSTAB, ARN_PRECOND_ILU);
    assert_between(count_iterations(f, s, ARN_METHOD_BICGSTAB, ARN_PRECOND_CPR), 1, with_ilu / 3.0);
}

const suite_test PRECONDITIONER_TESTS[] = {
    SUITE_TEST(jacobi_inverts_the_diagonal, ANY_DEVICE),
    SUITE_TEST(ilu_is_exact_without_fill, ANY_DEVICE),
    SUITE_TEST(ilu_equals_the_matrix_on_its_pattern, ANY_DEVICE),
    SUITE_TEST(transposed_preconditioners_are_the_transposes, ANY_DEVICE),
    SUITE_TEST(preconditioners_for_cg_are_symmetric, ANY_DEVICE),
    SUITE_TEST(multigrid_holds_under_refinement, ANY_DEVICE),
    SUITE_TEST(cpr_beats_ilu_on_a_flood, ANY_DEVICE),
    {0},
};
