/* The incomplete factorization of ilu.kernels.h. */
#include "backend/kernel.h"
#include "linalg/block.h"
#include "linalg/precond/ilu.kernels.h"

/* Keeps the last pivot of a closed, nearly incompressible region clear of rounding noise. */
#ifdef ARN_PRECISE
#define LIFT (1 + 1e-14)
#else
#define LIFT (1 + 1e-6)
#endif

#define LONG_ROW 32
#define ELEMENT_AT(place, a, b) \
    BLOCK_AT((unsigned)(place) / ARN_SLICE, a, b, (unsigned)(place) % ARN_SLICE)

/* The block at place `to`, less the product of those at `left` and `right`. */
INLINE void subtract_product(GLOBAL real *factors, int to, int left, int right)
{
    FOR_BLOCK (a)
        FOR_BLOCK (b) {
            double sum = factors[ELEMENT_AT(to, a, b)];
            FOR_BLOCK (c)
                sum -= (double)factors[ELEMENT_AT(left, a, c)] * factors[ELEMENT_AT(right, c, b)];
            factors[ELEMENT_AT(to, a, b)] = (real)sum;
        }
}

/* The first entry from `low` on that has at least this rank, or one not far before it. */
INLINE int leap(GLOBAL const int *ranks, int low, int high, int rank)
{
    while (high - low > LONG_ROW) {
        const int middle = low + (high - low) / 2;
        if (ranks[middle] < rank)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Row i's block j, less L_ik G_kj for each earlier k that has both i and j for neighbours. In a
 * very long row the search leaps, so that the row is not walked for each of its neighbours. */
INLINE void close_triangles(KERNEL_PARAMETERS(ilu_factor), int i)
{
    const int own_end = row_start[i + 1];
    for (int lower = row_start[i]; lower < upper_start[i]; lower++) {
        const int k = columns[places[lower]], other_end = row_start[k + 1];
        int own = lower + 1, other = upper_start[k];
        while (own < own_end && other < other_end) {
            const int own_rank = ranks[own], other_rank = ranks[other];
            if (own_rank == other_rank)
                subtract_product(factors, places[own], places[lower], places[other]);
            if (own_end - own > LONG_ROW && ranks[own + LONG_ROW] < other_rank)
                own = leap(ranks, own, own_end, other_rank);
            else if (other_end - other > LONG_ROW && ranks[other + LONG_ROW] < own_rank)
                other = leap(ranks, other, other_end, own_rank);
            else {
                own += own_rank <= other_rank;
                other += other_rank <= own_rank;
            }
        }
    }
}

/* An off-diagonal element of the row, as far as elimination has changed it. */
#define ELEMENT(place) \
    (follows_triangles ? load_widened(factors + (place)) : load(blocks + (place)))

/* D_i = A_ii - the sum over earlier neighbours k of L_ik G_ki, and then G_ij = D_i^-1 U_ij */
INLINE void finish_row(KERNEL_PARAMETERS(ilu_factor), long slice, int lane)
{
    vdouble pivot[ARN_BLOCK][ARN_BLOCK], inverse[ARN_BLOCK][ARN_BLOCK];
    load_block(diagonal, slice, lane, pivot);
    FOR_BLOCK (a) {
        store_narrowed(first_columns + AT(slice * ARN_BLOCK + a, lane), pivot[a][0]);
        pivot[a][0] *= LIFT;
    }

    TRIANGLE_SLOTS (slot, slice, LOWER) {
        ANNOUNCE_BLOCKS(blocks, slot, 1, lane);
        ANNOUNCE_BLOCKS(factors, slot, 1, lane);
        vdouble opposite[ARN_BLOCK][ARN_BLOCK];
        FOR_BLOCK (c)
            FOR_BLOCK (b)
                opposite[c][b] =
                    gather_widened(factors + BLOCK_AT(0, c, b, 0), mirror + AT(slot, lane));
        FOR_BLOCK (a)
            FOR_BLOCK (c) {
                const vdouble lower = ELEMENT(BLOCK_AT(slot, a, c, lane));
                store_narrowed(factors + BLOCK_AT(slot, a, c, lane), lower);
                FOR_BLOCK (b)
                    pivot[a][b] -= lower * opposite[c][b];
            }
    }

    invert(pivot, inverse);
    FOR_BLOCK (a)
        FOR_BLOCK (b)
            store_narrowed(inverse_pivots + BLOCK_AT(slice, a, b, lane), inverse[a][b]);

    TRIANGLE_SLOTS (slot, slice, UPPER) {
        ANNOUNCE_BLOCKS(blocks, slot, 1, lane);
        ANNOUNCE_BLOCKS(factors, slot, 1, lane);
        FOR_BLOCK (b) {
            vdouble upper[ARN_BLOCK];
            FOR_BLOCK (c)
                upper[c] = ELEMENT(BLOCK_AT(slot, c, b, lane));
            FOR_BLOCK (a) {
                vdouble sum = splat(0);
                FOR_BLOCK (c)
                    sum += inverse[a][c] * upper[c];
                store_narrowed(factors + BLOCK_AT(slot, a, b, lane), sum);
            }
        }
    }
}

KERNEL(ilu_factor)
{
    FORWARD_SLICES (slice) {
        if (follows_triangles) {
            ALL_SLOTS (slot, slice)
                for (long k = slot * ARN_BLOCK_AREA; k < (slot + 1) * ARN_BLOCK_AREA; k++)
                    LANES (lane)
                        store_narrowed(factors + AT(k, lane), load(blocks + AT(k, lane)));
            SINGLE_LANES (lane)
                close_triangles(KERNEL_ARGUMENTS(ilu_factor), (int)AT(slice, lane));
        }
        LANES (lane)
            finish_row(KERNEL_ARGUMENTS(ilu_factor), slice, lane);
    }
}
