/* The independence that lets lanes and threads share a triangular sweep. */
#include "lattice.h"

static const lattice BOXES[] = {
    {.shape = {1, 1, 1}},
    {.shape = {1, 1, 1}, .hubs = 9},
    {.shape = {13, 1, 1}, .hubs = 1},
    {.shape = {7, 5, 3}, .hubs = 2},
    {.shape = {1, 1, 1003}},
    {.shape = {17, 13, 7}, .hubs = 11},
    {.shape = {61, 53, 31}, .hubs = 3},
};

static void assert_each_vertex_has_one_node(const arn_ordering *order, int hubs)
{
    int used = 0;
    for (int node = 0; node < order->nodes; node++)
        used += order->vertex_of_node[node] >= 0;
    assert_int_equal(used, order->vertices);
    for (int vertex = 0; vertex < order->vertices; vertex++) {
        const int node = order->node_of_vertex[vertex];
        assert_int_equal(order->vertex_of_node[node], vertex);
        assert_int_equal(node >= order->first_hub, vertex >= order->vertices - hubs);
    }
}

/* Asserts that the parts cover each slice once. Parts count from 1. */
static int *parts_by_slice(scratch *work, const arn_ordering *order)
{
    int *part_of_slice = ARN_NEW(&work->arena, int, order->slices);
    int covered = 0;
    for (int colour = 0; colour < order->colour_count; colour++)
        for (int part = order->colour_start[colour]; part < order->colour_start[colour + 1]; part++)
            for (int slice = order->parts[part][0]; slice < order->parts[part][1]; slice++) {
                assert_int_equal(part_of_slice[slice], 0);
                assert_int_equal(order->colour_of_slice[slice], colour);
                part_of_slice[slice] = part + 1;
                covered++;
            }
    assert_int_equal(covered, order->slices);
    return part_of_slice;
}

static void check_ordering(scratch *work, lattice box, arn_ordering_kind kind)
{
    const edge_list edges = lattice_edges(work, box);
    const arn_csr graph = lattice_graph(work, &edges);
    arn_ordering order;
    assert_ok(work->context,
              arn_ordering_create(&work->arena, NULL, &graph,
                                  (arn_ordering_plan){kind, .hubs = box.hubs}, &order));
    assert_each_vertex_has_one_node(&order, box.hubs);

    bool(*goes)[2] = arn_arena_allocate(&work->arena, order.part_count,
                                        sizeof *goes); /* backwards, and forwards */
    const int *part = parts_by_slice(work, &order);
    for (int edge = 0; edge < edges.count; edge++) {
        const int from = order.node_of_vertex[edges.ends[edge][0]];
        const int to = order.node_of_vertex[edges.ends[edge][1]];
        const int first = from / ARN_SLICE, second = to / ARN_SLICE;
        assert_int_not_equal(first, second);
        if (part[first] != part[second])
            assert_int_not_equal(order.colour_of_slice[first], order.colour_of_slice[second]);

        if (from >= order.first_hub)
            assert_true(arn_ordering_precedes(&order, to, from));
        else if (part[first] == part[second])
            goes[part[first]][arn_ordering_precedes(&order, from, to)] = true;
    }
    for (int k = 1; kind == ARN_ORDER_WAVEFRONTS && k < order.part_count; k++)
        assert_false(goes[k][0] && goes[k][1]);
}

static void wavefronts_keep_neighbours_apart_and_in_order(void **state)
{
    for (int k = 0; k < ARN_COUNT_OF(BOXES); k++)
        check_ordering(*state, BOXES[k], ARN_ORDER_WAVEFRONTS);
}

static void packed_slices_keep_neighbours_apart(void **state)
{
    for (int k = 0; k < ARN_COUNT_OF(BOXES); k++)
        check_ordering(*state, BOXES[k], ARN_ORDER_PACKED);
}

/* Eliminating a node joins its later neighbours, so a chain has no fill if none has two. */
static void a_chain_on_two_threads_has_no_fill(void **state)
{
    scratch *work = *state;
    const edge_list edges = lattice_edges(work, (lattice){.shape = {1, 1, 2001}});
    const arn_csr graph = lattice_graph(work, &edges);
    arn_ordering order;
    assert_ok(work->context,
              arn_ordering_create(&work->arena, NULL, &graph,
                                  (arn_ordering_plan){.kind = ARN_ORDER_WAVEFRONTS}, &order));
    assert_int_equal(order.colour_start[1], 2);
    const int *node = order.node_of_vertex;
    for (int v = 1; v + 1 < order.vertices; v++)
        assert_false(arn_ordering_precedes(&order, node[v], node[v - 1]) &&
                     arn_ordering_precedes(&order, node[v], node[v + 1]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(wavefronts_keep_neighbours_apart_and_in_order),
        SCRATCH_TEST(a_chain_on_two_threads_has_no_fill),
        SCRATCH_TEST(packed_slices_keep_neighbours_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
