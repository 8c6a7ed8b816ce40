/* The sweeps work in double precision, whatever the factors are stored in. So M is one linear
 * operator to the last digit, which BiCGSTAB needs on a long solve. */
#include "linalg/precond/ilu.kernels.h"
#include "backend/kernel.h"
#include "linalg/block.h"

/* sum -= the blocks from slot `begin` to `end`, times x */
INLINE void subtract_products(vdouble sum[ARN_BLOCK], GLOBAL const real *factors,
                              GLOBAL const int *columns, long begin, long end, int lane,
                              arn_tile tile, GLOBAL const double *x, long nodes)
{
    for (long slot = begin; slot < end; slot++)
        FOR_BLOCK (b) {
            const vdouble x_b = NEIGHBOUR(x, b * nodes, columns + AT(slot, lane));
            FOR_BLOCK (a)
                sum[a] -= WIDENED_COEFFICIENT(factors + BLOCK_AT(slot, a, b, lane)) * x_b;
        }
}

/* y = g + (D + L)^-1 (r - A g), for a guess g that has only a first component. Since y includes g,
 * one pass over L serves both the residual and the sweep. */
KERNEL(ilu_forward)
{
    const long nodes = AT(slices, 0);
    FORWARD_SLICES (slice) {
        GLOBAL const int *start = slot_start + 2 * slice;
        LANES (lane) {
            const long node = AT(slice, lane);
            vdouble rest[ARN_BLOCK], result[ARN_BLOCK];
            FOR_BLOCK (a) {
                rest[a] = load(ENTRY(r, a * nodes + node));
                result[a] = splat(0);
                store(ENTRY(y, a * nodes + node), splat(0)); /* for fillers, in place of a NaN */
            }
            if (has_guess) {
                result[0] = load_widened(ENTRY(guess, node));
                FOR_BLOCK (a)
                    rest[a] -=
                        WIDENED_COEFFICIENT(first_columns + AT(slice * ARN_BLOCK + a, lane)) *
                        result[0];
                for (long slot = start[1]; slot < start[2]; slot++) {
                    const vdouble g = WIDENED_NEIGHBOUR(guess, 0, columns + AT(slot, lane));
                    FOR_BLOCK (a)
                        result[a] -= WIDENED_COEFFICIENT(factors + BLOCK_AT(slot, a, 0, lane)) * g;
                }
            }
            subtract_products(rest, factors, columns, start[0], start[1], lane, tile, y, nodes);
            FOR_BLOCK (a) {
                FOR_BLOCK (b)
                    result[a] +=
                        WIDENED_COEFFICIENT(inverse_pivots + BLOCK_AT(slice, a, b, lane)) * rest[b];
                store(ENTRY(y, a * nodes + node), result[a]);
            }
        }
    }
}

/* y becomes (I + G)^-1 (y - g), and with a guess, z is that plus g. */
KERNEL(ilu_backward)
{
    const long nodes = AT(slices, 0);
    BACKWARD_SLICES (slice) {
        GLOBAL const int *start = slot_start + 2 * slice;
        LANES (lane) {
            const long node = AT(slice, lane);
            vdouble sum[ARN_BLOCK];
            FOR_BLOCK (a)
                sum[a] = load(ENTRY(y, a * nodes + node));
            subtract_products(sum, factors, columns, start[1], start[2], lane, tile, y, nodes);
            if (has_guess) {
                FOR_BLOCK (a)
                    store(ENTRY(z, a * nodes + node), sum[a]);
                sum[0] -= load_widened(ENTRY(guess, node));
            }
            FOR_BLOCK (a)
                store(ENTRY(y, a * nodes + node), sum[a]);
        }
    }
}
