#include "linalg/precond/ilu.kernels.h"
#include "backend/kernel.h"
#include "linalg/block.h"

/* sum -= the blocks from slot `begin` to `end`, times the first `components` components of x */
INLINE void subtract_products(vreal sum[ARN_BLOCK], GLOBAL const real *factors,
                              GLOBAL const int *columns, long begin, long end, int lane,
                              arn_tile tile, GLOBAL const real *x, long nodes, int components)
{
    for (long slot = begin; slot < end; slot++)
        FOR_BLOCK (b)
            if (b < components) {
                const vreal x_b = REAL_NEIGHBOUR(x, b * nodes, columns + AT(slot, lane));
                FOR_BLOCK (a)
                    sum[a] -= REAL_COEFFICIENT(factors + BLOCK_AT(slot, a, b, lane)) * x_b;
            }
}

/* y = g + (D + L)^-1 (r - A g), for a guess g that has only a first component. Since y includes g,
 * one pass over L serves both the residual and the sweep. */
KERNEL(ilu_forward)
{
    const long nodes = AT(slices, 0);
    FORWARD_SLICES (slice) {
        GLOBAL const int *start = slot_start + 2 * slice;
        REAL_LANES (lane) {
            const long node = AT(slice, lane);
            vreal rest[ARN_BLOCK], result[ARN_BLOCK];
            FOR_BLOCK (a) {
                rest[a] = load_narrowed(ENTRY(r, a * nodes + node));
                result[a] = splat_real(0);
            }
            if (has_guess) {
                result[0] = load_real(ENTRY(guess, node));
                FOR_BLOCK (a)
                    rest[a] -= REAL_COEFFICIENT(first_columns + AT(slice * ARN_BLOCK + a, lane)) *
                               result[0];
                subtract_products(result, factors, columns, start[1], start[2], lane, tile, guess,
                                  nodes, 1);
            }
            subtract_products(rest, factors, columns, start[0], start[1], lane, tile, y, nodes,
                              ARN_BLOCK);
            FOR_BLOCK (a) {
                FOR_BLOCK (b)
                    result[a] +=
                        REAL_COEFFICIENT(inverse_pivots + BLOCK_AT(slice, a, b, lane)) * rest[b];
                store_real(ENTRY(y, a * nodes + node), result[a]);
            }
        }
    }
}

/* z = g + (I + G)^-1 (y - g), leaving z - g in y */
KERNEL(ilu_backward)
{
    const long nodes = AT(slices, 0);
    BACKWARD_SLICES (slice) {
        GLOBAL const int *start = slot_start + 2 * slice;
        REAL_LANES (lane) {
            const long node = AT(slice, lane);
            vreal sum[ARN_BLOCK];
            FOR_BLOCK (a)
                sum[a] = load_real(ENTRY(y, a * nodes + node));
            subtract_products(sum, factors, columns, start[1], start[2], lane, tile, y, nodes,
                              ARN_BLOCK);
            FOR_BLOCK (a)
                store_widened(ENTRY(z, a * nodes + node), sum[a]);
            if (has_guess)
                sum[0] -= load_real(ENTRY(guess, node));
            FOR_BLOCK (a)
                store_real(ENTRY(y, a * nodes + node), sum[a]);
        }
    }
}
