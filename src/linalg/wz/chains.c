#include "linalg/wz/chains.h"

#include <math.h>
#include <string.h>

static const double DECAYED = 0x1p-64; /* of what a chain starts with */

static size_t scratch_size(const arn_chains *chains)
{
    return arn_square_size(chains) + (size_t)chains->q * (ARN_PANEL + 2);
}

static double *scratch_of(const arn_chains *chains, int share)
{
    return chains->scratch + share * scratch_size(chains);
}

/* A thread can take a single chain. */
static int choose_partitions(const arn_wz *wz, int shortest)
{
    const int most = wz->matrix.rows / wz->matrix.arrays.block_size / shortest;
    const int wanted = wz->options.partitions > 0
                           ? wz->options.partitions
                           : (wz->options.threads + 1) / 2 * arn_split_size(wz->backend.split);
    return most < 1 ? 1 : wanted < most ? wanted : most;
}

arn_status arn_chains_create(arn_wz *wz, arn_chains *chains)
{
    arn_arena *arena = &wz->arena;
    const bool is_toeplitz = wz->matrix.arrays.method == ARN_WZ_TOEPLITZ;
    const int q = wz->matrix.arrays.block_size, m = wz->matrix.rows / q;
    const int r = wz->options.partitions = choose_partitions(wz, 2 + is_toeplitz);
    *chains = (arn_chains){wz,          arn_square_routines_for(&wz->backend), q, r,
                           is_toeplitz, .own = arn_own_span(&wz->backend, r)};
    const size_t pivots = is_toeplitz ? 2 : m, square = arn_square_size(chains);
    chains->chains = ARN_NEW(arena, arn_chain, 2L * r);
    chains->pivots = ARN_NEW(arena, double, pivots *square);
    chains->pivot_swaps = ARN_NEW(arena, int, pivots *q);
    chains->joints = ARN_NEW(arena, double, 4 * square * (r - 1));
    chains->joint_swaps = ARN_NEW(arena, int, 2L * q * (r - 1));
    chains->ends = ARN_NEW(arena, double, 2L * q * ARN_PANEL * (r - 1));
    chains->scratch = ARN_NEW(arena, double, wz->options.threads *scratch_size(chains));
    ARN_TRY(arn_arena_status(arena));

    for (int p = 0; p < r; p++) {
        const arn_span rows = arn_span_part((arn_span){0, m}, p, r);
        const int first = (int)rows.begin, last = (int)rows.end - 1;
        const int up = is_toeplitz ? (first + last) / 2 - 1 : (first + last - 1) / 2;
        const int down = up + 1 + is_toeplitz;
        chains->chains[2 * p] = (arn_chain){up, -1, up - first + 1, .joint = p - 1};
        chains->chains[2 * p + 1] =
            (arn_chain){down, 1, last - down + 1, .joint = p < r - 1 ? p : -1};
    }
    return ARN_OK;
}

static void solve_pivot(const arn_chains *chains, int step, int row, int width, double *panel)
{
    const size_t index = arn_pivot_index(chains, step, row);
    chains->squares->solve(chains->q, chains->pivots + index * arn_square_size(chains),
                           chains->pivot_swaps + index * chains->q, width, panel);
}

void arn_factor_pivot(const arn_chains *chains, int step, int row, int share)
{
    const size_t index = arn_pivot_index(chains, step, row);
    chains->squares->factor(chains->q, chains->pivots + index * arn_square_size(chains),
                            chains->pivot_swaps + index * chains->q, scratch_of(chains, share));
}

void arn_next_pivot(const arn_chains *chains, int step, int row, int share, double *next)
{
    const size_t bytes = arn_square_size(chains) * sizeof *next;
    double *solved = memcpy(scratch_of(chains, share), arn_block_at(chains, row, step), bytes);
    solve_pivot(chains, step, row, chains->q, solved);
    memcpy(next, arn_block_at(chains, row + step, 0), bytes);
    chains->squares->subtract(chains->q, arn_block_at(chains, row + step, -step), chains->q, solved,
                              next);
}

static int row_of(const arn_chain *chain, int k)
{
    return chain->start + k * chain->step;
}

/* A joint is [P_h C_h; B_(h + 1) P_(h + 1)], of which the upward chain has the second half. */
void arn_fill_joint(const arn_chains *chains, const arn_chain *chain, const double *pivot)
{
    const size_t q = chains->q, own = chain->step < 0;
    const double *across = arn_block_at(chains, row_of(chain, chain->length - 1), chain->step);
    double *rows = chains->joints + (2 * (size_t)chain->joint + own) * 2 * q * q;
    for (size_t i = 0; i < q; i++) {
        memcpy(rows + (2 * i + own) * q, pivot + i * q, q * sizeof *rows);
        memcpy(rows + (2 * i + !own) * q, across + i * q, q * sizeof *rows);
    }
}

static void factor_joint(const void *task, int joint, int share)
{
    const arn_chains *chains = task;
    chains->squares->factor(2 * chains->q, chains->joints + 4 * arn_square_size(chains) * joint,
                            chains->joint_swaps + 2L * chains->q * joint,
                            scratch_of(chains, share));
}

void arn_factor_joints(const arn_chains *chains)
{
    const arn_backend *backend = &chains->wz->backend;
    arn_merge(backend, chains->joints, 4 * arn_square_size(chains) * (chains->partitions - 1));
    arn_for_items(backend, (arn_span){0, chains->partitions - 1}, factor_joint, chains);
}

/* ---- Sweeps ---- */

typedef struct sweep {
    const arn_chains *chains;
    int width;
    bool is_local;
    double *y, *x;
} sweep;

static double *panel_of(const sweep *work, int row)
{
    return arn_panel_at(work->chains, work->width, work->y, row);
}

static size_t panel_size(const sweep *work)
{
    return (size_t)work->chains->q * work->width;
}

static double *end_of(const sweep *work, const arn_chain *chain)
{
    return work->chains->ends + (2 * chain->joint + (chain->step < 0)) * panel_size(work);
}

static void find_sizes(const sweep *work, const double *panel, double *sizes)
{
    memset(sizes, 0, work->width * sizeof *sizes);
    for (int i = 0; i < work->chains->q; i++)
        for (int column = 0; column < work->width; column++)
            sizes[column] += fabs(*panel++);
}

static bool has_decayed(const sweep *work, const double *panel, const double *first_sizes)
{
    double sizes[ARN_PANEL];
    find_sizes(work, panel, sizes);
    for (int column = 0; column < work->width; column++)
        if (!(sizes[column] <= DECAYED * first_sizes[column]))
            return false;
    return true;
}

/* Leaves P_i^-1 y_i in each row but a joint's. */
static void sweep_outward(const void *task, int which, int share)
{
    (void)share;
    const sweep *work = task;
    const arn_chains *chains = work->chains;
    arn_chain *chain = &chains->chains[which];
    if (chains->is_toeplitz && chain->step > 0)
        solve_pivot(chains, 1, 0, work->width, panel_of(work, chain->start - 1));

    double first_sizes[ARN_PANEL];
    for (int k = 0; k < chain->length; k++) {
        const int row = row_of(chain, k), next = row + chain->step;
        const bool is_last = k == chain->length - 1;
        double *own = panel_of(work, row);
        chain->reach = k + 1;
        if (is_last && chain->joint >= 0) {
            memcpy(end_of(work, chain), own, panel_size(work) * sizeof *own);
            return;
        }
        solve_pivot(chains, chain->step, row, work->width, own);
        if (k == 0)
            find_sizes(work, own, first_sizes);
        if (is_last || (work->is_local && has_decayed(work, own, first_sizes)))
            return;
        chains->squares->subtract(chains->q, arn_block_at(chains, next, -chain->step), work->width,
                                  own, panel_of(work, next));
    }
}

static void solve_joint(const void *task, int joint, int share)
{
    (void)share;
    const sweep *work = task;
    const arn_chains *chains = work->chains;
    chains->squares->solve(2 * chains->q, chains->joints + 4 * arn_square_size(chains) * joint,
                           chains->joint_swaps + 2L * chains->q * joint, work->width,
                           chains->ends + 2 * panel_size(work) * joint);
}

static bool is_zero(size_t count, const double *values)
{
    for (size_t k = 0; k < count; k++)
        if (values[k] != 0)
            return false;
    return true;
}

/* x_i = P_i^-1 y_i - P_i^-1 (the block towards the next row) x_next */
static void sweep_inward(const void *task, int which, int share)
{
    const sweep *work = task;
    const arn_chains *chains = work->chains;
    arn_chain *chain = &chains->chains[which];
    const size_t size = panel_size(work);
    if (chain->joint >= 0 && !is_zero(size, end_of(work, chain)))
        chain->reach = chain->length;
    if (chain->joint >= 0 && chain->reach == chain->length)
        memcpy(panel_of(work, row_of(chain, chain->length - 1)), end_of(work, chain),
               size * sizeof(double));

    double *change = scratch_of(chains, share);
    for (int k = chain->reach - 2; k >= 0; k--) {
        const int row = row_of(chain, k);
        memset(change, 0, size * sizeof *change);
        chains->squares->subtract(chains->q, arn_block_at(chains, row, chain->step), work->width,
                                  panel_of(work, row + chain->step), change);
        solve_pivot(chains, chain->step, row, work->width, change);
        double *own = panel_of(work, row);
        for (size_t entry = 0; entry < size; entry++)
            own[entry] += change[entry];
    }
}

void arn_sweep_chains(const arn_chains *chains, int width, bool is_local, double *y)
{
    const arn_backend *backend = &chains->wz->backend;
    const sweep work = {chains, width, is_local, y, NULL};
    const size_t ends_size = 2 * panel_size(&work) * (chains->partitions - 1);
    memset(chains->ends, 0, ends_size * sizeof *y);
    arn_for_items(backend, arn_own_chains(chains), sweep_outward, &work);
    arn_merge(backend, chains->ends, ends_size);
    arn_for_items(backend, (arn_span){0, chains->partitions - 1}, solve_joint, &work);
    arn_for_items(backend, arn_own_chains(chains), sweep_inward, &work);
}

/* The matrix's rows in the first `count` of a chain's. A centre goes with the downward chain. */
static arn_span rows_in(const arn_chains *chains, const arn_chain *chain, long count)
{
    const long begin =
        chain->step > 0 ? chain->start - chains->is_toeplitz : chain->start + 1 - count;
    const long end = chain->step > 0 ? chain->start + count : chain->start + 1;
    return (arn_span){begin * chains->q, end * chains->q};
}

static void drain_chain(const void *task, int which, int share)
{
    (void)share;
    const sweep *work = task;
    const arn_chain *chain = &work->chains->chains[which];
    const arn_span rows = rows_in(work->chains, chain, chain->reach);
    for (long entry = rows.begin * work->width; entry < rows.end * work->width; entry++) {
        if (work->x)
            work->x[entry] += work->y[entry];
        work->y[entry] = 0;
    }
}

void arn_drain_correction(const arn_chains *chains, int width, double *x)
{
    arn_for_items(&chains->wz->backend, arn_own_chains(chains), drain_chain,
                  &(sweep){chains, width, true, chains->correction, x});
}

/* ---- Solving ---- */

typedef struct move_task {
    const arn_chains *chains;
    int width;
    const double *from; /* columns to take in; or else */
    double *to;
} move_task;

static void move_chain(const void *arguments, int which, int share)
{
    (void)share;
    const move_task *task = arguments;
    const arn_chain *chain = &task->chains->chains[which];
    const arn_span rows = rows_in(task->chains, chain, chain->length);
    const long n = task->chains->wz->matrix.rows;
    for (long i = rows.begin; i < rows.end; i++)
        for (long column = 0; column < task->width; column++) {
            double *entry = task->chains->x + i * task->width + column;
            if (task->from)
                *entry = task->from[column * n + i];
            else
                task->to[column * n + i] = *entry;
        }
}

arn_status arn_solve_by_chains(arn_wz *wz, arn_chains *chains, arn_correct_function *correct,
                               int columns, const double *b, double *x, arn_wz_result *results)
{
    const arn_backend *backend = &wz->backend;
    const size_t n = wz->matrix.rows;
    for (int first = 0; first < columns; first += ARN_PANEL) {
        const int width = columns - first < ARN_PANEL ? columns - first : ARN_PANEL;
        ARN_TRY(arn_wz_reserve(wz, &chains->x, n * width));
        ARN_TRY(arn_wz_reserve(wz, &chains->correction, n * width));
        arn_for_items(backend, arn_own_chains(chains), move_chain,
                      &(move_task){chains, width, .from = b + first * n});
        arn_sweep_chains(chains, width, false, chains->x);
        correct(chains, width, results + first);
        ARN_TRY(arn_wz_check_for_stop(wz));

        arn_clear_for_merge(backend, x + first * n, n * width);
        arn_for_items(backend, arn_own_chains(chains), move_chain,
                      &(move_task){chains, width, .to = x + first * n});
        arn_merge(backend, x + first * n, n * width);
    }
    return ARN_OK;
}
