#include "linalg/multigrid/galerkin.h"

#include "linalg/multigrid/row_sum.h"

enum {
    AHEAD = 12 /* rows of A that are on their way from memory */
};

typedef struct product_task {
    arn_csr restriction, matrix, interpolation;
    const arn_row_sum *fine, *coarse;
} product_task;

/* fine = a row of R A */
static inline void restrict_rows(const product_task *task, int row, arn_row_sum *fine)
{
    const arn_csr r = task->restriction, a = task->matrix;
    const int last = arn_csr_entries(&r) - 1;
    for (int k = r.start[row]; k < r.start[row + 1]; k++) {
        const int later = a.start[r.column[k + AHEAD < last ? k + AHEAD : last]];
        __builtin_prefetch(a.column + later);
        __builtin_prefetch(a.value + later);
        __builtin_prefetch(a.value + later + 7);
        arn_row_sum_add_row(fine, r.value[k], &a, r.column[k]);
    }
}

/* The rows of P that a row of R A needs lie far apart. GCC drops a call that only prefetches. */
static inline __attribute__((always_inline)) void fetch_rows(const arn_csr *p,
                                                             const arn_row_sum *fine)
{
    for (int k = 0; k < fine->count; k++) {
        __builtin_prefetch(p->column + p->start[fine->list[k]]);
        __builtin_prefetch(p->value + p->start[fine->list[k]]);
    }
}

/* A row of R A is multiplied by P at once, so that product is never stored. */
static int multiply_row(const void *arguments, int share, int row, int *column, double *value)
{
    const product_task *task = arguments;
    const arn_csr p = task->interpolation;
    arn_row_sum fine = task->fine[share], coarse = task->coarse[share];
    coarse.list = column;
    arn_row_sum_add(&coarse, row, 0);
    restrict_rows(task, row, &fine);
    fetch_rows(&p, &fine);
    for (int k = 0; k < fine.count; k++)
        arn_row_sum_add_row(&coarse, arn_row_sum_take(&fine, fine.list[k]), &p, fine.list[k]);
    for (int k = 0; k < coarse.count; k++)
        value[k] = arn_row_sum_take(&coarse, column[k]);
    return coarse.count;
}

arn_status arn_galerkin_product(arn_arena *arena, arn_team *team, const arn_csr *restriction,
                                const arn_csr *matrix, const arn_csr *interpolation,
                                long likely_entries, arn_csr *product)
{
    const int size = restriction->rows;
    arn_arena scratch = {.context = arena->context};
    const product_task task = {*restriction, *matrix, *interpolation,
                               arn_row_sums_create(&scratch, team, matrix->columns),
                               arn_row_sums_create(&scratch, team, size)};
    const arn_csr_recipe recipe = {size, size,         size,  likely_entries,
                                   true, multiply_row, &task, restriction->start};
    const arn_status status =
        scratch.failed ? ARN_NO_MEMORY : arn_csr_make(arena, team, &recipe, product);
    arn_arena_release(&scratch);
    return status;
}
