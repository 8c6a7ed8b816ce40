/* The sweeps work in double precision, whatever the factors are stored in. So M is one linear
 * operator to the last digit, which BiCGSTAB needs on a long solve. */
#include "linalg/precond/ilu.kernels.h"
#include "backend/panel.h"
#include "linalg/block.h"

/* sum - the coefficient at `place` times x */
#define LESS(sum, place, x) less_product(sum, coefficients_widened(place), x)

/* sum -= a triangle's blocks times x */
INLINE void subtract_products(vpanel sum[ARN_BLOCK], GLOBAL const real *factors,
                              GLOBAL const int *slot_start, GLOBAL const int *columns, long slice,
                              int triangle, int lane, arn_tile tile, GLOBAL const double *x,
                              long nodes)
{
    TRIANGLE_SLOTS (slot, slice, triangle) {
        ANNOUNCE_BLOCKS(factors, slot, triangle == LOWER ? 2 : -2, lane);
        PREFETCH(columns + AT(slot + (triangle == LOWER ? 2 : -2) * BLOCKS_AHEAD, 0), 1);
        FOR_BLOCK (b) {
            const vpanel x_b = neighbour_panel(x, tile, b * nodes, columns + AT(slot, lane));
            FOR_BLOCK (a)
                sum[a] = LESS(sum[a], factors + BLOCK_AT(slot, a, b, lane), x_b);
        }
    }
}

/* y = g + (D + L)^-1 (r - A g), for a guess g that has only a first component. Since y includes g,
 * one pass over L serves both the residual and the sweep. */
KERNEL(ilu_forward)
{
    const long nodes = AT(slices, 0);
    FORWARD_SLICES (slice)
        PANEL_LANES (lane) {
            const long node = AT(slice, lane);
            vpanel rest[ARN_BLOCK], result[ARN_BLOCK];
            ANNOUNCE_BLOCKS(inverse_pivots, slice, 1, lane);
            FOR_BLOCK (a) {
                rest[a] = load_panel(ENTRY(r, a * nodes + node));
                result[a] = zero_panel();
                store_panel(ENTRY(y, a * nodes + node), result[a]); /* no NaN for fillers to meet */
            }
            if (has_guess) {
                result[0] = load_panel_widened(ENTRY(guess, node));
                FOR_BLOCK (a)
                    rest[a] =
                        LESS(rest[a], first_columns + AT(slice * ARN_BLOCK + a, lane), result[0]);
                TRIANGLE_SLOTS (slot, slice, UPPER) {
                    ANNOUNCE_BLOCKS(factors, slot, 2, lane);
                    const vpanel g = neighbour_panel_widened(guess, tile, columns + AT(slot, lane));
                    FOR_BLOCK (a)
                        result[a] = LESS(result[a], factors + BLOCK_AT(slot, a, 0, lane), g);
                }
            }
            subtract_products(rest, factors, slot_start, columns, slice, LOWER, lane, tile, y,
                              nodes);
            FOR_BLOCK (a) {
                FOR_BLOCK (b)
                    result[a] = plus_product(
                        result[a],
                        coefficients_widened(inverse_pivots + BLOCK_AT(slice, a, b, lane)),
                        rest[b]);
                store_panel(ENTRY(y, a * nodes + node), result[a]);
            }
        }
}

/* y becomes (I + G)^-1 (y - g), and with a guess, z is that plus g. */
KERNEL(ilu_backward)
{
    const long nodes = AT(slices, 0);
    BACKWARD_SLICES (slice)
        PANEL_LANES_DOWN (lane) {
            const long node = AT(slice, lane);
            vpanel sum[ARN_BLOCK];
            FOR_BLOCK (a)
                sum[a] = load_panel(ENTRY(y, a * nodes + node));
            subtract_products(sum, factors, slot_start, columns, slice, UPPER, lane, tile, y,
                              nodes);
            if (has_guess) {
                FOR_BLOCK (a)
                    store_panel(ENTRY(z, a * nodes + node), sum[a]);
                sum[0] = panel_difference(sum[0], load_panel_widened(ENTRY(guess, node)));
            }
            FOR_BLOCK (a)
                store_panel(ENTRY(y, a * nodes + node), sum[a]);
        }
}
