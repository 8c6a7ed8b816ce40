#include "system.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void require(const arn_context *context, arn_status status)
{
    if (status == ARN_OK)
        return;
    fprintf(stderr, "%s\n", arn_context_message(context));
    exit(EXIT_FAILURE);
}

double *new_numbers(size_t count)
{
    double *numbers = calloc(count, sizeof(double));
    if (!numbers) {
        fputs("out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return numbers;
}

linear_system read_system(arn_context *context, const char *matrix_path, const char *b_path)
{
    linear_system system = {0};
    require(context, arn_matrix_read(context, matrix_path, &system.matrix));
    system.order = arn_matrix_order(system.matrix);
    if (b_path) {
        int columns = 0;
        require(context, arn_columns_read(context, b_path, system.order, &columns, &system.b));
        return system;
    }

    arn_matrix_arrays rows = ARN_MATRIX_ARRAYS_INIT;
    require(context, arn_matrix_convert(context, system.matrix, ARN_FORMAT_CSR, &rows));
    system.b = new_numbers(system.order);
    for (int i = 0; i < system.order; i++)
        for (int k = rows.start[i]; k < rows.start[i + 1]; k++)
            system.b[i] += rows.value[k] * (1 + sin(rows.column[k] + 1));
    return system;
}

double true_residual(const arn_matrix_arrays *rows, const double *b, const double *x)
{
    double square = 0, b_square = 0;
    for (int i = 0; i < rows->order; i++) {
        double rest = b[i];
        for (int k = rows->start[i]; k < rows->start[i + 1]; k++)
            rest -= rows->value[k] * x[rows->column[k]];
        square += rest * rest;
        b_square += b[i] * b[i];
    }
    return sqrt(square / b_square);
}

static int compare(const void *a, const void *b)
{
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

double median(double *values, int count)
{
    qsort(values, count, sizeof(double), compare);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}
