#include "dns/poisson/cholesky.h"

#include <cholmod.h>
#include <string.h>

/* The supernodal method would start threads of its own. */
static void start(cholmod_common *common)
{
    cholmod_start(common);
    common->print = 0;
    common->supernodal = CHOLMOD_SIMPLICIAL;
}

static cholmod_sparse as_sparse(const arn_dns_pattern *matrix, const double *values)
{
    return (cholmod_sparse){.nrow = matrix->order,
                            .ncol = matrix->order,
                            .nzmax = matrix->start[matrix->order],
                            .p = matrix->start,
                            .i = matrix->columns,
                            .x = (double *)values,
                            .stype = 1,
                            .xtype = values ? CHOLMOD_REAL : CHOLMOD_PATTERN,
                            .sorted = true,
                            .packed = true};
}

static arn_status finish(arn_context *context, cholmod_common *common, cholmod_factor *factor)
{
    const int outcome = common->status;
    cholmod_free_factor(&factor, common);
    cholmod_finish(common);
    if (outcome == CHOLMOD_OUT_OF_MEMORY || outcome == CHOLMOD_TOO_LARGE)
        return ARN_FAIL(context, ARN_NO_MEMORY,
                        "a plane is too large for a direct solve; take more ranks");
    if (outcome != CHOLMOD_OK)
        return ARN_FAIL(context, ARN_UNAVAILABLE, "CHOLMOD failed on a plane, with status %d",
                        outcome);
    return ARN_OK;
}

arn_status arn_dns_analyse(arn_arena *arena, const arn_dns_pattern *matrix,
                           arn_dns_cholesky *cholesky)
{
    *cholesky =
        (arn_dns_cholesky){.matrix = *matrix, .permutation = ARN_NEW(arena, int, matrix->order)};
    ARN_TRY(arn_arena_status(arena));
    if (matrix->order == 0)
        return ARN_OK;
    cholmod_common common;
    start(&common);
    common.nmethods = 4; /* the best of minimum degree and two nested dissections */
    cholmod_sparse sparse = as_sparse(matrix, NULL);
    cholmod_factor *factor = cholmod_analyze(&sparse, &common);
    for (int k = 0; factor && k < matrix->order; k++) {
        cholesky->permutation[k] = ((const int *)factor->Perm)[k];
        cholesky->entries += ((const int *)factor->ColCount)[k];
    }
    return finish(arena->context, &common, factor);
}

static void copy_out(const cholmod_factor *factor, arn_dns_cholesky *cholesky, double *values)
{
    const int *first = factor->p, *counts = factor->nz;
    for (int column = 0; column < cholesky->matrix.order; column++) {
        const int place = cholesky->start[column];
        cholesky->start[column + 1] = place + counts[column];
        memcpy(cholesky->rows + place, (const int *)factor->i + first[column],
               counts[column] * sizeof(int));
        memcpy(values + place, (const double *)factor->x + first[column],
               counts[column] * sizeof(double));
    }
}

arn_status arn_dns_factorise(arn_arena *arena, arn_dns_cholesky *cholesky, const double *values,
                             double *factor)
{
    if (!cholesky->start) {
        cholesky->start = ARN_NEW(arena, int, cholesky->matrix.order + 1);
        cholesky->rows = ARN_NEW(arena, int, cholesky->entries);
    }
    ARN_TRY(arn_arena_status(arena));
    if (cholesky->matrix.order == 0)
        return ARN_OK;
    cholmod_common common;
    start(&common);
    common.nmethods = 1;
    common.method[0].ordering = CHOLMOD_GIVEN;
    common.postorder = false;
    common.grow2 = 0;
    cholmod_sparse sparse = as_sparse(&cholesky->matrix, values);
    cholmod_factor *found = cholmod_analyze_p(&sparse, cholesky->permutation, NULL, 0, &common);
    if (found && cholmod_factorize(&sparse, found, &common) && common.status == CHOLMOD_OK)
        copy_out(found, cholesky, factor);
    return finish(arena->context, &common, found);
}

/* Four sums, so that the additions need not wait for each other. */
static double dot_column(const int *rows, const double *factor, int begin, int end,
                         const double *work)
{
    double sums[4] = {0};
    for (; begin + 4 <= end; begin += 4)
        for (int k = 0; k < 4; k++)
            sums[k] += factor[begin + k] * work[rows[begin + k]];
    for (; begin < end; begin++)
        sums[0] += factor[begin] * work[rows[begin]];
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

void arn_dns_substitute(const arn_dns_cholesky *cholesky, const double *factor, double *work,
                        double *x)
{
    const int order = cholesky->matrix.order, *first = cholesky->start, *rows = cholesky->rows;
    for (int k = 0; k < order; k++)
        work[k] = x[cholesky->permutation[k]];
    for (int column = 0; column < order; column++) {
        const double known = work[column];
        for (int k = first[column] + 1; known != 0 && k < first[column + 1]; k++)
            work[rows[k]] -= factor[k] * known;
    }
    for (int column = order - 1; column >= 0; column--) {
        work[column] = work[column] / factor[first[column]] -
                       dot_column(rows, factor, first[column] + 1, first[column + 1], work);
        x[cholesky->permutation[column]] = work[column];
    }
}
