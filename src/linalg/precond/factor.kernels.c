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

/* A place among the slots of one node, counted through both triangles. Its rank in the sweep rises
 * from place to place: the fillers of the lower triangle have the node's own, and those of the
 * upper one count as the end. */
typedef struct cursor {
    int node;
    int place, lower_places, end;
    int first_lower, first_upper; /* slots */
} cursor;

INLINE cursor start_of_row(GLOBAL const int *slot_start, int node)
{
    const int slice = node / ARN_SLICE;
    const int lower = END_SLOT(slice, LOWER) - FIRST_SLOT(slice, LOWER);
    const int upper = END_SLOT(slice, UPPER) - FIRST_SLOT(slice, UPPER);
    const cursor start = {
        node, 0, lower, lower + upper, FIRST_SLOT(slice, LOWER), FIRST_SLOT(slice, UPPER)};
    return start;
}

INLINE long slot_at(cursor at, int place)
{
    return place < at.lower_places ? at.first_lower + place
                                   : at.first_upper + place - at.lower_places;
}

#define RANK_AT_END (1L << 62)
#define SHORT_ROW 8 /* slots, for which a search by halves does not pay */

INLINE long rank_at(GLOBAL const int *columns, GLOBAL const int *colour_of_slice, cursor at,
                    int place)
{
    const int column =
        place < at.end ? columns[AT(slot_at(at, place), at.node % ARN_SLICE)] : at.node;
    return column == at.node && place >= at.lower_places ? RANK_AT_END
                                                         : SWEEP_RANK(colour_of_slice, column);
}

/* The first later place that has at least this rank. */
INLINE int seek(GLOBAL const int *columns, GLOBAL const int *colour_of_slice, cursor at, long rank)
{
    int low = at.place + 1, high = at.end;
    while (rank_at(columns, colour_of_slice, at, low) < rank) {
        const int probe = high - low > SHORT_ROW ? low + (high - low) / 2 : low;
        if (probe == low || rank_at(columns, colour_of_slice, at, probe) < rank)
            low = probe + 1;
        else
            high = probe;
    }
    return low;
}

/* Row i's block j, less L_ik G_kj for each earlier k that has both i and j for neighbours. The row
 * that is behind leaps to the other, so that a very long row is not walked for each neighbour. */
INLINE void close_triangles(KERNEL_PARAMETERS(ilu_factor), long slice, int lane)
{
    const int i = (int)AT(slice, lane);
    TRIANGLE_SLOTS (lower, slice, LOWER) {
        const int k = columns[AT(lower, lane)];
        if (k == i)
            return;
        cursor own = start_of_row(slot_start, i), earlier = start_of_row(slot_start, k);
        own.place = (int)lower - own.first_lower + 1;
        earlier.place = earlier.lower_places;
        for (;;) {
            const long own_rank = rank_at(columns, colour_of_slice, own, own.place);
            const long earlier_rank = rank_at(columns, colour_of_slice, earlier, earlier.place);
            if (own_rank == RANK_AT_END || earlier_rank == RANK_AT_END)
                break;
            if (own_rank < earlier_rank) {
                own.place = seek(columns, colour_of_slice, own, earlier_rank);
            } else if (earlier_rank < own_rank) {
                earlier.place = seek(columns, colour_of_slice, earlier, own_rank);
            } else {
                if (columns[AT(slot_at(own, own.place), lane)] != i)
                    subtract_product(factors, slot_at(own, own.place), lower, lane,
                                     slot_at(earlier, earlier.place), k % ARN_SLICE);
                earlier.place++;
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

    TRIANGLE_SLOTS (slot, slice, UPPER)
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
            ALL_SLOTS (slot, slice)
                for (long k = slot * ARN_BLOCK_AREA; k < (slot + 1) * ARN_BLOCK_AREA; k++)
                    LANES (lane)
                        store_narrowed(factors + AT(k, lane), load(blocks + AT(k, lane)));
            SINGLE_LANES (lane)
                close_triangles(KERNEL_ARGUMENTS(ilu_factor), slice, lane);
        }
        LANES (lane)
            finish_row(KERNEL_ARGUMENTS(ilu_factor), slice, lane);
    }
}
