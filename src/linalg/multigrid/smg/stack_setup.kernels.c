/* Semicoarsening (Schaffer, 1998). A plane's row of blocks is L, D and U. */
#define ARN_SCALAR_LANES
#include "linalg/multigrid/smg/stack.kernels.h"

KERNEL(stack_measure)
{
    const plane p = plane_of_tile(nx, ny, STACK_TILE);
    BATCH_LINES (j, ny)
        ITEMS (i, 0, nx) {
            const long cell = cell_at(p, i, j);
            store(ENTRY(scale, cell), magnitude(load(FIELD(stencil, CENTRE, cell))));
        }
}

/* The rows of A', for odd tiles. */
KERNEL(stack_transpose)
{
    const plane p = plane_of_tile(nx, ny, STACK_TILE);
    const beside below = BESIDE(BELOW), above = BESIDE(ABOVE);
    BATCH_LINES (j, ny)
        ITEMS (i, 0, nx)
            for (int point = 0; point < FIVE_POINTS; point++) {
                const int di = step_in_x(point), dj = step_in_y(point),
                          back = field_towards(-di, -dj);
                const long cell = cell_at(p, i, j), other = cell_at(p, i + di, j + dj);
                store(FIELD(transposed, point, cell), load(FIELD(stencil, back, other)));
                if (point >= points)
                    continue;
                store(
                    FIELD(transposed, COUPLING_FIELD(BELOW, point, points), cell),
                    load(FIELD_BESIDE(stencil, COUPLING_FIELD(ABOVE, back, points), below, other)));
                store(
                    FIELD(transposed, COUPLING_FIELD(ABOVE, point, points), cell),
                    load(FIELD_BESIDE(stencil, COUPLING_FIELD(BELOW, back, points), above, other)));
            }
}

/* One point of a plane's stencil. */
typedef struct blocks {
    vdouble lower, own, upper;
} blocks;

INLINE blocks load_blocks(GLOBAL const double *stencil, long apart, int points, arn_tile tile,
                          beside where, int point, long cell)
{
    blocks found = {splat(0), load(FIELD_BESIDE(stencil, point, where, cell)), splat(0)};
    if (point < points) {
        found.lower =
            load(FIELD_BESIDE(stencil, COUPLING_FIELD(BELOW, point, points), where, cell));
        found.upper =
            load(FIELD_BESIDE(stencil, COUPLING_FIELD(ABOVE, point, points), where, cell));
    }
    return found;
}

typedef struct pair {
    vdouble lower, upper;
} pair;

INLINE pair load_weights(GLOBAL const real *weights, long apart, arn_tile tile, beside where,
                         long cell)
{
    const vdouble upper = load_widened(WEIGHT(weights, UPPER_WEIGHT, where, cell));
    const pair found = {1 - load_widened(WEIGHT(weights, DEFICIT, where, cell)) - upper, upper};
    return found;
}

/* R A P, for the even tiles. With diagonal weights, each point of the stencil keeps to itself. */
KERNEL(stack_galerkin)
{
    const plane p = plane_of_tile(nx, ny, STACK_TILE);
    const beside same = {0, 0}, below = BESIDE(BELOW), above = BESIDE(ABOVE);
    const long result_apart = apart / 2;
    BATCH_LINES (j, ny)
        ITEMS (i, 0, nx) {
            const long cell = cell_at(p, i, j);
            const vdouble r_below = load_widened(ENTRY(has_below, STACK_TILE)) *
                                    load_weights(restriction, apart, tile, below, cell).upper;
            const vdouble r_above = load_weights(restriction, apart, tile, above, cell).lower;
            for (int point = 0; point < FIVE_POINTS; point++) {
                const long other = cell_at(p, i + step_in_x(point), j + step_in_y(point));
                const pair p_below = load_weights(interpolation, apart, tile, below, other);
                const pair p_above = load_weights(interpolation, apart, tile, above, other);
                const blocks a = load_blocks(stencil, apart, points, tile, above, point, cell);
                const blocks k = load_blocks(stencil, apart, points, tile, same, point, cell);
                const blocks b = load_blocks(stencil, apart, points, tile, below, point, cell);

                /* The row of R A, at the odd planes below and above. */
                const vdouble at_below = k.lower + r_below * b.own,
                              at_above = k.upper + r_above * a.own;
                store(ENTRY(result, point * result_apart + cell),
                      k.own + r_below * b.upper + r_above * a.lower + at_below * p_below.upper +
                          at_above * p_above.lower);
                store(
                    ENTRY(result, COUPLING_FIELD(BELOW, point, FIVE_POINTS) * result_apart + cell),
                    r_below * b.lower + at_below * p_below.lower);
                store(
                    ENTRY(result, COUPLING_FIELD(ABOVE, point, FIVE_POINTS) * result_apart + cell),
                    r_above * a.upper + at_above * p_above.upper);
            }
            const vdouble share_below =
                r_below * load_weights(interpolation, apart, tile, below, cell).upper;
            const vdouble share_above =
                r_above * load_weights(interpolation, apart, tile, above, cell).lower;
            store(ENTRY(result, 3 * FIVE_POINTS * result_apart + cell),
                  load(ENTRY(scale, cell)) +
                      magnitude(share_below) * load(FIELD_BESIDE(scale, 0, below, cell)) +
                      magnitude(share_above) * load(FIELD_BESIDE(scale, 0, above, cell)));
        }
}

INLINE vdouble over_diagonal(GLOBAL const double *stencil, arn_tile tile, long cell, vdouble value)
{
    const vdouble diagonal = load(ENTRY(stencil, cell));
    return choose(diagonal == 0, splat(0), value / diagonal);
}

/* D w = -U 1 for the upper weight, and D d = (L + D + U) 1 for the deficit. */
KERNEL(weights_pose)
{
    const double rounding = 1e-14;
    const int first = which == DEFICIT ? 0 : COUPLING_FIELD(ABOVE, 0, points);
    CHUNK_ITEMS (cell) {
        vdouble sum = splat(0);
        for (int field = first; field < FIVE_POINTS + 2 * points; field++)
            sum += load(FIELD(stencil, field, cell));
        sum = over_diagonal(stencil, tile, cell, which == DEFICIT ? sum : -sum);
        store(ENTRY(b, cell), choose(magnitude(sum) < rounding, splat(0), sum));
    }
}

KERNEL(weights_multiply)
{
    const plane p = plane_of_tile(nx, ny, 0);
    START_PRODUCT_SUMS();
    CHUNK_ITEMS (cell) {
        const int j = (int)(cell - 1) / p.pitch - 1, place = (int)(cell - 1) % p.pitch;
        const int i = place < p.first_odd ? 2 * place : 2 * (place - p.first_odd) - 1;
        vdouble sum = splat(0);
        if (i >= 0 && i < nx && j >= 0 && j < ny) {
            UNROLLED
            for (int point = 0; point < FIVE_POINTS; point++)
                sum += load(FIELD(stencil, point, cell)) *
                       load(ENTRY(x, cell_at(p, i + step_in_x(point), j + step_in_y(point))));
        }
        sum = over_diagonal(stencil, tile, cell, sum);
        store(ENTRY(y, cell), sum);
        if (with_sums) {
            ADD_TO(overlap, sum * load(ENTRY(other, cell)));
            ADD_TO(square, sum * sum);
        }
    }
    END_PRODUCT_SUMS();
}

KERNEL(weights_unscale)
{
    CHUNK_ITEMS (cell)
        store_narrowed(ENTRY(b, cell), load(ENTRY(stencil, cell)) * load(ENTRY(r, cell)));
}
