#include "samples.h"

#include <math.h>

sample *empty_sample(fixture *f, const char *name, int vertices, int block)
{
    sample *s = ARN_NEW(&f->work->arena, sample, 1);
    *s = (sample){name, vertices * block, block, .arena = &f->work->arena, .seed = vertices};
    return s;
}

void add_triple(sample *s, int row, int column, double value)
{
    s->row = arn_arena_grow(s->arena, s->row, s->count + 1, sizeof(int));
    s->column = arn_arena_grow(s->arena, s->column, s->count + 1, sizeof(int));
    s->value = arn_arena_grow(s->arena, s->value, s->count + 1, sizeof(double));
    s->row[s->count] = row;
    s->column[s->count] = column;
    s->value[s->count++] = value;
}

void scale_sample(sample *s, double factor)
{
    for (int k = 0; k < s->count; k++)
        s->value[k] *= factor;
}

static int random_below(sample *s, int limit)
{
    return (int)((next_random(&s->seed) + 1) / 2 * limit);
}

/* Adds `factor` times the identity, and elements of up to `noise` times that. */
static void add_block(sample *s, int from, int to, double factor, double noise)
{
    for (int a = 0; a < s->block; a++)
        for (int b = 0; b < s->block; b++)
            add_triple(s, from * s->block + a, to * s->block + b,
                       factor * ((a == b) + noise / s->block * next_random(&s->seed)));
}

static void add_flux(sample *s, const int ends[2], double conductance, double drift)
{
    const int upwind = ends[0] * s->block, downwind = ends[1] * s->block;
    for (int a = 0; a < s->block; a++)
        for (int b = 0; b < s->block; b++) {
            const double diffused = conductance * (a == b ? 1 + 0.5 * a : 0.3 / (a + b));
            const double carried = drift * conductance * ((a == b) + 0.1 * next_random(&s->seed));
            add_triple(s, upwind + a, upwind + b, diffused + carried);
            add_triple(s, downwind + a, upwind + b, -diffused - carried);
            add_triple(s, downwind + a, downwind + b, diffused);
            add_triple(s, upwind + a, downwind + b, -diffused);
        }
}

sample *box_sample(fixture *f, lattice box, int block, double drift)
{
    const edge_list edges = lattice_edges(f->work, box);
    sample *s = empty_sample(f, box.hubs ? "a box with wells" : "a box", edges.vertices, block);
    for (int vertex = 0; vertex < edges.vertices; vertex++)
        add_block(s, vertex, vertex, box.storage, 0);
    for (int edge = 0; edge < edges.count; edge++)
        add_flux(s, edges.ends[edge], edges.conductance[edge], drift);
    return s;
}

sample *flood_sample(fixture *f, lattice box)
{
    const problem *p = flood_problem(f->work, box);
    const arn_ordering *order = &p->pattern.order;
    plain_block *blocks = ARN_NEW(&f->work->arena, plain_block, order->nodes);
    sample *s = empty_sample(f, "a flood", p->edges.vertices, ARN_BLOCK);
    for (int vertex = 0; vertex < order->vertices; vertex++)
        for (int k = list_blocks(p, order->node_of_vertex[vertex], blocks) - 1; k >= 0; k--)
            FOR_BLOCK (a)
                FOR_BLOCK (b)
                    add_triple(s, vertex * ARN_BLOCK + a,
                               order->vertex_of_node[blocks[k].column] * ARN_BLOCK + b,
                               blocks[k].first[block_place(0, a, b)]);
    return s;
}

static void add_irregular_row(sample *s, int vertex)
{
    const int length = random_below(s, 9);
    add_block(s, vertex, vertex, 1 + length, 0.3);
    for (int k = 0; k < length; k++)
        add_block(s, vertex, random_below(s, s->order / s->block), next_random(&s->seed), 0.5);
}

sample *irregular_sample(fixture *f, int vertices, int block)
{
    sample *s = empty_sample(f, "an irregular matrix", vertices, block);
    for (int vertex = 0; vertex < vertices; vertex++)
        add_irregular_row(s, vertex);
    return s;
}

sample *gappy_sample(fixture *f, int vertices, int block)
{
    sample *s = empty_sample(f, "a matrix with empty rows", vertices, block);
    for (int vertex = 0; vertex < vertices; vertex++)
        if (vertex % 3 != 0)
            add_irregular_row(s, vertex);
    return s;
}

sample *long_row_sample(fixture *f, int vertices, int block)
{
    sample *s = box_sample(f, (lattice){{vertices, 1, 1}, .storage = 1}, block, 0.5);
    s->name = "a matrix with a long row";
    for (int vertex = 0; vertex < vertices; vertex++)
        add_block(s, vertices / 2, vertex, 1.0 / vertices, 0.5);
    return s;
}

sample *band_sample(fixture *f, int vertices, int block, int width, int stride)
{
    sample *s = empty_sample(f, "a band", vertices, block);
    for (int vertex = 0; vertex < vertices; vertex++) {
        for (int a = 0; a < block; a++)
            add_triple(s, vertex * block + a, vertex * block + (a + 1) % block, 2.0 * width + a);
        for (int k = -width; k <= width; k++) {
            const int other = vertex + k * stride;
            if (k != 0 && other >= 0 && other < vertices)
                add_block(s, vertex, other, 0.6 * next_random(&s->seed), 0.5);
        }
    }
    return s;
}
