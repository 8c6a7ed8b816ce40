#include "lattice.h"

#include <math.h>

enum {
    HUB_LINKS = 5
};

static void add_edge(edge_list *edges, int from, int to, double conductance)
{
    edges->ends[edges->count][0] = from;
    edges->ends[edges->count][1] = to;
    edges->conductance[edges->count++] = conductance;
}

static double resistance(const lattice *box, int vertex)
{
    int squares = 0;
    for (int axis = 0; axis < 3; axis++) {
        squares += 3 * (vertex % box->shape[axis]) / box->shape[axis];
        vertex /= box->shape[axis];
    }
    return squares % 2 ? pow(10, box->jump) : 1;
}

edge_list lattice_edges(scratch *work, lattice box)
{
    const int stride[3] = {1, box.shape[0], box.shape[0] * box.shape[1]};
    const int cells = stride[2] * box.shape[2], room = 3 * cells + HUB_LINKS * box.hubs;
    edge_list edges = {.vertices = cells + box.hubs};
    edges.ends = arn_arena_allocate(&work->arena, room, sizeof *edges.ends);
    edges.conductance = ARN_NEW(&work->arena, double, room);

    for (int cell = 0; cell < cells; cell++)
        for (int axis = 0; axis < 3; axis++) {
            if (cell / stride[axis] % box.shape[axis] + 1 == box.shape[axis])
                continue;
            const int next = cell + stride[axis];
            const double mean = 2 / (resistance(&box, cell) + resistance(&box, next));
            add_edge(&edges, cell, next, axis == 2 ? pow(10, box.anisotropy) * mean : mean);
        }

    const int links = cells < HUB_LINKS ? cells : HUB_LINKS;
    for (int hub = 0; hub < box.hubs; hub++)
        for (int link = 0; link < links; link++)
            add_edge(&edges, cells + hub, (7 * hub + link * (cells / links)) % cells, 2);
    return edges;
}

arn_csr lattice_graph(scratch *work, const edge_list *edges)
{
    arn_csr graph;
    assert_ok(work->context, arn_csr_from_edges(&work->arena, edges->vertices, edges->count,
                                                (const int(*)[2])edges->ends, &graph));
    return graph;
}

/* Adds to the derivative of equation a of node `row` by unknown b of node `column`. */
static void add_entry(problem *p, int row, int column, int a, int b, double value)
{
    const int place = row == column ? row : arn_pattern_find(&p->pattern, row, column);
    assert_true(place >= 0);
    double *blocks = row == column ? p->matrix.diagonal : p->matrix.blocks;
    blocks[block_place(place, a, b)] += value / p->weights[a * p->pattern.order.nodes + row];
}

static void add_accumulation(problem *p, int node, double storage, uint64_t *seed)
{
    const bool is_spare = p->pattern.order.vertex_of_node[node] < 0;
    FOR_BLOCK (a) {
        p->weights[a * p->pattern.order.nodes + node] = is_spare ? 1 : 1 + 0.3 * next_random(seed);
        if (is_spare) {
            add_entry(p, node, node, a, a, 1);
        } else {
            add_entry(p, node, node, a, 0, storage / 2);
            add_entry(p, node, node, a, 1, a == 0 ? -0.3 : 0.3);
        }
    }
}

static void add_flux(problem *p, int edge, uint64_t *seed)
{
    const int upwind = p->pattern.order.node_of_vertex[p->edges.ends[edge][0]];
    const int downwind = p->pattern.order.node_of_vertex[p->edges.ends[edge][1]];
    const double conductance = p->edges.conductance[edge];
    const double water_share = 0.5 + 0.3 * next_random(seed);
    const double mobility[ARN_BLOCK] = {1 - water_share, water_share};
    const double by_saturation[ARN_BLOCK] = {-0.2, 0.3};
    for (int end = 0; end < 2; end++) {
        const int row = end ? downwind : upwind;
        const double outwards = end ? -conductance : conductance;
        FOR_BLOCK (a) {
            add_entry(p, row, upwind, a, 0, outwards * mobility[a]);
            add_entry(p, row, downwind, a, 0, -outwards * mobility[a]);
            add_entry(p, row, upwind, a, 1, outwards * by_saturation[a]);
        }
    }
}

problem *flood_problem(scratch *work, lattice box)
{
    arn_arena *arena = &work->arena;
    problem *p = ARN_NEW(arena, problem, 1);
    p->edges = lattice_edges(work, box);
    assert_ok(work->context, arn_backend_open(work->context, 1, &p->backend));
    arn_backend_close(&p->backend); /* ends the team, and keeps the instruction set */

    const arn_csr graph = lattice_graph(work, &p->edges);
    assert_ok(work->context,
              arn_pattern_create(arena, &p->backend, &graph,
                                 (arn_ordering_plan){ARN_ORDER_WAVEFRONTS, .hubs = box.hubs},
                                 &p->pattern));
    assert_ok(work->context, arn_pattern_add_blocks(arena, &p->backend, ARN_BLOCK, &p->pattern));
    assert_ok(work->context, arn_space_create(arena, &p->backend, p->pattern.order.slices,
                                              ARN_BLOCK, 1, 2, &p->space));
    assert_ok(work->context, arn_sliced_create(arena, &p->backend, &p->pattern, &p->matrix));
    p->weights = zero_vector(work, p);

    uint64_t seed = 1;
    for (int node = 0; node < p->pattern.order.nodes; node++)
        add_accumulation(p, node, box.storage, &seed);
    for (int edge = 0; edge < p->edges.count; edge++)
        add_flux(p, edge, &seed);
    return p;
}

void *work_for(scratch *work, arn_preconditioner preconditioner)
{
    return arn_arena_allocate(&work->arena, preconditioner.work_size, 1);
}

double *zero_vector(scratch *work, const problem *p)
{
    return ARN_NEW(&work->arena, double, p->space.length);
}

double *random_vector(scratch *work, const problem *p, uint64_t seed)
{
    const arn_ordering *order = &p->pattern.order;
    double *x = zero_vector(work, p);
    for (int vertex = 0; vertex < order->vertices; vertex++)
        FOR_BLOCK (a)
            x[a * order->nodes + order->node_of_vertex[vertex]] = next_random(&seed);
    return x;
}

int list_blocks(const problem *p, int node, plain_block *blocks)
{
    int count = 0;
    blocks[count++] = (plain_block){node, p->matrix.diagonal + block_place(node, 0, 0)};
    ROW_PLACES (place, &p->pattern, node)
        blocks[count++] = (plain_block){p->pattern.host_columns[place],
                                        p->matrix.blocks + block_place(place, 0, 0)};
    return count;
}

double *plain_product(scratch *work, const problem *p, bool transposed, const double *x)
{
    const int nodes = p->pattern.order.nodes;
    plain_block *blocks = ARN_NEW(&work->arena, plain_block, nodes);
    double *y = zero_vector(work, p);
    for (int node = 0; node < nodes; node++)
        for (int k = list_blocks(p, node, blocks) - 1; k >= 0; k--)
            FOR_BLOCK (a)
                FOR_BLOCK (b) {
                    const int i = a * nodes + node, j = b * nodes + blocks[k].column;
                    y[transposed ? j : i] +=
                        blocks[k].first[block_place(0, a, b)] * x[transposed ? i : j];
                }
    return y;
}

double plain_dot(const problem *p, const double *x, const double *y)
{
    double sum = 0;
    for (size_t i = 0; i < p->space.length; i++)
        sum += x[i] * y[i];
    return sum;
}

double relative_distance(const problem *p, const double *x, const double *y)
{
    double sum = 0;
    for (size_t i = 0; i < p->space.length; i++)
        sum += (x[i] - y[i]) * (x[i] - y[i]);
    return sqrt(sum / plain_dot(p, y, y));
}
