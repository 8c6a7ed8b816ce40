/* The parts of a V-cycle, for A = L + D + U. */
#include "linalg/multigrid/amg.kernels.h"
#include "backend/kernel.h"
#include "backend/prefetch.h"

#define ENTRIES_AHEAD 32 /* slots */

/* A sweep that goes down takes the slots down too, so that the processor can fetch ahead. */
INLINE vreal row_product(GLOBAL const real *entries, GLOBAL const int *columns, long begin,
                         long end, const bool goes_down, int lane, arn_tile tile,
                         GLOBAL const real *x)
{
    vreal sum = splat_real(0);
    for (long k = 0; k < end - begin; k++) {
        const long place = AT(goes_down ? end - 1 - k : begin + k, lane);
        const long later = place + AT(goes_down ? -ENTRIES_AHEAD : ENTRIES_AHEAD, 0);
        PREFETCH(entries + later, 1);
        PREFETCH(columns + later, 1);
        sum += REAL_COEFFICIENT(entries + place) * REAL_NEIGHBOUR(x, 0, columns + place);
    }
    return sum;
}

#define TRIANGLE_PRODUCT(slice, triangle, goes_down, lane)                                \
    row_product(entries, columns, FIRST_SLOT(slice, triangle), END_SLOT(slice, triangle), \
                goes_down, lane, tile, x)

/* x = D^-1 (b - L x), or going down D^-1 (b - L x - U x) */
INLINE void relax(KERNEL_PARAMETERS(amg_sweep_forward), long slice, const bool goes_down)
{
    REAL_LANES (lane) {
        const long node = AT(slice, lane);
        vreal rest = load_real(ENTRY(b, node)) - TRIANGLE_PRODUCT(slice, LOWER, goes_down, lane);
        if (goes_down)
            rest -= TRIANGLE_PRODUCT(slice, UPPER, true, lane);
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
            store_real(ENTRY(r, AT(slice, lane)), -TRIANGLE_PRODUCT(slice, UPPER, false, lane));
}

KERNEL(amg_jacobi)
{
    const real damping = (real)0.8, rest = 1 - damping;
    CHUNK_SLICES (slice, slices)
        REAL_LANES (lane) {
            const long node = AT(slice, lane);
            vreal sum = (step == JACOBI_RESIDUAL ? rest : 1) * load_real(ENTRY(b, node));
            if (step != JACOBI_FROM_ZERO)
                sum -= TRIANGLE_PRODUCT(slice, LOWER, false, lane) +
                       TRIANGLE_PRODUCT(slice, UPPER, false, lane);
            if (step != JACOBI_RESIDUAL)
                sum *= damping * REAL_COEFFICIENT(inverse_diagonal + node);
            if (step == JACOBI_AGAIN)
                sum += rest * load_real(ENTRY(x, node));
            store_real(ENTRY(y, node), sum);
        }
}

/* y = T x, or y += T x */
KERNEL(amg_transfer)
{
    CHUNK_SLICES (slice, slices)
        REAL_LANES (lane) {
            vreal sum = row_product(entries, columns, slot_start[slice], slot_start[slice + 1],
                                    false, lane, tile, x);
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
