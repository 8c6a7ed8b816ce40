/* What stands between a method and a wrong answer: residuals, refinement, and a trial of factors
 * whose matrix may be singular. */
#include "linalg/wz/wz.h"

#include "core/hash.h"

#include <math.h>

enum {
    MOST_REFINEMENTS = 10
};
static const double GOOD_ERROR = 8 * ARN_ROUNDING;

/* A batch's are those of its worst system. */
typedef struct errors {
    double scaled; /* the backward error with every row scaled to a norm of 1 */
    double backward, residual;
} errors;

typedef struct measure_task {
    const arn_wz *wz;
    const double *b, *x;
    double *r;
    int shares;
    arn_norms *norms; /* by share */
    errors *worst;
} measure_task;

static double ratio(long double part, long double whole)
{
    return part == 0 ? 0 : (double)(part / whole);
}

static void worsen(errors *worst, const arn_norms *norms)
{
    const long double size = (long double)norms->matrix * norms->x + norms->b;
    worst->scaled = arn_worse(worst->scaled, ratio(norms->scaled, norms->x));
    worst->backward = arn_worse(worst->backward, ratio(norms->residual, size));
    worst->residual =
        arn_worse(worst->residual, sqrt(ratio(norms->residual_squares, norms->b_squares)));
}

static void measure_share(const void *arguments, int item, int share)
{
    (void)share;
    const measure_task *task = arguments;
    const arn_wz_matrix *matrix = &task->wz->matrix;
    const arn_row_passes *passes = arn_row_passes_for(&task->wz->backend);
    const int n = matrix->arrays.order, systems = matrix->arrays.systems;
    const arn_span own =
        arn_span_part((arn_span){0, systems > 1 ? systems : n}, item, task->shares);
    task->worst[item] = (errors){0};
    task->norms[item] = (arn_norms){0};
    if (systems == 1)
        task->norms[item] =
            passes->measure(matrix, (int)own.begin, (int)own.end, task->b, task->x, task->r);
    for (int system = (int)own.begin; systems > 1 && system < own.end; system++) {
        const arn_norms norms =
            passes->measure(matrix, system * n, (system + 1) * n, task->b, task->x, task->r);
        worsen(&task->worst[item], &norms);
    }
}

/* `r` is as for arn_row_passes. */
static errors measure(const arn_wz *wz, const double *b, const double *x, double *r)
{
    arn_norms norms[ARN_MAX_THREADS], all = {0};
    errors worst[ARN_MAX_THREADS], found = {0};
    const measure_task task = {wz, b, x, r, arn_team_size(wz->backend.team), norms, worst};
    arn_for_items(&wz->backend, (arn_span){0, task.shares}, measure_share, &task);
    for (int share = 0; share < task.shares; share++) {
        const arn_norms *own = &norms[share];
        all = (arn_norms){arn_worse(all.residual, own->residual),
                          arn_worse(all.scaled, own->scaled),
                          arn_worse(all.matrix, own->matrix),
                          arn_worse(all.x, own->x),
                          arn_worse(all.b, own->b),
                          all.residual_squares + own->residual_squares,
                          all.b_squares + own->b_squares};
        found = (errors){arn_worse(found.scaled, worst[share].scaled),
                         arn_worse(found.backward, worst[share].backward),
                         arn_worse(found.residual, worst[share].residual)};
    }
    worsen(&found, &all);
    return found;
}

typedef struct size_task {
    const arn_wz *wz;
    const double *x;
    int shares;
    double *sizes;
} size_task;

static void size_share(const void *arguments, int item, int share)
{
    (void)share;
    const size_task *task = arguments;
    const arn_span own = arn_span_part((arn_span){0, task->wz->matrix.rows}, item, task->shares);
    task->sizes[item] = arn_row_passes_for(&task->wz->backend)
                            ->sum_of_magnitudes(own.end - own.begin, task->x + own.begin);
}

static bool looks_sound(const arn_wz *wz, const double *x)
{
    double sizes[ARN_MAX_THREADS], size = 0;
    const size_task task = {wz, x, arn_team_size(wz->backend.team), sizes};
    arn_for_items(&wz->backend, (arn_span){0, task.shares}, size_share, &task);
    for (int share = 0; share < task.shares; share++)
        size += sizes[share];
    return arn_is_sound_size(size);
}

static arn_status refine(arn_wz *wz, const double *b, double *x, arn_wz_result *result)
{
    const int n = wz->matrix.rows;
    ARN_TRY(arn_wz_reserve(wz, &wz->residual, n));
    double error = measure(wz, b, x, wz->residual).scaled, last = INFINITY;
    while (error > GOOD_ERROR && error < last / 2 && result->outcome == ARN_CONVERGED &&
           result->refinements < MOST_REFINEMENTS) {
        ARN_TRY(arn_wz_reserve(wz, &wz->correction, n));
        ARN_TRY(wz->algorithm->solve(wz, 1, wz->residual, wz->correction, result));
        for (int i = 0; i < n; i++)
            x[i] += wz->correction[i];
        result->refinements++;
        last = error;
        error = measure(wz, b, x, wz->residual).scaled;
    }
    if (!isfinite(error))
        result->outcome = ARN_NOT_FINITE;
    else if (error > arn_wz_bound(wz) && result->outcome == ARN_CONVERGED)
        result->outcome = ARN_STAGNATION;
    return ARN_OK;
}

/* Elimination on a matrix that is dominant by rows is backward stable. The rest must prove it. */
static bool needs_refinement(const arn_wz *wz)
{
    return wz->algorithm != &arn_wz_incomplete &&
           (wz->survey.dominance < ARN_WEAKLY_DOMINANT || wz->algorithm == &arn_wz_toeplitz ||
            wz->algorithm == &arn_wz_block);
}

static arn_status check_column(arn_wz *wz, const double *b, double *x, bool reports,
                               arn_wz_result *result)
{
    if (needs_refinement(wz))
        ARN_TRY(refine(wz, b, x, result));
    if (!reports && result->outcome == ARN_CONVERGED && looks_sound(wz, x))
        return ARN_OK;

    const errors found = measure(wz, b, x, NULL);
    result->backward_error = found.backward;
    result->residual = found.residual;
    if (result->outcome != ARN_CONVERGED || wz->algorithm == &arn_wz_incomplete)
        return ARN_OK;
    if (!(found.backward <= arn_wz_bound(wz)))
        result->outcome = looks_sound(wz, x) ? ARN_STAGNATION : ARN_NOT_FINITE;
    return ARN_OK;
}

arn_status arn_wz_solve_checked(arn_wz *wz, int columns, const double *b, double *x, bool reports,
                                arn_wz_result *results)
{
    const size_t n = wz->matrix.rows;
    for (int column = 0; column < columns; column++)
        results[column] = (arn_wz_result){.outcome = ARN_CONVERGED};
    ARN_TRY(wz->algorithm->solve(wz, columns, b, x, results));
    for (int column = 0; column < columns; column++)
        ARN_TRY(check_column(wz, b + column * n, x + column * n, reports, &results[column]));
    return arn_backend_status(&wz->backend);
}

/* ---- The trial ---- */

/* b = N x / |x|, where N has the rows' norms and their diagonals' signs. */
static void scale_by_rows(const arn_wz *wz, const double *x, double size, double *b)
{
    const arn_row_passes *passes = arn_row_passes_for(&wz->backend);
    for (int i = 0; i < wz->matrix.rows; i++) {
        arn_stretch row[ARN_STRETCHES];
        arn_wz_row(&wz->matrix, i, row);
        double norm = 0;
        for (int s = 0; s < ARN_STRETCHES; s++)
            norm += passes->sum_of_magnitudes(row[s].count, row[s].value);
        b[i] = copysign(norm, arn_stretch_entry(&row[1], i)) * (x[i] / size);
    }
}

/* Inverse iteration on N^-1 A, from random numbers. `growth` is then about its condition number. An
 * iterative method cannot solve a singular system for them even once. */
static arn_status iterate_inverse(arn_wz *wz, double *b, double *x, double *growth,
                                  arn_wz_result *result)
{
    const int n = wz->matrix.rows, steps = wz->algorithm == &arn_wz_incomplete ? 1 : 2;
    for (int i = 0; i < n; i++)
        x[i] = (double)(arn_hash(0, &i, sizeof i) >> 11) * 0x1p-52 - 1;
    *growth = 1;
    for (int step = 0; step < steps && result->outcome == ARN_CONVERGED; step++) {
        scale_by_rows(wz, x, *growth, b);
        ARN_TRY(arn_wz_solve_checked(wz, 1, b, x, false, result));
        *growth = 0;
        for (int i = 0; i < n; i++)
            *growth = arn_worse(*growth, fabs(x[i]));
    }
    return ARN_OK;
}

static arn_status judge_trial(const arn_wz *wz, double growth, const arn_wz_result *result)
{
    arn_context *context = wz->arena.context;
    const char *name = arn_wz_method_name(wz->matrix.arrays.method);
    const bool is_solved = result->outcome == ARN_CONVERGED;
    if (is_solved && 16 * growth * arn_wz_bound(wz) < 1)
        return ARN_OK;
    if (wz->survey.loose_row >= 0)
        return ARN_FAIL(
            context, ARN_BAD_INPUT,
            "the matrix is singular: counting from 1, %s %d has no margin of dominance, "
            "nor a chain of entries to one that has",
            wz->survey.dominance == ARN_DOMINANT_BY_COLUMNS ? "column" : "row",
            wz->survey.loose_row + 1);
    if (is_solved)
        return ARN_FAIL(context, ARN_BAD_INPUT,
                        "the matrix is singular to working precision: its condition number is at "
                        "least %.1e, with its rows scaled",
                        growth);
    return ARN_FAIL(context, ARN_NO_CONVERGENCE,
                    "%s fails on this matrix (%s): it is singular, or too far from dominant", name,
                    result->outcome == ARN_NOT_FINITE ? "a zero pivot, or an overflow"
                                                      : arn_outcome_name(result->outcome));
}

arn_status arn_wz_check_regular(arn_wz *wz)
{
    if (wz->survey.dominance != ARN_NOT_DOMINANT && wz->survey.loose_row < 0)
        return ARN_OK;
    arn_arena scratch = {.context = wz->arena.context};
    double *b = ARN_NEW(&scratch, double, wz->matrix.rows);
    double *x = ARN_NEW(&scratch, double, wz->matrix.rows);
    arn_wz_result result = {.outcome = ARN_CONVERGED};
    double growth = 0;

    /* What no x can reach of a random b is about this share of it, or far more. */
    const double tolerance = wz->options.tolerance;
    wz->options.tolerance = 1e-3 / sqrt(wz->matrix.rows);
    arn_status status = arn_split_conclude(wz->backend.split, arn_arena_status(&scratch));
    if (status == ARN_OK)
        status = iterate_inverse(wz, b, x, &growth, &result);
    wz->options.tolerance = tolerance;
    arn_arena_release(&scratch);
    return status == ARN_OK ? judge_trial(wz, growth, &result) : status;
}
