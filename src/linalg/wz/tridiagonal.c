/* Tridiagonal WZ. Partitions are eliminated outward, and their end rows form a reduced system,
 * which is tridiagonal and dominant again. It is solved in the same way.
 *
 * No factors are stored: working them out again takes less time than reading them would. */
#include "linalg/wz/inward.h"
#include "linalg/wz/lines.h"

#include <string.h>

enum {
    LONGEST_IN_LANES = 1024 /* a batch of longer systems is one matrix, and is partitioned */
};

typedef struct pass_task {
    arn_line_pass *pass;
    const arn_lines *lines;
    arn_span lanes;
    int shares;
    double *buffers;
    arn_line_findings *found; /* by share */
} pass_task;

static void run_share(const void *arguments, int item, int share)
{
    const pass_task *task = arguments;
    double *buffer = task->buffers + share * arn_line_buffer_size(task->lines->length);
    task->found[item] =
        task->pass(task->lines, arn_span_part(task->lanes, item, task->shares), buffer);
}

arn_line_findings arn_run_line_pass(const arn_backend *backend, arn_line_pass *pass,
                                    const arn_lines *lines, double *buffers)
{
    const bool reduces = pass == arn_line_routines_for(backend)->reduce;
    double *written = reduces ? lines->reduced : lines->x;
    const size_t count = reduces ? 2 * arn_line_count(lines) * ARN_LINE_ARRAYS : lines->rows;
    const arn_span lanes = arn_own_span(backend, arn_line_count(lines));
    const int shares = lanes.end - lanes.begin > ARN_LINE_LANES ? arn_team_size(backend->team) : 1;
    arn_line_findings found[ARN_MAX_THREADS];
    arn_clear_for_merge(backend, written, count);
    arn_for_items(backend, (arn_span){0, shares}, run_share,
                  &(pass_task){pass, lines, lanes, shares, buffers, found});

    double sums[3] = {0};
    for (int share = 0; share < shares; share++) {
        sums[0] += found[share].is_weak;
        sums[1] += found[share].is_coupled;
        sums[2] += found[share].size;
    }
    arn_split_sum(backend->split, sums, ARN_COUNT_OF(sums), 0);
    if (sums[1] == 0)
        arn_merge(backend, written, count);
    return (arn_line_findings){sums[0] > 0, sums[1] > 0, sums[2]};
}

arn_lines arn_lines_of(const arn_wz *wz, int length, const double *f, double *x)
{
    const arn_wz_arrays *arrays = &wz->matrix.arrays;
    return (arn_lines){arrays->lower,   arrays->diagonal, arrays->upper, f,   x,
                       wz->matrix.rows, arrays->order,    length,        NULL};
}

/* An even length that gives at least that many partitions, as far as there are rows. */
static int length_for(long rows, long partitions)
{
    const long length = partitions > 1 ? rows / partitions : rows + 1;
    return length < 2 ? 2 : length < ARN_LINE_LENGTH ? (int)length & ~1 : ARN_LINE_LENGTH;
}

/* Room for the reduced systems of all levels, each with its solution. */
static size_t reduced_size(long partitions)
{
    const long order = 2 * partitions, next = (order + ARN_LINE_LENGTH - 1) / ARN_LINE_LENGTH;
    return (ARN_LINE_ARRAYS + 1) * order + (order > 2 ? reduced_size(next) : 0);
}

/* Every rank solves the whole reduced system. */
static arn_line_findings solve_in_two_passes(const arn_backend *backend, const arn_lines *lines,
                                             double *buffers)
{
    const arn_line_routines *routines = arn_line_routines_for(backend);
    const long n = 2 * arn_line_count(lines);
    double *a = lines->reduced, *b = a + n, *c = b + n, *f = c + n, *x = f + n;
    arn_run_line_pass(backend, routines->reduce, lines, buffers);
    if (n > 2) {
        arn_backend alone = *backend;
        alone.split = NULL;
        solve_in_two_passes(&alone, &(arn_lines){a, b, c, f, x, n, n, length_for(n, 1), x + n},
                            buffers);
    } else {
        memcpy(x, f, 2 * sizeof *x);
        solve_pair(b[0], c[0], a[1], b[1], x, x + 1);
    }
    return arn_run_line_pass(backend, routines->recover, lines, buffers);
}

typedef struct line_factors {
    int length;
    bool is_coupled; /* as a solve has found */
    double *buffers, *work;
} line_factors;

static arn_status factor(arn_wz *wz)
{
    if (wz->factors) /* arn_wz_try_tridiagonal() has made them */
        return ARN_OK;
    line_factors *factors = wz->factors = ARN_NEW(&wz->arena, line_factors, 1);
    ARN_TRY(arn_arena_status(&wz->arena));
    factors->length = length_for(wz->matrix.rows, wz->options.partitions);
    wz->options.partitions = (wz->matrix.rows + factors->length - 1) / factors->length;
    return arn_wz_reserve(wz, &factors->buffers,
                          wz->options.threads * arn_line_buffer_size(ARN_LINE_LENGTH));
}

/* One pass if that is enough. If it `needs_margins`, it may give up on finding a row without. */
static arn_status solve_column(arn_wz *wz, bool needs_margins, const double *b, double *x,
                               arn_line_findings *found)
{
    line_factors *factors = wz->factors;
    arn_lines lines = arn_lines_of(wz, factors->length, b, x);
    if (!factors->is_coupled) {
        *found = arn_run_line_pass(&wz->backend, arn_line_routines_for(&wz->backend)->solve_apart,
                                   &lines, factors->buffers);
        factors->is_coupled = found->is_coupled;
        if (!found->is_coupled || (needs_margins && found->is_weak))
            return ARN_OK;
    }
    ARN_TRY(arn_wz_reserve(wz, &factors->work, reduced_size(arn_line_count(&lines))));
    lines.reduced = factors->work;
    *found = solve_in_two_passes(&wz->backend, &lines, factors->buffers);
    return ARN_OK;
}

static arn_status solve(arn_wz *wz, int columns, const double *b, double *x, arn_wz_result *results)
{
    (void)results;
    arn_line_findings found;
    for (int column = 0; column < columns; column++, b += wz->matrix.rows, x += wz->matrix.rows)
        ARN_TRY(solve_column(wz, false, b, x, &found));
    return ARN_OK;
}

const arn_wz_algorithm arn_wz_tridiagonal = {factor, solve};

const arn_wz_algorithm *arn_wz_choose_tridiagonal(const arn_wz *wz)
{
    const arn_wz_arrays *arrays = &wz->matrix.arrays;
    const bool is_batch = arrays->systems > 1 && arrays->order <= LONGEST_IN_LANES;
    return is_batch || wz->backend.device ? &arn_wz_batch : &arn_wz_tridiagonal;
}

arn_status arn_wz_try_tridiagonal(arn_wz *wz, const double *b, double *x, bool *is_solved)
{
    if (wz->backend.device)
        return ARN_OK;
    const arn_wz_algorithm *algorithm = arn_wz_choose_tridiagonal(wz);
    ARN_TRY(algorithm->factor(wz));
    arn_line_findings found = {0};
    if (algorithm == &arn_wz_batch)
        found = arn_solve_batch_on_host(wz, b, x);
    else
        ARN_TRY(solve_column(wz, true, b, x, &found));
    *is_solved = !found.is_weak && arn_is_sound_size(found.size);
    return ARN_OK;
}
