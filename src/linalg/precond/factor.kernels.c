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

/* Block `to` of a lane, less its block `left` times block `right` of another lane. */
INLINE void subtract_product(GLOBAL real *factors, long to, long left, int lane, long right,
                             int right_lane)
{
    FOR_BLOCK (a)
        FOR_BLOCK (b) {
            double sum = factors[BLOCK_AT(to, a, b, lane)];
            FOR_BLOCK (c)
                sum -= (double)factors[BLOCK_AT(left, a, c, lane)] *
                       factors[BLOCK_AT(right, c, b, right_lane)];
            factors[BLOCK_AT(to, a, b, lane)] = (real)sum;
        }
}

/* Row i's block j, less L_ik G_kj for each earlier k that has both i and j for neighbours. Both
 * rows are in the order of the sweep, so one pass over each finds the j that they share. */
INLINE void close_triangles(KERNEL_PARAMETERS(ilu_factor), long slice, int lane)
{
    const long i = AT(slice, lane), end = slot_start[2 * slice + 2];
    for (long lower = slot_start[2 * slice]; lower < slot_start[2 * slice + 1]; lower++) {
        const int k = columns[AT(lower, lane)], k_lane = k % ARN_SLICE;
        if (k == i)
            return;
        GLOBAL const int *start = slot_start + 2 * (k / ARN_SLICE);
        long own = lower + 1;
        for (long upper = start[1]; upper < start[2] && own < end; upper++) {
            const int j = columns[AT(upper, k_lane)];
            if (j == k)
                break;
            if (j == i)
                continue;
            while (own < end && (columns[AT(own, lane)] == i ||
                                 SWEEP_RANK(colour_of_slice, columns[AT(own, lane)]) <
                                     SWEEP_RANK(colour_of_slice, j)))
                own++;
            if (own < end && columns[AT(own, lane)] == j)
                subtract_product(factors, own, lower, lane, upper, k_lane);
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

    for (long slot = slot_start[2 * slice]; slot < slot_start[2 * slice + 1]; slot++) {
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

    for (long slot = slot_start[2 * slice + 1]; slot < slot_start[2 * slice + 2]; slot++)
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

KERNEL(ilu_factor)
{
    FORWARD_SLICES (slice) {
        if (follows_triangles) {
            const long end = (long)slot_start[2 * slice + 2] * ARN_BLOCK_AREA;
            for (long k = (long)slot_start[2 * slice] * ARN_BLOCK_AREA; k < end; k++)
                LANES (lane)
                    store_narrowed(factors + AT(k, lane), load(blocks + AT(k, lane)));
            SINGLE_LANES (lane)
                close_triangles(KERNEL_ARGUMENTS(ilu_factor), slice, lane);
        }
        LANES (lane)
            finish_row(KERNEL_ARGUMENTS(ilu_factor), slice, lane);
    }
}
