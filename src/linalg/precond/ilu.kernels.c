/* M = (D + L)(I + G), where L and U are the triangles of A and G = D^-1 U. `factors` holds L and
 * G in the places of A's blocks. */
#include "linalg/precond/ilu.kernels.h"
#include "backend/kernel.h"

#if ARN_BLOCK != 2
#error "invert() is written for 2 x 2 blocks"
#endif

/* A singular block gives zero, which leaves its node to the Krylov method. */
INLINE void invert(vdouble block[ARN_BLOCK][ARN_BLOCK], vdouble inverse[ARN_BLOCK][ARN_BLOCK])
{
    const vdouble determinant = block[0][0] * block[1][1] - block[0][1] * block[1][0];
    const vdouble scale = choose(determinant == 0, splat(0), 1 / determinant);
    inverse[0][0] = scale * block[1][1];
    inverse[0][1] = -scale * block[0][1];
    inverse[1][0] = -scale * block[1][0];
    inverse[1][1] = scale * block[0][0];
}

/* D_i = A_ii - sum over earlier neighbours j of A_ij G_ji */
KERNEL(ilu_factor)
{
    /* Keeps the last pivot of a closed, nearly incompressible region clear of rounding noise. */
    const double lift = 1 + 1e-6;

    for (long slice = parts[2 * row]; slice < parts[2 * row + 1]; slice++) {
        LANES (lane) {
            vdouble pivot[ARN_BLOCK][ARN_BLOCK], inverse[ARN_BLOCK][ARN_BLOCK];
            FOR_BLOCK (a) {
                FOR_BLOCK (b)
                    pivot[a][b] = load(diagonal + BLOCK_AT(slice, a, b, lane));
                store_narrowed(first_columns + AT(slice * ARN_BLOCK + a, lane), pivot[a][0]);
                pivot[a][0] *= lift;
            }

            for (long slot = slot_start[2 * slice]; slot < slot_start[2 * slice + 1]; slot++) {
                vdouble opposite[ARN_BLOCK][ARN_BLOCK];
                FOR_BLOCK (c)
                    FOR_BLOCK (b)
                        opposite[c][b] =
                            gather_widened(factors + BLOCK_AT(0, c, b, 0), mirror + AT(slot, lane));
                FOR_BLOCK (a)
                    FOR_BLOCK (c) {
                        const vdouble lower = load(blocks + BLOCK_AT(slot, a, c, lane));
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
                FOR_BLOCK (a)
                    FOR_BLOCK (b) {
                        vdouble sum = splat(0);
                        FOR_BLOCK (c)
                            sum += inverse[a][c] * load(blocks + BLOCK_AT(slot, c, b, lane));
                        store_narrowed(factors + BLOCK_AT(slot, a, b, lane), sum);
                    }
        }
        SYNC_LANES();
    }
}

/* sum -= the blocks from slot `begin` to `end`, times the first `components` components of x */
INLINE void subtract_products(vfloat sum[ARN_BLOCK], GLOBAL const float *factors,
                              GLOBAL const int *columns, long begin, long end, int lane,
                              GLOBAL const float *x, long nodes, int components)
{
    for (long slot = begin; slot < end; slot++)
        for (int b = 0; b < components; b++) {
            const vfloat x_b = gather_float(x + b * nodes, columns + AT(slot, lane));
            FOR_BLOCK (a)
                sum[a] -= load_float(factors + BLOCK_AT(slot, a, b, lane)) * x_b;
        }
}

/* y = g + (D + L)^-1 (r - A g), for a guess g that has only a first component. Since y includes g,
 * one pass over L serves both the residual and the sweep. */
KERNEL(ilu_forward)
{
    const long nodes = AT(slices, 0);
    for (long slice = parts[2 * row]; slice < parts[2 * row + 1]; slice++) {
        GLOBAL const int *start = slot_start + 2 * slice;
        FLOAT_LANES (lane) {
            const long node = AT(slice, lane);
            vfloat rest[ARN_BLOCK], result[ARN_BLOCK];
            FOR_BLOCK (a) {
                rest[a] = load_narrowed(r + a * nodes + node);
                result[a] = splat_float(0);
            }
            if (has_guess) {
                result[0] = load_float(guess + node);
                FOR_BLOCK (a)
                    rest[a] -=
                        load_float(first_columns + AT(slice * ARN_BLOCK + a, lane)) * result[0];
                subtract_products(result, factors, columns, start[1], start[2], lane, guess, nodes,
                                  1);
            }
            subtract_products(rest, factors, columns, start[0], start[1], lane, y, nodes,
                              ARN_BLOCK);
            FOR_BLOCK (a) {
                FOR_BLOCK (b)
                    result[a] += load_float(inverse_pivots + BLOCK_AT(slice, a, b, lane)) * rest[b];
                store_float(y + a * nodes + node, result[a]);
            }
        }
        SYNC_LANES();
    }
}

/* z = g + (I + G)^-1 (y - g), leaving z - g in y */
KERNEL(ilu_backward)
{
    const long nodes = AT(slices, 0);
    for (long slice = parts[2 * row + 1] - 1; slice >= parts[2 * row]; slice--) {
        GLOBAL const int *start = slot_start + 2 * slice;
        FLOAT_LANES (lane) {
            const long node = AT(slice, lane);
            vfloat sum[ARN_BLOCK];
            FOR_BLOCK (a)
                sum[a] = load_float(y + a * nodes + node);
            subtract_products(sum, factors, columns, start[1], start[2], lane, y, nodes, ARN_BLOCK);
            FOR_BLOCK (a)
                store_widened(z + a * nodes + node, sum[a]);
            if (has_guess)
                sum[0] -= load_float(guess + node);
            FOR_BLOCK (a)
                store_float(y + a * nodes + node, sum[a]);
        }
        SYNC_LANES();
    }
}
