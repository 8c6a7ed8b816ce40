/* A cycle must shrink the error by a factor that stays away from 1 on any grid. */
#include "lattice.h"
#include "linalg/multigrid/amg.h"

#include <math.h>

/* The scalar matrix of a lattice: its graph's Laplacian, plus the storage. */
typedef struct diffusion {
    const problem *p;
    double *diagonal, *entries;
} diffusion;

static diffusion diffusion_on(scratch *work, lattice box)
{
    const problem *p = flood_problem(work, box);
    const arn_ordering *order = &p->pattern.order;
    const diffusion d = {p, ARN_NEW(&work->arena, double, order->nodes),
                         ARN_NEW(&work->arena, double, AT(p->pattern.slots, 0))};
    for (int node = 0; node < order->nodes; node++)
        d.diagonal[node] = order->vertex_of_node[node] < 0 ? 1 : box.storage;
    for (int edge = 0; edge < p->edges.count; edge++)
        for (int end = 0; end < 2; end++) {
            const int row = order->node_of_vertex[p->edges.ends[edge][end]];
            const int column = order->node_of_vertex[p->edges.ends[edge][1 - end]];
            d.diagonal[row] += p->edges.conductance[edge];
            d.entries[arn_pattern_find(&p->pattern, row, column)] = -p->edges.conductance[edge];
        }
    return d;
}

/* Sets r = A e, and returns the energy norm sqrt(e' A e). */
static double energy(const diffusion *d, const double *error, float *residual)
{
    const arn_pattern *pattern = &d->p->pattern;
    double sum = 0;
    for (int node = 0; node < pattern->order.nodes; node++) {
        double product = d->diagonal[node] * error[node];
        ROW_PLACES (place, pattern, node)
            product += d->entries[place] * error[pattern->host_columns[place]];
        residual[node] = (float)product;
        sum += product * error[node];
    }
    return sqrt(sum);
}

/* The factor by which the last of several cycles shrinks a random error, of which by then only the
 * stubborn part is left. */
static double contraction(scratch *work, lattice box)
{
    const diffusion d = diffusion_on(work, box);
    const int nodes = d.p->pattern.order.nodes;
    arn_amg amg;
    arn_amg_init(work->context, &d.p->backend, &d.p->pattern, false, &amg);
    const arn_amg_matrix matrix = {.diagonal = d.diagonal, .entries = d.entries};
    assert_ok(work->context, arn_amg_setup(&amg, &matrix, ARN_AMG_REBUILD));

    double *error = random_vector(work, d.p, 1);
    float *residual = ARN_NEW(&work->arena, float, nodes);
    float *correction = ARN_NEW(&work->arena, float, nodes);
    float *vectors = ARN_NEW(&work->arena, float, amg.work_length);
    double before = NAN, after = energy(&d, error, residual);
    for (int cycle = 0; cycle < 8; cycle++) {
        arn_amg_cycle(&amg, ARN_AMG_SWEEP_TWICE, 1, vectors, residual, correction);
        for (int node = 0; node < nodes; node++)
            error[node] -= correction[node];
        before = after;
        after = energy(&d, error, residual);
    }
    arn_amg_release(&amg);
    print_message("%d x %d x %d: contraction %.2f\n", box.shape[0], box.shape[1], box.shape[2],
                  after / before);
    return after / before;
}

/* Gauss-Seidel alone is above 0.9 on all of these. */
static const double SLOWEST = 0.75;

static void contraction_holds_under_refinement(void **state)
{
    for (int n = 25; n <= 200; n *= 2)
        assert_between(contraction(*state, (lattice){{n, n + 1, 1}, .storage = 1e-6}), 0, SLOWEST);
    for (int n = 9; n <= 36; n *= 2)
        assert_between(contraction(*state, (lattice){{n, n + 1, n}, .storage = 1e-6}), 0, SLOWEST);
}

static void contraction_holds_with_jumps_anisotropy_and_hubs(void **state)
{
    const lattice boxes[] = {
        {{25, 23, 13}, .storage = 1e-6, .jump = 4},
        {{25, 23, 13}, .storage = 1e-6, .anisotropy = 3},
        {{25, 23, 13}, .storage = 1e-6, .anisotropy = -3},
        {{25, 23, 13}, .storage = 1e-6, .jump = 3, .anisotropy = 2, .hubs = 5},
    };
    for (int k = 0; k < ARN_COUNT_OF(boxes); k++)
        assert_between(contraction(*state, boxes[k]), 0, SLOWEST);
}

static void a_singular_matrix_contracts_too(void **state)
{
    assert_between(contraction(*state, (lattice){.shape = {21, 19, 7}}), 0, SLOWEST);
    assert_between(contraction(*state, (lattice){.shape = {61, 59, 1}, .jump = 2}), 0, SLOWEST);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(contraction_holds_under_refinement),
        SCRATCH_TEST(contraction_holds_with_jumps_anisotropy_and_hubs),
        SCRATCH_TEST(a_singular_matrix_contracts_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
