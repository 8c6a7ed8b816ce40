/* The parts of a V-cycle, for A = L + D + U. */
#include "linalg/multigrid/amg.kernels.h"
#include "backend/kernel.h"

INLINE vreal row_product(GLOBAL const real *entries, GLOBAL const int *columns, long begin,
                         long end, int lane, arn_tile tile, GLOBAL const real *x)
{
    vreal sum = splat_real(0);
    for (long slot = begin; slot < end; slot++)
        sum += REAL_COEFFICIENT(entries + AT(slot, lane)) *
               REAL_NEIGHBOUR(x, 0, columns + AT(slot, lane));
    return sum;
}

#define TRIANGLE_PRODUCT(slice, triangle, lane)                                                 \
    row_product(entries, columns, FIRST_SLOT(slice, triangle), END_SLOT(slice, triangle), lane, \
                tile, x)

/* x = D^-1 (b - L x), or D^-1 (b - L x - U x) */
INLINE void relax(KERNEL_PARAMETERS(amg_sweep_forward), long slice, const bool with_upper)
{
    REAL_LANES (lane) {
        const long node = AT(slice, lane);
        vreal rest = load_real(ENTRY(b, node)) - TRIANGLE_PRODUCT(slice, LOWER, lane);
        if (with_upper)
            rest -= TRIANGLE_PRODUCT(slice, UPPER, lane);
        store_real(ENTRY(x, node), REAL_COEFFICIENT(inverse_diagonal + node) * rest);
    }
}

/* Gauss-Seidel from zero: x = (D + L)^-1 b */
KERNEL(amg_sweep_forward)
{
    FORWARD_SLICES (slice)
        relax(KERNEL_ARGUMENTS(amg_sweep_forward), slice, false);
}

/* x = (D + U)^-1 (b - L x) */
KERNEL(amg_sweep_backward)
{
    BACKWARD_SLICES (slice)
        relax(KERNEL_ARGUMENTS(amg_sweep_forward), slice, true);
}

/* After the forward sweep, b - A x = -U x. */
KERNEL(amg_residual)
{
    CHUNK_SLICES (slice, slices)
        REAL_LANES (lane)
            store_real(ENTRY(r, AT(slice, lane)), -TRIANGLE_PRODUCT(slice, UPPER, lane));
}

/* y = T x, or y += T x */
KERNEL(amg_transfer)
{
    CHUNK_SLICES (slice, slices)
        REAL_LANES (lane) {
            vreal sum = row_product(entries, columns, slot_start[slice], slot_start[slice + 1],
                                    lane, tile, x);
            if (adds)
                sum += load_real(ENTRY(y, AT(slice, lane)));
            store_real(ENTRY(y, AT(slice, lane)), sum);
        }
}

KERNEL(amg_apply_inverse)
{
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            vdouble sum = splat(0);
            for (int j = 0; j < vertices; j++)
                sum += COEFFICIENT(inverse + AT(j * slices + slice, lane)) *
                       WIDENED_SHARED(b, node_of_vertex[j]);
            store_narrowed(ENTRY(x, AT(slice, lane)), sum);
        }
}
