/* The sliced product and transpose against a dense matrix, in every usable instruction set. */
#include "lattice.h"

#include <math.h>

/* More than one chunk, and ragged. */
static const lattice BOX = {.shape = {11, 7, 5}, .hubs = 3};

static void fill_block(problem *p, int row, int column, double *dense, uint64_t *seed)
{
    const int nodes = p->pattern.order.nodes;
    const int place = row == column ? row : arn_pattern_find(&p->pattern, row, column);
    double *blocks = row == column ? p->matrix.diagonal : p->matrix.blocks;
    FOR_BLOCK (a)
        FOR_BLOCK (b) {
            const double value = next_random(seed);
            blocks[block_place(place, a, b)] = value;
            dense[(a * nodes + row) * p->space.length + b * nodes + column] = value;
        }
}

/* Gives the matrix random entries, and returns them as a dense matrix too. */
static double *randomise(scratch *work, problem *p)
{
    const int *node = p->pattern.order.node_of_vertex;
    double *dense = ARN_NEW(&work->arena, double, p->space.length * p->space.length);
    uint64_t seed = 7;
    for (int vertex = 0; vertex < p->edges.vertices; vertex++)
        fill_block(p, node[vertex], node[vertex], dense, &seed);
    for (int edge = 0; edge < p->edges.count; edge++) {
        const int *ends = p->edges.ends[edge];
        fill_block(p, node[ends[0]], node[ends[1]], dense, &seed);
        fill_block(p, node[ends[1]], node[ends[0]], dense, &seed);
    }
    return dense;
}

static void check_product(scratch *work, bool transposed)
{
    problem *p = flood_problem(work, BOX);
    const size_t n = p->space.length;
    const double *dense = randomise(work, p);
    const double *x = random_vector(work, p, 1), *other = random_vector(work, p, 2);
    double *expected = zero_vector(work, p);
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < n; j++)
            expected[i] += dense[transposed ? j * n + i : i * n + j] * x[j];

    for (int set = 0; set < ARN_SET_COUNT; set++) {
        if (!arn_instruction_set_is_usable(set))
            continue;
        p->backend.instruction_set = set;
        arn_sliced matrix = p->matrix;
        if (transposed) {
            assert_ok(work->context,
                      arn_sliced_create(&work->arena, &p->backend, &p->pattern, &matrix));
            arn_sliced_transpose(&p->backend, &p->matrix, &matrix);
        }
        double *y = zero_vector(work, p), dots[2];
        arn_sliced_operator(&matrix).multiply(&matrix, &p->space, x, y, other);
        arn_space_fetch(&p->space, 2, 0, dots);
        assert_near(relative_distance(p, y, expected), 0, 1e-15);
        assert_near(dots[0], plain_dot(p, expected, other), 1e-11);
        assert_near(dots[1], plain_dot(p, expected, expected), 1e-11);
    }
}

static void the_product_matches_a_dense_one(void **state)
{
    check_product(*state, false);
}

static void the_transpose_matches_a_dense_one(void **state)
{
    check_product(*state, true);
}

/* Work vectors may hold anything, such as the remains of a solve that failed. */
static void a_vector_that_is_not_kept_is_not_read(void **state)
{
    const problem *p = flood_problem(*state, BOX);
    const double *x = random_vector(*state, p, 1);
    double *y = zero_vector(*state, p);
    y[3] = NAN;
    double square = NAN;
    arn_vector_add(&p->space, 1, x, 0, y);
    arn_space_fetch(&p->space, 1, 0, &square);
    assert_near(sqrt(square), sqrt(plain_dot(p, x, x)), 1e-12);
    y[3] = NAN;
    arn_vector_zero(&p->space, y);
    assert_near(plain_dot(p, y, y), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_product_matches_a_dense_one),
        SCRATCH_TEST(the_transpose_matches_a_dense_one),
        SCRATCH_TEST(a_vector_that_is_not_kept_is_not_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
