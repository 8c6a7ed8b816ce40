#include "arithmetic.h"

#include <math.h>

double *zeros(const sample *s, int columns)
{
    return ARN_NEW(s->arena, double, s->order *columns);
}

double *random_columns(const sample *s, int columns, uint64_t seed)
{
    double *x = zeros(s, columns);
    for (int i = 0; i < s->order * columns; i++)
        x[i] = next_random(&seed);
    return x;
}

double *scaled_copy(const sample *s, double factor, const double *x)
{
    double *y = zeros(s, 1);
    combine(s, 0, y, factor, x);
    return y;
}

double *product(const sample *s, int flags, const double *x)
{
    const int *to = flags & ARN_TRANSPOSED ? s->column : s->row;
    const int *from = flags & ARN_TRANSPOSED ? s->row : s->column;
    double *y = zeros(s, 1);
    for (int k = 0; k < s->count; k++)
        y[to[k]] += s->value[k] * x[from[k]];
    return y;
}

double dot(const sample *s, const double *x, const double *y)
{
    double sum = 0;
    for (int i = 0; i < s->order; i++)
        sum += x[i] * y[i];
    return sum;
}

double norm(const sample *s, const double *x)
{
    double length = 0;
    for (int i = 0; i < s->order; i++)
        length = hypot(length, x[i]);
    return length;
}

void combine(const sample *s, double keep, double *y, double factor, const double *x)
{
    for (int i = 0; i < s->order; i++)
        y[i] = keep * y[i] + factor * x[i];
}

double distance(const sample *s, const double *x, const double *y)
{
    double difference = 0;
    for (int i = 0; i < s->order; i++)
        difference = hypot(difference, x[i] - y[i]);
    const double length = norm(s, y);
    return length == 0 ? difference : difference / length;
}

double *dense_matrix(const sample *s)
{
    double *matrix = zeros(s, s->order);
    for (int k = 0; k < s->count; k++)
        matrix[s->column[k] * s->order + s->row[k]] += s->value[k];
    return matrix;
}

/* Gauss-Jordan elimination by columns, with pivoting. */
double *dense_inverse(const sample *s, const double *matrix)
{
    const int n = s->order;
    double *left = arn_arena_copy(s->arena, matrix, n * n, sizeof(double)), *right = zeros(s, n);
    for (int i = 0; i < n; i++)
        right[i * n + i] = 1;

    for (int k = 0; k < n; k++) {
        int best = k;
        for (int j = k + 1; j < n; j++)
            best = fabs(left[j * n + k]) > fabs(left[best * n + k]) ? j : best;
        const double sign = left[best * n + k] * left[k * n + k] < 0 ? -1 : 1;
        const double scale = 1 / (left[k * n + k] + sign * left[best * n + k]);
        combine(s, scale, left + k * n, sign * scale, left + best * n);
        combine(s, scale, right + k * n, sign * scale, right + best * n);
        for (int j = 0; j < n; j++) {
            const double factor = j == k ? 0 : -left[j * n + k];
            combine(s, 1, left + j * n, factor, left + k * n);
            combine(s, 1, right + j * n, factor, right + k * n);
        }
    }
    return right;
}
