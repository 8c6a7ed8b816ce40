/* PBWZA: a splitting iteration for a block tridiagonal matrix. S holds the two blocks across a cut
 * in the middle of each partition.
 *
 *     x = 0, g = b;   repeat: d = A_t^-1 g, x += d, g = -S d
 *
 * g is the residual. Iterating x = A_t^-1 (b - S x) instead would stall above rounding. */
#include "linalg/wz/chains.h"

#include <math.h>
#include <string.h>

typedef struct block_factors {
    arn_chains chains;
    double *at_cuts; /* d, in the two rows of each */
} block_factors;

static void factor_chain(const void *task, int which, int share)
{
    const arn_chains *chains = task;
    const arn_chain *chain = &chains->chains[which];
    const size_t size = arn_square_size(chains);
    for (int k = 0, row = chain->start; k < chain->length; k++, row += chain->step) {
        double *pivot = chains->pivots + row * size;
        if (k == 0)
            memcpy(pivot, arn_block_at(chains, row, 0), size * sizeof *pivot);
        else
            arn_next_pivot(chains, chain->step, row - chain->step, share, pivot);
        if (k == chain->length - 1 && chain->joint >= 0)
            arn_fill_joint(chains, chain, pivot);
        else
            arn_factor_pivot(chains, chain->step, row, share);
    }
}

static arn_status factor(arn_wz *wz)
{
    block_factors *factors = wz->factors = ARN_NEW(&wz->arena, block_factors, 1);
    ARN_TRY(arn_arena_status(&wz->arena));
    arn_chains *chains = &factors->chains;
    ARN_TRY(arn_chains_create(wz, chains));
    ARN_TRY(arn_wz_reserve(wz, &factors->at_cuts, 2L * chains->q * ARN_PANEL * chains->partitions));
    arn_for_items(&wz->backend, arn_own_chains(chains), factor_chain, chains);
    arn_factor_joints(chains);
    return ARN_OK;
}

static double *cut_in(const arn_chains *chains, int width, double *vector, long p)
{
    return arn_panel_at(chains, width, vector, chains->chains[2 * p].start);
}

/* Keeps d at the cuts, and finds each column's largest magnitude there, over all ranks. */
static void keep_cuts(const block_factors *factors, int width, double *d, double *sizes)
{
    const arn_chains *chains = &factors->chains;
    const long count = 2L * chains->q * width;
    memset(sizes, 0, width * sizeof *sizes);
    for (long p = chains->own.begin; p < chains->own.end; p++) {
        const double *cut =
            memcpy(factors->at_cuts + p * count, cut_in(chains, width, d, p), count * sizeof *d);
        for (long k = 0; k < count; k++)
            sizes[k % width] = isnan(cut[k]) ? INFINITY : fmax(sizes[k % width], fabs(cut[k]));
    }
    arn_split_sum(chains->wz->backend.split, sizes, width, width);
}

/* correction = -S d */
static void form_residual(const block_factors *factors, int width)
{
    const arn_chains *chains = &factors->chains;
    const long size = (long)chains->q * width;
    for (long p = chains->own.begin; p < chains->own.end; p++) {
        const int k = chains->chains[2 * p].start;
        const double *d = factors->at_cuts + 2 * p * size;
        double *g = cut_in(chains, width, chains->correction, p);
        chains->squares->subtract(chains->q, arn_block_at(chains, k, 1), width, d + size, g);
        chains->squares->subtract(chains->q, arn_block_at(chains, k + 1, -1), width, d, g + size);
    }
}

/* A column is done when d at the cuts is at the rounding of x, so the test does not depend on the
 * rows' scales. */
static void iterate(const arn_chains *chains, int width, arn_wz_result *results)
{
    const block_factors *factors = chains->wz->factors;
    double first_sizes[ARN_PANEL], sizes[ARN_PANEL];
    bool is_going[ARN_PANEL];
    int going = chains->chains[1].length > 0 ? width : 0; /* a single block has no cut */
    for (int column = 0; column < width; column++) {
        is_going[column] = true;
        results[column].iterations++;
    }
    if (going)
        keep_cuts(factors, width, chains->x, first_sizes);

    const int most = chains->wz->options.max_iterations;
    for (int sweeps = 1; going > 0 && sweeps < most && !arn_wz_must_stop(chains->wz); sweeps++) {
        form_residual(factors, width);
        arn_sweep_chains(chains, width, true, chains->correction);
        keep_cuts(factors, width, chains->correction, sizes);
        arn_drain_correction(chains, width, chains->x);
        for (int column = 0; column < width; column++) {
            if (!is_going[column])
                continue;
            results[column].iterations++;
            is_going[column] =
                sizes[column] > ARN_ROUNDING * first_sizes[column] && sizes[column] < INFINITY;
            going -= !is_going[column];
        }
    }
    for (int column = 0; going > 0 && column < width; column++)
        if (is_going[column])
            results[column].outcome = ARN_OUT_OF_ITERATIONS;
}

static arn_status solve(arn_wz *wz, int columns, const double *b, double *x, arn_wz_result *results)
{
    block_factors *factors = wz->factors;
    return arn_solve_by_chains(wz, &factors->chains, iterate, columns, b, x, results);
}

const arn_wz_algorithm arn_wz_block = {factor, solve};
