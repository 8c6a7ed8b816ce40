#define ARN_SCALAR_LANES
#include "linalg/multigrid/smg/stack.kernels.h"

#include "backend/prefetch.h"

/* The cells of this row's lines, in the order of memory. */
/* NOLINTBEGIN(bugprone-macro-parentheses): declares names */
#define BATCH_CELLS(i, j)                                            \
    BATCH_LINES (j, ny)                                              \
    UNROLLED for (int parity = 0; parity < 2; parity++) REAL_ITEMS ( \
        item, 0, (nx + 1 - parity) / 2) for (long i = 2 * item + parity, once = 1; once; once = 0)
/* NOLINTEND(bugprone-macro-parentheses) */

#define SOURCE(cell) load_real(ENTRY(b ? b : r, cell))

KERNEL(subtract_own_plane)
{
    const bool has_corners = false;
    const plane p = plane_of_tile(nx, ny, STACK_TILE);
    BATCH_CELLS (i, j) {
        const long cell = cell_at(p, i, j);
        vreal rest = SOURCE(cell);
        UNROLLED
        for (int point = 0; point < FIVE_POINTS; point++)
            rest -= load_real(STENCIL(point, cell)) *
                    load_real(ENTRY(x, cell_at(p, i + step_in_x(point), j + step_in_y(point))));
        store_real(ENTRY(r, cell), rest);
    }
}

INLINE void subtract_couplings(KERNEL_PARAMETERS(subtract_other_planes), const int count)
{
    const plane p = plane_of_tile(nx, ny, STACK_TILE);
    const beside next[2] = {BESIDE(BELOW), BESIDE(ABOVE)};
    BATCH_CELLS (i, j) {
        const long cell = cell_at(p, i, j);
        PREFETCH_TILE(RECORD(couplings, 2 * count, 0, cell + p.pitch), 2 * count);
        vreal rest = SOURCE(cell);
        UNROLLED
        for (int point = 0; point < count; point++) {
            const long other = cell_at(p, i + step_in_x(point), j + step_in_y(point));
            UNROLLED
            for (int side = BELOW; side <= ABOVE; side++)
                rest -= load_real(RECORD(couplings, 2 * count, side * count + point, cell)) *
                        load_real(FIELD_BESIDE(x, 0, next[side], other));
        }
        store_real(ENTRY(r, cell), rest);
    }
}

KERNEL(subtract_other_planes)
{
    if (points == 1)
        subtract_couplings(KERNEL_ARGUMENTS(subtract_other_planes), 1);
    else
        subtract_couplings(KERNEL_ARGUMENTS(subtract_other_planes), FIVE_POINTS);
}

/* The even planes of r become R r. */
KERNEL(stack_restrict)
{
    const plane p = plane_of_tile(nx, ny, STACK_TILE);
    const beside below = BESIDE(BELOW), above = BESIDE(ABOVE);
    BATCH_CELLS (i, j) {
        const long cell = cell_at(p, i, j);
        const vreal of_below = load_real(ENTRY(has_below, STACK_TILE)) *
                               load_real(WEIGHT(weights, UPPER_WEIGHT, below, cell));
        const vreal of_above = 1 - load_real(WEIGHT(weights, DEFICIT, above, cell)) -
                               load_real(WEIGHT(weights, UPPER_WEIGHT, above, cell));
        store_real(ENTRY(r, cell), load_real(ENTRY(r, cell)) +
                                       of_below * load_real(FIELD_BESIDE(r, 0, below, cell)) +
                                       of_above * load_real(FIELD_BESIDE(r, 0, above, cell)));
    }
}

/* x += P change, where `change` has the coarse planes in the places of the even ones. It is
 * launched on the odd tiles, each of which also serves the even tile below it. */
KERNEL(stack_interpolate)
{
    const plane p = plane_of_tile(nx, ny, STACK_TILE);
    const beside own = {0, 0}, below = BESIDE(BELOW), above = BESIDE(ABOVE);
    BATCH_CELLS (i, j) {
        const long cell = cell_at(p, i, j);
        const vreal of_below = load_real(FIELD_BESIDE(change, 0, below, cell));
        const vreal upper = load_real(WEIGHT(weights, UPPER_WEIGHT, own, cell));
        const vreal lower = 1 - load_real(WEIGHT(weights, DEFICIT, own, cell)) - upper;
        store_real(ENTRY(x, cell), load_real(ENTRY(x, cell)) + lower * of_below +
                                       upper * load_real(FIELD_BESIDE(change, 0, above, cell)));
        GLOBAL real *even = FIELD_BESIDE(x, 0, below, cell);
        store_real(even, load_real(even) + of_below);
    }
}
