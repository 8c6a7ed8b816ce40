#include "timings.h"

#include "core/timer.h"
#include "linalg/solver/solver.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    ROUNDS = 15,
    TRIAD_LENGTH = 1 << 24, /* three of these are far more than any cache holds */
    TRIAD_ROW = 1 << 12
};

static arn_matrix *make_box(arn_context *context, int side, int block)
{
    const long cells = (long)side * side * side, area = (long)block * block;
    const int stride[3] = {1, side, side * side};
    int *start = calloc(cells + 1, sizeof(int)), *column = calloc(7 * cells, sizeof(int)),
        count = 0;
    double *value = new_numbers(7 * cells * area);
    if (!start || !column)
        abort();
    for (int cell = 0; cell < cells; cell++) {
        column[count++] = cell;
        for (int axis = 0; axis < 3; axis++) {
            if (cell / stride[axis] % side > 0)
                column[count++] = cell - stride[axis];
            if (cell / stride[axis] % side < side - 1)
                column[count++] = cell + stride[axis];
        }
        start[cell + 1] = count;
    }
    for (long k = 0; k < count * area; k++)
        value[k] = 1 + (double)(k % 101) / 7;

    const arn_matrix_arrays arrays = {sizeof arrays,  ARN_FORMAT_BSR,   (int)cells * block, block,
                                      .start = start, .column = column, .value = value};
    arn_matrix *matrix = NULL;
    require(context, arn_matrix_create(context, &arrays, &matrix));
    free(start);
    free(column);
    free(value);
    return matrix;
}

typedef struct triad {
    arn_space space;
    double *a, *b, *c;
} triad;

static void triad_rows(const void *arguments, int begin, int end)
{
    const triad *t = arguments;
    double *restrict a = t->a;
    const double *restrict b = t->b, *restrict c = t->c;
    for (long i = (long)begin * TRIAD_ROW; i < (long)end * TRIAD_ROW; i++)
        a[i] = b[i] + 3 * c[i];
}

static void wait_for(const arn_space *space)
{
    double sum = 0;
    if (space->backend->device)
        arn_space_fetch(space, 1, 0, &sum);
}

/* STREAM's a = b + 3 c on the host, and a += 3 c on a device. Both count 24 bytes an entry. */
static double triad_bandwidth(const triad *t)
{
    const double start = arn_seconds();
    if (t->space.backend->device)
        arn_vector_add(&t->space, 3, t->c, 1, t->a);
    else
        arn_team_run(t->space.backend->team, triad_rows, TRIAD_LENGTH / TRIAD_ROW, t);
    wait_for(&t->space);
    return 24.0 * TRIAD_LENGTH / (arn_seconds() - start);
}

static triad make_triad(arn_arena *arena, const arn_backend *backend)
{
    triad t = {.a = ARN_NEW_ON(arena, backend, double, TRIAD_LENGTH),
               .b = ARN_NEW_ON(arena, backend, double, TRIAD_LENGTH),
               .c = ARN_NEW_ON(arena, backend, double, TRIAD_LENGTH)};
    require(arena->context,
            arn_space_create(arena, backend, TRIAD_LENGTH / ARN_SLICE, 1, 1, 1, &t.space));
    arn_vector_zero(&t.space, t.b); /* so that their pages exist */
    arn_vector_zero(&t.space, t.c);
    return t;
}

void time_product(const request *asked)
{
    arn_context *context = asked->context;
    arn_matrix *matrix = NULL;
    if (asked->matrix_path)
        require(context, arn_matrix_read(context, asked->matrix_path, &matrix));
    else
        matrix = make_box(context, asked->count, asked->block);
    arn_solver_options options = asked->options;
    options.precond = ARN_PRECOND_NONE;
    arn_solver *solver = NULL;
    require(context, arn_solver_create(context, matrix, &options, &solver));

    /* This checks the product, and leaves x in the solver's tile. */
    const int order = arn_matrix_order(matrix);
    double *x = new_numbers(order), *y = new_numbers(order);
    for (int i = 0; i < order; i++)
        x[i] = 1 + sin(i);
    arn_matrix_arrays rows = ARN_MATRIX_ARRAYS_INIT;
    require(context, arn_solver_multiply(solver, 0, 1, x, y));
    require(context, arn_matrix_convert(context, matrix, ARN_FORMAT_CSR, &rows));

    /* Only the entries and the two vectors count: no index, and no padding. */
    const double bytes = sizeof(double) * (arn_matrix_entries(matrix) + 2.0 * order);
    const int repeats = (int)ceil(1e8 / bytes);
    const arn_operator *product = &solver->sides[0].system.matrix;
    const arn_space *space = &solver->tile.krylov.space;
    const triad t = make_triad(&solver->arena, &solver->backend);
    double of_triad[ROUNDS], of_product[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        of_triad[round] = triad_bandwidth(&t);
        const double start = arn_seconds();
        for (int repeat = 0; repeat < repeats; repeat++)
            product->multiply(product->self, space, solver->tile.b, solver->tile.x, NULL);
        wait_for(space);
        of_product[round] = repeats * bytes / (arn_seconds() - start);
    }
    printf("{\"format\": \"%s\", \"triad\": %g, \"product\": %g, \"residual\": %g}\n",
           arn_format_name(solver->options.format), median(of_triad, ROUNDS),
           median(of_product, ROUNDS), true_residual(&rows, y, x));
    arn_solver_destroy(solver);
    arn_matrix_destroy(matrix);
    free(x);
    free(y);
}
