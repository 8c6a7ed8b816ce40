#include "linalg/cuthill.h"

#include <stdlib.h>

static int degree_of(const arn_csr *graph, int vertex)
{
    return graph->start[vertex + 1] - graph->start[vertex];
}

static int by_degree(const void *first, const void *second, void *graph)
{
    const int a = *(const int *)first, b = *(const int *)second;
    const int difference = degree_of(graph, a) - degree_of(graph, b);
    return difference ? difference : a - b;
}

/* Lists the component of `root` breadth first, and returns its size. Levels count from 1, and are
 * zero for vertices that have not been reached. */
static int search(const arn_csr *graph, int root, bool sorts, int *level, int *list)
{
    int count = 0;
    list[count++] = root;
    level[root] = 1;
    for (int next = 0; next < count; next++) {
        const int vertex = list[next], first_child = count;
        for (int k = graph->start[vertex]; k < graph->start[vertex + 1]; k++)
            if (!level[graph->column[k]]) {
                level[graph->column[k]] = level[vertex] + 1;
                list[count++] = graph->column[k];
            }
        if (sorts && count - first_child > 1)
            qsort_r(list + first_child, count - first_child, sizeof *list, by_degree,
                    (void *)graph);
    }
    return count;
}

/* Moves to the least connected of the farthest vertices, for as long as that gives more levels. */
static int find_far_vertex(const arn_csr *graph, int root, int *level, int *list)
{
    for (int depth = 0;;) {
        const int count = search(graph, root, false, level, list), deepest = level[list[count - 1]];
        int far = list[count - 1];
        for (int k = 0; k < count; k++) {
            if (level[list[k]] == deepest && degree_of(graph, list[k]) < degree_of(graph, far))
                far = list[k];
            level[list[k]] = 0;
        }
        if (deepest <= depth)
            return root;
        depth = deepest;
        root = far;
    }
}

arn_status arn_reverse_cuthill_mckee(arn_arena *scratch, const arn_csr *graph, int *order)
{
    const int n = graph->rows;
    int *level = ARN_NEW(scratch, int, n);
    ARN_TRY(arn_arena_status(scratch));
    for (int vertex = 0, listed = 0; vertex < n; vertex++)
        if (!level[vertex]) {
            const int root = find_far_vertex(graph, vertex, level, order + listed);
            listed += search(graph, root, true, level, order + listed);
        }
    for (int i = 0, j = n - 1; i < j; i++, j--) {
        const int held = order[i];
        order[i] = order[j];
        order[j] = held;
    }
    return ARN_OK;
}
