#include "linalg/multigrid/coarsest.h"

#include <math.h>
#include <string.h>

/* A pivot this far below its diagonal entry is rounding noise: the matrix is singular, and that
 * unknown is set to zero. */
static const double VANISHED_PIVOT = 1e-12;

/* The matrix is nearly symmetric and positive semidefinite, so it needs no pivoting. */
void arn_coarsest_factor(arn_coarsest *coarsest, const arn_csr *matrix)
{
    const int n = coarsest->size;
    for (int i = 0; i < n; i++) {
        double *restrict row = coarsest->lu[i];
        const int node = coarsest->order->node_of_vertex[i];
        memset(row, 0, n * sizeof(double));
        for (int k = matrix->start[node]; k < matrix->start[node + 1]; k++)
            row[coarsest->order->vertex_of_node[matrix->column[k]]] = matrix->value[k];

        const double diagonal = row[i];
        for (int k = 0; k < i; k++) {
            const double *restrict pivot_row = coarsest->lu[k];
            const double factor = row[k] *= pivot_row[k];
            if (factor != 0)
                for (int j = k + 1; j < n; j++)
                    row[j] -= factor * pivot_row[j];
        }
        row[i] = fabs(row[i]) > VANISHED_PIVOT * fabs(diagonal) ? 1 / row[i] : 0;
    }
}

void arn_coarsest_solve(const arn_coarsest *coarsest, const float *b, float *x)
{
    const int n = coarsest->size;
    const int *node = coarsest->order->node_of_vertex;
    double y[ARN_COARSEST_SIZE];
    for (int i = 0; i < n; i++)
        y[i] = b[node[i]];

    /* By columns, so that no update waits for the one before it. */
    for (int j = 0; j < n; j++)
        for (int i = j + 1; i < n; i++)
            y[i] -= coarsest->lu[i][j] * y[j];
    for (int j = n - 1; j >= 0; j--) {
        y[j] *= coarsest->lu[j][j];
        x[node[j]] = (float)y[j];
        for (int i = 0; i < j; i++)
            y[i] -= coarsest->lu[i][j] * y[j];
    }
}
