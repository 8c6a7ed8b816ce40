#include "linalg/csr.h"

#include <limits.h>
#include <string.h>

arn_status arn_csr_check_size(arn_context *context, long entries)
{
    if (entries > INT_MAX)
        return ARN_FAIL(context, ARN_NO_MEMORY, "a matrix would have to store over 2^31 entries");
    return ARN_OK;
}

int arn_counts_to_cursors(int *start, int rows)
{
    int total = 0;
    for (int i = 0; i < rows; i++) {
        const int count = start[i + 1];
        start[i + 1] = total;
        total += count;
    }
    return total;
}

arn_status arn_csr_from_edges(arn_arena *arena, int vertices, int edge_count, const int (*edges)[2],
                              arn_csr *graph)
{
    int *start = ARN_NEW(arena, int, vertices + 1);
    int *column = ARN_NEW(arena, int, vertices + 2L * edge_count);
    ARN_TRY(arn_arena_status(arena));

    for (int i = 0; i < vertices; i++)
        start[i + 1] = 1;
    for (int e = 0; e < edge_count; e++)
        for (int end = 0; end < 2; end++)
            start[edges[e][end] + 1]++;
    arn_counts_to_cursors(start, vertices);

    for (int i = 0; i < vertices; i++)
        column[start[i + 1]++] = i;
    for (int e = 0; e < edge_count; e++)
        for (int end = 0; end < 2; end++)
            column[start[edges[e][end] + 1]++] = edges[e][1 - end];
    *graph = (arn_csr){vertices, vertices, start, column, NULL};
    return ARN_OK;
}

arn_status arn_csr_transpose(arn_arena *arena, const arn_csr *matrix, arn_csr *transposed)
{
    const int entries = arn_csr_entries(matrix);
    int *start = ARN_NEW(arena, int, matrix->columns + 1);
    int *column = ARN_NEW(arena, int, entries);
    double *value = matrix->value ? ARN_NEW(arena, double, entries) : NULL;
    ARN_TRY(arn_arena_status(arena));

    for (int k = 0; k < entries; k++)
        start[matrix->column[k] + 1]++;
    arn_counts_to_cursors(start, matrix->columns);

    for (int i = 0; i < matrix->rows; i++)
        for (int k = matrix->start[i]; k < matrix->start[i + 1]; k++) {
            const int place = start[matrix->column[k] + 1]++;
            column[place] = i;
            if (value)
                value[place] = matrix->value[k];
        }
    *transposed = (arn_csr){matrix->columns, matrix->rows, start, column, value};
    return ARN_OK;
}

/* Appends the columns that row i has in either of two sorted matrices, but for i itself. */
static int merge_rows(const arn_csr *a, const arn_csr *b, int i, int *column, int count)
{
    int k = a->start[i], l = b->start[i];
    while (k < a->start[i + 1] || l < b->start[i + 1]) {
        const int of_a = k < a->start[i + 1] ? a->column[k] : INT_MAX;
        const int of_b = l < b->start[i + 1] ? b->column[l] : INT_MAX;
        const int next = of_a < of_b ? of_a : of_b;
        k += of_a == next;
        l += of_b == next;
        if (next != i)
            column[count++] = next;
    }
    return count;
}

arn_status arn_csr_symmetric_graph(arn_arena *arena, const arn_csr *matrix, arn_csr *graph)
{
    const long most = 2L * arn_csr_entries(matrix) + matrix->rows;
    ARN_TRY(arn_csr_check_size(arena->context, most));
    arn_csr entries = *matrix, transposed;
    entries.value = NULL;
    ARN_TRY(arn_csr_transpose(arena, &entries, &transposed));
    int *start = ARN_NEW(arena, int, matrix->rows + 1);
    int *column = ARN_NEW(arena, int, most);
    ARN_TRY(arn_arena_status(arena));

    for (int i = 0; i < matrix->rows; i++) {
        column[start[i]] = i;
        start[i + 1] = merge_rows(matrix, &transposed, i, column, start[i] + 1);
    }
    arn_csr_free(arena, &transposed);
    *graph = (arn_csr){matrix->rows, matrix->rows, start, column, NULL};
    return ARN_OK;
}

arn_status arn_csr_product_graph(arn_arena *arena, const arn_csr *a, const arn_csr *b,
                                 bool with_diagonal, arn_csr *product)
{
    int *start = ARN_NEW(arena, int, a->rows + 1);
    int *seen_in_row = ARN_NEW(arena, int, b->columns); /* counts rows from 1 */
    int *column = ARN_NEW(arena, int, 2L * arn_csr_entries(a));
    ARN_TRY(arn_arena_status(arena));

    int count = 0;
    for (int i = 0; i < a->rows; i++) {
        ARN_TRY(arn_csr_check_size(arena->context, (long)count + b->columns + 1));
        column = arn_arena_grow(arena, column, (size_t)count + b->columns + 1, sizeof(int));
        ARN_TRY(arn_arena_status(arena));
        if (with_diagonal) {
            column[count++] = i;
            seen_in_row[i] = i + 1;
        }
        for (int k = a->start[i]; k < a->start[i + 1]; k++) {
            const int end = b->start[a->column[k] + 1];
            for (int l = b->start[a->column[k]]; l < end; l++) {
                /* Always written, and kept if new: a branch here could not be predicted. */
                const int j = b->column[l];
                column[count] = j;
                count += seen_in_row[j] != i + 1;
                seen_in_row[j] = i + 1;
            }
        }
        start[i + 1] = count;
    }
    arn_arena_free(arena, seen_in_row);
    *product = (arn_csr){a->rows, b->columns, start, column, NULL};
    return ARN_OK;
}

typedef struct product_task {
    const arn_csr *a, *b;
    arn_csr *product;
    double *work;
    int shares;
} product_task;

static void multiply_rows(const product_task *task, int begin, int end, double *restrict sum)
{
    const arn_csr a = *task->a, b = *task->b, product = *task->product;
    for (int i = begin; i < end; i++) {
        for (int k = a.start[i]; k < a.start[i + 1]; k++) {
            const double factor = a.value[k];
            for (int l = b.start[a.column[k]]; l < b.start[a.column[k] + 1]; l++)
                sum[b.column[l]] += factor * b.value[l];
        }
        for (int k = product.start[i]; k < product.start[i + 1]; k++) {
            product.value[k] = sum[product.column[k]];
            sum[product.column[k]] = 0;
        }
    }
}

static void multiply_shares(const void *arguments, int begin, int end)
{
    const product_task *task = arguments;
    const long rows = task->a->rows;
    multiply_rows(task, (int)(rows * begin / task->shares), (int)(rows * end / task->shares),
                  task->work + (size_t)begin * task->product->columns);
}

void arn_csr_multiply(arn_team *team, const arn_csr *a, const arn_csr *b, double *work,
                      arn_csr *product)
{
    const product_task task = {a, b, product, work, arn_team_size(team)};
    arn_team_run(team, multiply_shares, task.shares, &task);
}

void arn_csr_free(arn_arena *arena, arn_csr *matrix)
{
    arn_arena_free(arena, matrix->start);
    arn_arena_free(arena, matrix->column);
    arn_arena_free(arena, matrix->value);
    *matrix = (arn_csr){0};
}
