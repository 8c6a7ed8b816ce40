#include "timings.h"

#include "core/timer.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

typedef struct tally {
    arn_matrix_arrays rows;
    double *b; /* one column */
    double worst_residual, own_seconds;
    long iterations;
    int columns, widest;
} tally;

/* The same pseudo-random numbers each time that it is asked for a column. */
static void make_column(int order, int column, double *b)
{
    uint64_t state = 0x9E3779B97F4A7C15U * (uint64_t)(column + 1);
    for (int i = 0; i < order; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        b[i] = (double)(state >> 11) / 0x1p52 - 1;
    }
}

static arn_status supply(void *user, int first, int count, double *b)
{
    tally *sum = user;
    const double start = arn_seconds();
    for (int k = 0; k < count; k++)
        make_column(sum->rows.order, first + k, b + (size_t)k * sum->rows.order);
    sum->own_seconds += arn_seconds() - start;
    return ARN_OK;
}

static arn_status check(void *user, int first, int count, const double *x,
                        const arn_solve_result *results)
{
    tally *sum = user;
    const double start = arn_seconds();
    for (int k = 0; k < count; k++) {
        make_column(sum->rows.order, first + k, sum->b);
        const double residual = true_residual(&sum->rows, sum->b, x + (size_t)k * sum->rows.order);
        if (!(residual <= sum->worst_residual))
            sum->worst_residual = residual < 1e300 ? residual : 1e300;
        sum->iterations += results[k].iterations;
    }
    sum->columns += count;
    sum->widest = count > sum->widest ? count : sum->widest;
    sum->own_seconds += arn_seconds() - start;
    return ARN_OK;
}

static arn_solver *begin(const request *asked, tally *sum)
{
    arn_context *context = asked->context;
    arn_matrix *matrix = NULL;
    arn_solver *solver = NULL;
    *sum = (tally){.rows = ARN_MATRIX_ARRAYS_INIT};
    require(context, arn_matrix_read(context, asked->matrix_path, &matrix));
    require(context, arn_matrix_convert(context, matrix, ARN_FORMAT_CSR, &sum->rows));
    require(context, arn_solver_create(context, matrix, &asked->options, &solver));
    sum->b = new_numbers(sum->rows.order);
    return solver;
}

void time_columns(const request *asked)
{
    tally sum;
    arn_solver *solver = begin(asked, &sum);
    const int count = asked->count;
    const size_t order = sum.rows.order;
    double *b = new_numbers(order * count), *x = new_numbers(order * count), seconds[2];
    arn_solve_result *results = calloc(count, sizeof *results);
    if (!results)
        abort();
    supply(&sum, 0, count, b);

    for (int together = 0; together < 2; together++) {
        const int each = together ? count : 1;
        for (size_t i = 0; i < order * count; i++)
            x[i] = 1;
        const double start = arn_seconds();
        for (int k = 0; k < count; k += each)
            require(asked->context,
                    arn_solver_solve(solver, 0, each, b + k * order, x + k * order, results + k));
        seconds[together] = arn_seconds() - start;
        check(&sum, 0, count, x, results);
    }
    printf("{\"apart\": %g, \"together\": %g, \"iterations\": %g, \"residual\": %g}\n", seconds[0],
           seconds[1], (double)sum.iterations / sum.columns, sum.worst_residual);
    arn_solver_destroy(solver);
    free(results);
    free(sum.b);
    free(b);
    free(x);
}

void time_tiles(const request *asked)
{
    tally sum;
    arn_solver *solver = begin(asked, &sum);
    const double start = arn_seconds();
    require(asked->context, arn_solver_solve_tiles(solver, 0, asked->count, supply, check, &sum));
    const double seconds = arn_seconds() - start - sum.own_seconds;
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("{\"rows\": %d, \"columns\": %d, \"tile\": %d, \"solve\": %g, \"iterations\": %g, "
           "\"residual\": %g, \"bytes\": %ld}\n",
           sum.rows.order, sum.columns, sum.widest, seconds, (double)sum.iterations / sum.columns,
           sum.worst_residual, usage.ru_maxrss * 1024);
    arn_solver_destroy(solver);
    free(sum.b);
}
