#include "match/methods/dense.h"

#ifndef ARN_HAVE_LAPACK

arn_status arn_dense_check(arn_context *context)
{
    return ARN_FAIL(context, ARN_UNAVAILABLE,
                    "this build has neither lm nor esmda, since LAPACK was not found; install "
                    "liblapack-dev and build again");
}

void arn_dense_multiply(double scale, arn_dense a, arn_dense b, double keep, arn_dense c)
{
    (void)scale, (void)a, (void)b, (void)keep, (void)c;
}

arn_status arn_damped_inverse(arn_context *context, arn_dense g, double damping, arn_dense p)
{
    (void)g, (void)damping, (void)p;
    return arn_dense_check(context);
}

#else

#include <string.h>

/* Fortran, which stores by columns and so sees the transpose of each matrix. The lengths of the
 * texts come last. */
void dgemm_(const char *transpose_a, const char *transpose_b, const int *m, const int *n,
            const int *k, const double *alpha, const double *a, const int *lda, const double *b,
            const int *ldb, const double *beta, double *c, const int *ldc, size_t, size_t);
void dpotrf_(const char *triangle, const int *n, double *a, const int *lda, int *info, size_t);
void dtrsm_(const char *side, const char *triangle, const char *transpose, const char *diagonal,
            const int *m, const int *n, const double *alpha, const double *a, const int *lda,
            double *b, const int *ldb, size_t, size_t, size_t, size_t);

arn_status arn_dense_check(arn_context *context)
{
    (void)context;
    return ARN_OK;
}

void arn_dense_multiply(double scale, arn_dense a, arn_dense b, double keep, arn_dense c)
{
    const int inner = a.is_transposed ? a.rows : a.columns;
    dgemm_(b.is_transposed ? "T" : "N", a.is_transposed ? "T" : "N", &c.columns, &c.rows, &inner,
           &scale, b.values, &b.columns, a.values, &a.columns, &keep, c.values, &c.columns, 1, 1);
}

static void solve_triangle(const char *side, const char *transpose, arn_dense factor, arn_dense p)
{
    const double one = 1;
    dtrsm_(side, "L", transpose, "N", &p.columns, &p.rows, &one, factor.values, &factor.rows,
           p.values, &p.columns, 1, 1, 1, 1);
}

arn_status arn_damped_inverse(arn_context *context, arn_dense g, double damping, arn_dense p)
{
    const bool is_wide = g.rows <= g.columns;
    const int order = is_wide ? g.rows : g.columns;
    arn_arena scratch = {.context = context};
    const arn_dense square = arn_dense_create(&scratch, order, order);
    ARN_TRY(arn_arena_status(&scratch));
    const arn_dense first = is_wide ? g : arn_transposed(g);
    arn_dense_multiply(1, first, arn_transposed(first), 0, square);
    for (int k = 0; k < order; k++)
        arn_dense_row(square, k)[k] += damping;

    int failed_at = 0;
    dpotrf_("L", &order, square.values, &order, &failed_at, 1);
    if (!failed_at) {
        memcpy(p.values, g.values, (size_t)g.rows * g.columns * sizeof(double));
        solve_triangle(is_wide ? "R" : "L", is_wide ? "T" : "N", square, p);
        solve_triangle(is_wide ? "R" : "L", is_wide ? "N" : "T", square, p);
    }
    arn_arena_release(&scratch);
    if (failed_at)
        return ARN_FAIL(
            context, ARN_NO_CONVERGENCE,
            "the update cannot be computed, as some observations weigh too much against "
            "the prior; expected larger errors");
    return ARN_OK;
}

#endif
