/* The splitting A = A_t + S of a block tridiagonal matrix, whose row i is
 *
 *     B_i x_(i - 1) + D_i x_i + C_i x_(i + 1)
 *
 * S holds what couples the middle of each partition. From there two chains of pivots P_i run
 * outward, each on its own. Where two chains meet at a boundary, their last rows form a joint. */
#ifndef ARN_LINALG_WZ_CHAINS_H
#define ARN_LINALG_WZ_CHAINS_H

#include "linalg/wz/squares.h"
#include "linalg/wz/wz.h"

/* Partition p has the chains 2 p, which runs up, and 2 p + 1, which runs down. */
typedef struct arn_chain {
    int start, step, length;
    int joint; /* at its end, or -1 at the matrix's edge */
    int reach; /* rows that the last sweep has written */
} arn_chain;

/* Vectors are panels of `width` columns, with a row for each of the matrix's. */
typedef struct arn_chains {
    const arn_wz *wz;
    const arn_square_routines *squares;
    int q, partitions;
    bool is_toeplitz; /* then a centre row lies between a partition's chains */
    arn_chain *chains;
    arn_span own; /* partitions of this rank */

    double *pivots; /* factored: by block row, or if Toeplitz, one upward and one downward */
    double *joints; /* factored: one for each boundary between partitions */
    int *pivot_swaps, *joint_swaps;
    double *ends;    /* the joints' panels */
    double *scratch; /* by thread */

    double *x, *correction; /* the second is zero between uses */
} arn_chains;

/* Settles the number of partitions, and makes room. */
arn_status arn_chains_create(arn_wz *wz, arn_chains *chains);

/* The chains of this rank's partitions. */
static inline arn_span arn_own_chains(const arn_chains *chains)
{
    return (arn_span){2 * chains->own.begin, 2 * chains->own.end};
}

static inline size_t arn_square_size(const arn_chains *chains)
{
    return (size_t)chains->q * chains->q;
}

static inline double *arn_panel_at(const arn_chains *chains, int width, double *vector, long row)
{
    return vector + row * chains->q * width;
}

/* B_i, D_i or C_i, for an offset of -1, 0 or 1. */
static inline const double *arn_block_at(const arn_chains *chains, long row, int offset)
{
    const arn_wz_arrays *arrays = &chains->wz->matrix.arrays;
    const double *blocks = offset < 0 ? arrays->lower : offset ? arrays->upper : arrays->diagonal;
    return blocks + (chains->is_toeplitz ? 0 : row) * arn_square_size(chains);
}

/* The place of a pivot, in `pivots` and its swaps. */
static inline size_t arn_pivot_index(const arn_chains *chains, int step, long row)
{
    return chains->is_toeplitz ? step > 0 : row;
}

/* Factors the pivot of a row in place. */
void arn_factor_pivot(const arn_chains *chains, int step, int row, int share);

/* With that factored, the pivot of the next row of its chain: D - (its block towards this row) P^-1
 * (this row's block towards it). It is not yet factored. */
void arn_next_pivot(const arn_chains *chains, int step, int row, int share, double *next);

/* Puts a chain's last pivot, not yet factored, into its joint. */
void arn_fill_joint(const arn_chains *chains, const arn_chain *chain, const double *pivot);

/* For all ranks, once each has filled in its own chains. */
void arn_factor_joints(const arn_chains *chains);

/* y = A_t^-1 y on this rank's partitions. If y `is_local` to the partitions' middles, a chain stops
 * once it has decayed. For all ranks. */
void arn_sweep_chains(const arn_chains *chains, int width, bool is_local, double *y);

/* Adds the correction to x, unless that is NULL, and clears it. */
void arn_drain_correction(const arn_chains *chains, int width, double *x);

/* Sweeps each panel of b into chains->x, has `correct` make up for S, and stores the result. */
typedef void arn_correct_function(const arn_chains *chains, int width, arn_wz_result *results);
arn_status arn_solve_by_chains(arn_wz *wz, arn_chains *chains, arn_correct_function *correct,
                               int columns, const double *b, double *x, arn_wz_result *results);

#endif
