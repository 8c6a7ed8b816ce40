#include "problem.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

static double *random_numbers(size_t count)
{
    static uint64_t state = 1;
    double *numbers = new_numbers(count);
    for (size_t k = 0; k < count; k++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        numbers[k] = (double)(state >> 11) * 0x1p-52 - 1;
    }
    return numbers;
}

static const double *toeplitz_block(int q)
{
    double *diagonals = random_numbers(2L * q), *block = new_numbers((size_t)q * q);
    for (int i = 0; i < q; i++)
        for (int j = 0; j < q; j++)
            block[i * q + j] = diagonals[q + j - i];
    free(diagonals);
    return block;
}

static arn_wz_arrays random_arrays(arn_wz_method method, int order, int size)
{
    arn_wz_arrays arrays = {sizeof arrays, method, order, .systems = 1};
    const size_t n = order;
    if (method == ARN_WZ_DENSE || method == ARN_WZ_BANDED) {
        arrays.semibandwidth = method == ARN_WZ_DENSE ? 0 : size;
        arrays.values = random_numbers(n * (method == ARN_WZ_DENSE ? order : 2L * size + 1));
        return arrays;
    }
    *(method == ARN_WZ_TRIDIAGONAL ? &arrays.systems : &arrays.block_size) = size;
    const double **const blocks[] = {&arrays.lower, &arrays.diagonal, &arrays.upper};
    for (int k = 0; k < 3; k++)
        *blocks[k] = method == ARN_WZ_TOEPLITZ ? toeplitz_block(size) : random_numbers(n * size);
    return arrays;
}

static double *diagonal_of(const arn_stretch *row, int i)
{
    return (double *)row[1].value + (i - row[1].first);
}

static double sum_of_rest(const arn_stretch *row, int i)
{
    double sum = 0;
    for (const arn_stretch *stretch = row; stretch < row + ARN_STRETCHES; stretch++)
        for (int k = 0; k < stretch->count; k++)
            sum += stretch->first + k == i ? 0 : fabs(stretch->value[k]);
    return sum;
}

problem make_problem(arn_wz_method method, int order, int size, double margin)
{
    problem posed = {.matrix.arrays = random_arrays(method, order, size)};
    const arn_wz_arrays *arrays = &posed.matrix.arrays;
    const int n = posed.matrix.rows = order * arrays->systems;
    posed.b = random_numbers(n);
    double largest_rest = 0;
    for (int i = 0; i < n; i++) {
        arn_stretch row[ARN_STRETCHES];
        arn_wz_row(&posed.matrix, i, row);
        largest_rest = fmax(largest_rest, sum_of_rest(row, i));
        *diagonal_of(row, i) = (1 + margin) * sum_of_rest(row, i);
        if (margin == 0 && method == ARN_WZ_TRIDIAGONAL) {
            *diagonal_of(row, i) = 2;
            ((double *)arrays->lower)[i] = ((double *)arrays->upper)[i] = -1;
        }
    }
    for (int i = 0; method == ARN_WZ_TOEPLITZ && i < size; i++)
        ((double *)arrays->diagonal)[i * size + i] = (1 + margin) * largest_rest;
    return posed;
}

double backward_error(const problem *posed, const double *x)
{
    double residual = 0, matrix = 0, largest_x = 0, largest_b = 0;
    for (int i = 0; i < posed->matrix.rows; i++) {
        arn_stretch row[ARN_STRETCHES];
        arn_wz_row(&posed->matrix, i, row);
        long double rest = posed->b[i];
        for (const arn_stretch *stretch = row; stretch < row + ARN_STRETCHES; stretch++)
            for (int k = 0; k < stretch->count; k++)
                rest -= (long double)stretch->value[k] * x[stretch->first + k];
        residual = arn_worse(residual, fabs((double)rest));
        matrix = fmax(matrix, sum_of_rest(row, i) + fabs(*diagonal_of(row, i)));
        largest_x = fmax(largest_x, fabs(x[i]));
        largest_b = fmax(largest_b, fabs(posed->b[i]));
    }
    return residual / (matrix * largest_x + largest_b);
}
