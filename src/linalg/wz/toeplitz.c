#include "linalg/wz/toeplitz.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    PATCH_ROWS = 3,
    FEWEST_STEPS = 100 /* that the pivots may take to converge; otherwise one for each block row */
};

/* Each row is held to its own scale. */
static bool has_settled(const arn_chains *chains, const double *before, const double *after)
{
    const double *diagonal = arn_block_at(chains, 0, 0);
    for (size_t i = 0, q = chains->q; i < q; i++) {
        double change = 0, size = 0;
        for (size_t at = i * q; at < (i + 1) * q; at++) {
            change += fabs(after[at] - before[at]);
            size += fabs(diagonal[at]);
        }
        if (!(change <= 4 * ARN_ROUNDING * size))
            return false;
    }
    return true;
}

typedef struct limit_task {
    const arn_toeplitz_factors *factors;
    bool *has_converged;
} limit_task;

/* The patch is not yet in use, and holds the next pivots. */
static void find_limit(const void *arguments, int is_downward, int share)
{
    const limit_task *task = arguments;
    const arn_chains *chains = &task->factors->chains;
    const size_t size = arn_square_size(chains), bytes = size * sizeof(double);
    const int step = is_downward ? 1 : -1, block_rows = chains->wz->matrix.rows / chains->q;
    double *limit = task->factors->limits + is_downward * size;
    double *next = task->factors->patch + is_downward * size;
    memcpy(next, arn_block_at(chains, 0, 0), bytes);
    for (int k = 0; k < FEWEST_STEPS || k < block_rows; k++) {
        memcpy(limit, next, bytes);
        memcpy(chains->pivots + is_downward * size, next, bytes);
        arn_factor_pivot(chains, step, 0, share);
        arn_next_pivot(chains, step, 0, share, next);
        task->has_converged[is_downward] = has_settled(chains, limit, next);
        if (task->has_converged[is_downward])
            return;
    }
}

static void fill_patch(const arn_toeplitz_factors *factors)
{
    const arn_chains *chains = &factors->chains;
    const long q = chains->q, order = PATCH_ROWS * q;
    for (long i = 0; i < order; i++)
        for (long j = 0; j < order; j++) {
            const long offset = j / q - i / q, at = i % q * q + j % q;
            const double entry = labs(offset) > 1 ? 0 : arn_block_at(chains, 0, (int)offset)[at];
            const double *limit = factors->limits + (i >= q) * q * q;
            factors->patch[i * order + j] = offset == 0 ? entry - limit[at] : entry;
        }
}

static double *patch_in(const arn_chains *chains, int width, double *vector, long p)
{
    return arn_panel_at(chains, width, vector, chains->chains[2 * p].start);
}

/* What partition p + offset contributes to the equations of partition p. */
static double *system_block(const arn_toeplitz_factors *factors, long p, long offset)
{
    const size_t size = arn_square_size(&factors->chains) * PATCH_ROWS * PATCH_ROWS;
    return factors->system + (3 * p + 1 + offset) * size;
}

/* Some columns of E' A_t^-1 E S_m. A patch reaches no further than its neighbours', so every third
 * one can be swept at once. */
static void sweep_patches(const arn_toeplitz_factors *factors, long colour, long first, int width)
{
    const arn_chains *chains = &factors->chains;
    const long order = (long)PATCH_ROWS * chains->q;
    const size_t bytes = width * sizeof(double);
    for (long p = chains->own.begin; p < chains->own.end; p++)
        for (long i = 0; p % 3 == colour && i < order; i++)
            memcpy(patch_in(chains, width, chains->correction, p) + i * width,
                   factors->patch + i * order + first, bytes);
    arn_sweep_chains(chains, width, true, chains->correction);
    for (long p = chains->own.begin; p < chains->own.end; p++) {
        const long offset = (colour - p % 3 + 4) % 3 - 1;
        for (long i = 0; i < order; i++)
            memcpy(system_block(factors, p, offset) + i * order + first,
                   patch_in(chains, width, chains->correction, p) + i * width, bytes);
    }
    arn_drain_correction(chains, width, NULL);
}

/* Block elimination, on every rank. It leaves the pivots factored, and the blocks to their right
 * solved by them. */
static void factor_system(const arn_toeplitz_factors *factors)
{
    const arn_square_routines *squares = factors->chains.squares;
    const int order = PATCH_ROWS * factors->chains.q;
    for (long p = 0; p < factors->chains.partitions; p++) {
        double *pivot = system_block(factors, p, 0);
        for (long i = 0; i < order; i++)
            pivot[i * order + i] += 1;
        if (p > 0)
            squares->subtract(order, system_block(factors, p, -1), order,
                              system_block(factors, p - 1, 1), pivot);
        squares->factor(order, pivot, factors->swaps + p * order, factors->z);
        if (p + 1 < factors->chains.partitions)
            squares->solve(order, pivot, factors->swaps + p * order, order,
                           system_block(factors, p, 1));
    }
}

static arn_status set_up_correction(arn_wz *wz, arn_toeplitz_factors *factors)
{
    arn_chains *chains = &factors->chains;
    const long r = chains->partitions, order = (long)PATCH_ROWS * chains->q;
    factors->system = ARN_NEW(&wz->arena, double, 3 * r * order * order);
    factors->swaps = ARN_NEW(&wz->arena, int, r *order);
    factors->z = ARN_NEW(&wz->arena, double, r *order *ARN_PANEL);
    ARN_TRY(arn_arena_status(&wz->arena));
    ARN_TRY(arn_wz_reserve(wz, &chains->correction, (size_t)wz->matrix.rows * ARN_PANEL));

    const arn_span own = arn_own_chains(chains);
    for (long which = own.begin; which < own.end; which++)
        if (chains->chains[which].joint >= 0)
            arn_fill_joint(chains, &chains->chains[which],
                           factors->limits + which % 2 * arn_square_size(chains));
    arn_factor_joints(chains);
    fill_patch(factors);
    for (long colour = 0; colour < 3 && colour < r; colour++)
        for (long first = 0; first < order; first += ARN_PANEL)
            sweep_patches(factors, colour, first,
                          order - first < ARN_PANEL ? (int)(order - first) : ARN_PANEL);
    arn_merge(&wz->backend, factors->system, 3 * r * order * order);
    factor_system(factors);
    return ARN_OK;
}

static arn_status give_way_to_banded(arn_wz *wz, int partitions)
{
    ARN_TRY(arn_wz_convert_to_band(wz, 2 * wz->matrix.arrays.block_size - 1));
    wz->options.partitions = partitions;
    wz->algorithm = &arn_wz_banded;
    return arn_wz_banded.factor(wz);
}

static arn_status factor(arn_wz *wz)
{
    const int partitions = wz->options.partitions;
    if (wz->matrix.rows / wz->matrix.arrays.block_size < PATCH_ROWS)
        return give_way_to_banded(wz, partitions);
    arn_toeplitz_factors *factors = wz->factors = ARN_NEW(&wz->arena, arn_toeplitz_factors, 1);
    ARN_TRY(arn_arena_status(&wz->arena));
    ARN_TRY(arn_chains_create(wz, &factors->chains));
    const size_t size = arn_square_size(&factors->chains);
    factors->limits = ARN_NEW(&wz->arena, double, 2 * size);
    factors->patch = ARN_NEW(&wz->arena, double, size *PATCH_ROWS *PATCH_ROWS);
    ARN_TRY(arn_arena_status(&wz->arena));

    bool has_converged[2] = {false, false};
    arn_for_items(&wz->backend, (arn_span){0, 2}, find_limit,
                  &(limit_task){factors, has_converged});
    if (!has_converged[0] || !has_converged[1])
        return give_way_to_banded(wz, partitions);
    return set_up_correction(wz, factors);
}

static void solve_system(const arn_toeplitz_factors *factors, int width)
{
    const arn_square_routines *squares = factors->chains.squares;
    const int order = PATCH_ROWS * factors->chains.q;
    const long r = factors->chains.partitions, size = (long)order * width;
    for (long p = 0; p < r; p++) {
        double *own = factors->z + p * size;
        if (p > 0)
            squares->subtract(order, system_block(factors, p, -1), width, own - size, own);
        squares->solve(order, system_block(factors, p, 0), factors->swaps + p * order, width, own);
    }
    for (long p = r - 2; p >= 0; p--)
        squares->subtract(order, system_block(factors, p, 1), width, factors->z + (p + 1) * size,
                          factors->z + p * size);
}

static void correct(const arn_chains *chains, int width, arn_wz_result *results)
{
    (void)results;
    const arn_toeplitz_factors *factors = chains->wz->factors;
    const arn_backend *backend = &chains->wz->backend;
    const int order = PATCH_ROWS * chains->q;
    const size_t size = (size_t)order * width;
    arn_clear_for_merge(backend, factors->z, size * chains->partitions);
    for (long p = chains->own.begin; p < chains->own.end; p++)
        memcpy(factors->z + p * size, patch_in(chains, width, chains->x, p), size * sizeof(double));
    arn_merge(backend, factors->z, size * chains->partitions);
    solve_system(factors, width);

    for (long p = chains->own.begin; p < chains->own.end; p++)
        chains->squares->subtract(order, factors->patch, width, factors->z + p * size,
                                  patch_in(chains, width, chains->correction, p));
    arn_sweep_chains(chains, width, true, chains->correction);
    arn_drain_correction(chains, width, chains->x);
}

static arn_status solve(arn_wz *wz, int columns, const double *b, double *x, arn_wz_result *results)
{
    arn_toeplitz_factors *factors = wz->factors;
    return arn_solve_by_chains(wz, &factors->chains, correct, columns, b, x, results);
}

const arn_wz_algorithm arn_wz_toeplitz = {factor, solve};
