/* The parts of a V-cycle, for A = L + D + U in single precision. */
#include "linalg/multigrid/amg.kernels.h"
#include "backend/kernel.h"

INLINE vfloat row_product(GLOBAL const float *entries, GLOBAL const int *columns, long begin,
                          long end, int lane, GLOBAL const float *x)
{
    vfloat sum = splat_float(0);
    for (long slot = begin; slot < end; slot++)
        sum += load_float(entries + AT(slot, lane)) * gather_float(x, columns + AT(slot, lane));
    return sum;
}

/* Gauss-Seidel from zero: x = (D + L)^-1 b */
KERNEL(amg_sweep_forward)
{
    for (long slice = parts[2 * row]; slice < parts[2 * row + 1]; slice++) {
        GLOBAL const int *start = slot_start + 2 * slice;
        FLOAT_LANES (lane) {
            const long node = AT(slice, lane);
            const vfloat rest =
                load_float(b + node) - row_product(entries, columns, start[0], start[1], lane, x);
            store_float(x + node, load_float(inverse_diagonal + node) * rest);
        }
        SYNC_LANES();
    }
}

/* x = (D + U)^-1 (b - L x) */
KERNEL(amg_sweep_backward)
{
    for (long slice = parts[2 * row + 1] - 1; slice >= parts[2 * row]; slice--) {
        GLOBAL const int *start = slot_start + 2 * slice;
        FLOAT_LANES (lane) {
            const long node = AT(slice, lane);
            const vfloat rest =
                load_float(b + node) - row_product(entries, columns, start[0], start[2], lane, x);
            store_float(x + node, load_float(inverse_diagonal + node) * rest);
        }
        SYNC_LANES();
    }
}

/* After the forward sweep, b - A x = -U x. */
KERNEL(amg_residual)
{
    CHUNK_SLICES (slice, slices) {
        GLOBAL const int *start = slot_start + 2 * slice;
        FLOAT_LANES (lane)
            store_float(r + AT(slice, lane),
                        -row_product(entries, columns, start[1], start[2], lane, x));
    }
}

/* y = T x, or y += T x */
KERNEL(amg_transfer)
{
    CHUNK_SLICES (slice, slices)
        FLOAT_LANES (lane) {
            vfloat sum =
                row_product(entries, columns, slot_start[slice], slot_start[slice + 1], lane, x);
            if (adds)
                sum += load_float(y + AT(slice, lane));
            store_float(y + AT(slice, lane), sum);
        }
}
