#include "linalg/multigrid/coarsest.h"

#include "linalg/multigrid/amg.kernels.h"

#include <math.h>
#include <string.h>

/* A pivot this far below its row's largest entry is rounding noise: the matrix is singular, and
 * that unknown is set to zero. */
static const double VANISHED_PIVOT = 1e-12;

/* A diagonal pivot stands unless another is this much larger, by the scale of their rows. So the
 * usual, nearly symmetric matrix and its transpose are treated alike. */
static const double BETTER_PIVOT = 1e3;

arn_status arn_coarsest_create(arn_arena *arena, const arn_backend *backend,
                               const arn_ordering *order, arn_coarsest *coarsest)
{
    const size_t size = (size_t)order->vertices * order->nodes;
    coarsest->order = order;
    coarsest->square = ARN_NEW(arena, double, order->vertices * order->vertices);
    coarsest->inverse = ARN_NEW_ON(arena, backend, double, size);
    coarsest->staged = arn_backend_shadow(arena, backend, coarsest->inverse, size * sizeof(double));
    coarsest->node_of_vertex = ARN_MIRROR(arena, backend, order->node_of_vertex, order->vertices);
    return arn_arena_status(arena);
}

/* Returns the row to eliminate column k with, or -1. */
static int choose_pivot(int n, const double *a, const double *row_scale, const bool *is_used, int k)
{
    int best = -1;
    double best_merit = 0;
    for (int i = 0; i < n; i++) {
        const double size = fabs(a[i * n + k]) / row_scale[i];
        const double merit = i == k ? BETTER_PIVOT * size : size;
        if (!is_used[i] && size > VANISHED_PIVOT && merit > best_merit) {
            best = i;
            best_merit = merit;
        }
    }
    return best;
}

/* In y = A x, makes x_k the subject of equation `pivot`, and y_pivot an unknown in its place. */
static void exchange(int n, double *a, int pivot, int k)
{
    double *restrict pivot_row = a + pivot * n;
    const double inverse = 1 / pivot_row[k];
    pivot_row[k] = -1;
    for (int j = 0; j < n; j++)
        pivot_row[j] *= -inverse;
    for (int i = 0; i < n; i++) {
        double *row = a + i * n;
        const double factor = row[k];
        if (i == pivot || factor == 0)
            continue;
        row[k] = 0;
        for (int j = 0; j < n; j++)
            row[j] += factor * pivot_row[j];
    }
}

void arn_coarsest_factor(const arn_coarsest *coarsest, const arn_backend *backend,
                         const arn_csr *matrix, double scale, bool by_nodes)
{
    const arn_ordering *order = coarsest->order;
    const int n = order->vertices;
    double *a = coarsest->square, row_scale[ARN_COARSEST_SIZE] = {0};
    memset(a, 0, sizeof(double) * n * n);
    for (int i = 0; i < n; i++) {
        const int row = by_nodes ? order->node_of_vertex[i] : i;
        for (int k = matrix->start[row]; k < matrix->start[row + 1]; k++) {
            const int j = by_nodes ? order->vertex_of_node[matrix->column[k]] : matrix->column[k];
            a[i * n + j] = scale * matrix->value[k];
            row_scale[i] = fmax(row_scale[i], fabs(a[i * n + j]));
        }
    }

    int pivot_of[ARN_COARSEST_SIZE];
    bool is_used[ARN_COARSEST_SIZE] = {false};
    for (int k = 0; k < n; k++) {
        pivot_of[k] = choose_pivot(n, a, row_scale, is_used, k);
        if (pivot_of[k] >= 0) {
            is_used[pivot_of[k]] = true;
            exchange(n, a, pivot_of[k], k);
        }
    }

    const size_t bytes = sizeof(double) * n * order->nodes;
    memset(coarsest->staged, 0, bytes);
    for (int k = 0; k < n; k++)
        for (int j = 0; pivot_of[k] >= 0 && j < n; j++)
            if (pivot_of[j] >= 0)
                coarsest->staged[pivot_of[j] * order->nodes + order->node_of_vertex[k]] =
                    a[pivot_of[k] * n + j];
    arn_backend_upload(backend, coarsest->inverse, coarsest->staged, bytes);
}

void arn_coarsest_solve(const arn_coarsest *coarsest, const arn_backend *backend, arn_shape shape,
                        const real *b, real *x)
{
    const arn_ordering *order = coarsest->order;
    ARN_LAUNCH_AS(backend, amg_apply_inverse, shape, ARN_CHUNKS(order->slices),
                  .slices = order->slices, .vertices = order->vertices,
                  .node_of_vertex = coarsest->node_of_vertex, .inverse = coarsest->inverse, .b = b,
                  .x = x);
}
