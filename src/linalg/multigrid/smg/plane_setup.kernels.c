/* Operator-induced multigrid (Alcouffe, Brandt, Dendy and Painter, 1981), with weights from line
 * solves in place of their summed stencils. */
#define ARN_SCALAR_LANES
#include "backend/kernel.h"
#include "linalg/multigrid/smg/plane.kernels.h"

/* Where the rest of a row and of a column add up to no more than this share of the diagonal, a few
 * sweeps solve the grid, and it needs no coarser one. */
#define DOMINATED 0.5

/* A pivot this far below its scale is rounding noise: the matrix is singular, and that unknown is
 * set to zero. */
#define VANISHED_PIVOT 1e-12

#define AROUND(di, dj) (3 * (dj) + (di) + 4)

/* The entry of A, or of A', from cell (i, j) to its neighbour. */
INLINE vdouble entry_of(GLOBAL const double *stencil, long apart, bool has_corners, arn_tile tile,
                        plane p, bool transposed, long i, long j, int di, int dj)
{
    if (!has_corners && di != 0 && dj != 0)
        return splat(0);
    return transposed ? load(FIELD(stencil, field_towards(-di, -dj), cell_at(p, i + di, j + dj)))
                      : load(FIELD(stencil, field_towards(di, dj), cell_at(p, i, j)));
}

#define ENTRY_OF(transposed, i, j, di, dj) \
    entry_of(stencil, apart, has_corners, tile, p, transposed, i, j, di, dj)

KERNEL(count_weak_diagonals)
{
    const plane p = plane_of_tile(nx, ny, OWN_TILE);
    vsum count = empty_sum();
    BATCH_LINES (j, ny)
        ITEMS (i, 0, nx) {
            vdouble in_row = splat(0), in_column = splat(0);
            FOR_STEPS (dj)
                FOR_STEPS (di) {
                    in_row += magnitude(ENTRY_OF(false, i, j, di, dj));
                    in_column += magnitude(ENTRY_OF(true, i, j, di, dj));
                }
            const vdouble most = (1 + DOMINATED) * magnitude(ENTRY_OF(false, i, j, 0, 0));
            ADD_TO(count, choose(larger(in_row, in_column) > most, splat(1), splat(0)));
        }
    PUBLISH(partials, 1, 0, count);
}

KERNEL(pack_records)
{
    const plane p = plane_of_tile(nx, ny, OWN_TILE);
    BATCH_LINES (j, ny)
        ITEMS (place, 0, p.pitch) {
            const long cell = cell_at(p, 0, j) + place;
            for (int field = 0; field < count; field++)
                store_narrowed(RECORD(records, count, field, cell),
                               load(FIELD(fields, field, cell)));
        }
}

INLINE vdouble inverse_of(vdouble pivot, vdouble scale)
{
    return choose(magnitude(pivot) <= VANISHED_PIVOT * scale, splat(0), 1 / pivot);
}

/* pivot_k = centre_k - lower_k upper_(k - 1) / pivot_(k - 1) */
KERNEL(factor_lines)
{
    const plane p = plane_of_tile(nx, ny, OWN_TILE);
    const bool along_y = kind == Y_LINES;
    const int lines = along_y ? nx : ny, length = along_y ? ny : nx;
    ITEMS (line, BATCH_BEGIN(lines), BATCH_END(lines)) {
        vdouble ratio = splat(0);
        for (int k = 0; k < length; k++) {
            const long cell = along_y ? cell_at(p, line, k) : cell_at(p, k, line);
            const vdouble pivot = load(FIELD(stencil, CENTRE, cell)) -
                                  load(FIELD(stencil, along_y ? SOUTH : WEST, cell)) * ratio;
            const vdouble inverse = inverse_of(pivot, load(ENTRY(scale, cell)));
            if (kind != SINGLE_POINTS)
                ratio = inverse * load(FIELD(stencil, along_y ? NORTH : EAST, cell));
            store_narrowed(ENTRY(inverses, cell), inverse);
        }
    }
}

/* An odd line's weights are its response to a constant on the line before it, and on the one after.
 * So cells that are strongly coupled along it get like weights, as the cells of a channel must. */
KERNEL(weigh_lines)
{
    const plane p = plane_of_tile(nx, ny, OWN_TILE);
    const int dj = kind == Y_LINES, di = !dj; /* along the line */
    const int lines = (dj ? nx : ny) / 2, length = dj ? ny : nx;
    ITEMS (line, BATCH_BEGIN(lines), BATCH_END(lines)) {
        vdouble ratio = splat(0), weight[2] = {splat(0), splat(0)};
        for (int k = 0; k < length; k++) {
            const long i = dj ? 2 * line + 1 : k, j = dj ? k : 2 * line + 1,
                       cell = cell_at(p, i, j);
            const vdouble lower = ENTRY_OF(transposed, i, j, -di, -dj);
            const vdouble inverse =
                inverse_of(ENTRY_OF(false, i, j, 0, 0) - lower * ratio, load(ENTRY(scale, cell)));
            ratio = inverse * ENTRY_OF(transposed, i, j, di, dj);
            store(FIELD(line_weights, LINE_RATIO, cell), ratio);
            UNROLLED
            for (int side = 0; side < 2; side++) {
                const int off = 2 * side - 1;
                vdouble pull = lower * weight[side];
                FOR_STEPS (step)
                    pull += ENTRY_OF(transposed, i, j, step * di + off * dj, step * dj + off * di);
                weight[side] = -inverse * pull;
                store(FIELD(line_weights, side, cell), weight[side]);
            }
        }
        for (int k = length - 2; k >= 0; k--) {
            const long cell = dj ? cell_at(p, 2 * line + 1, k) : cell_at(p, k, 2 * line + 1);
            for (int side = 0; side < 2; side++) {
                weight[side] = load(FIELD(line_weights, side, cell)) -
                               load(FIELD(line_weights, LINE_RATIO, cell)) * weight[side];
                store(FIELD(line_weights, side, cell), weight[side]);
            }
        }
    }
}

KERNEL(plane_weigh)
{
    const plane p = plane_of_tile(nx, ny, OWN_TILE);
    const plane coarse = plane_of_tile(coarser(nx), coarser(ny), OWN_TILE);
    BATCH_LINES (line, coarser(ny))
        ITEMS (item, 0, coarser(nx)) {
            const long cell = cell_at(coarse, item, line);
            store(COARSE_FIELD(all_weights, AROUND(0, 0), cell), splat(1));
            for (int point = WEST; point <= NORTH; point++) {
                const int di = step_in_x(point), dj = step_in_y(point);
                const long fine = cell_at(p, 2 * item + di, 2 * line + dj);
                const vdouble weight = load(FIELD(line_weights, di + dj < 0, fine));
                store(COARSE_FIELD(all_weights, AROUND(di, dj), cell), weight);
                if (dj != 0)
                    store_narrowed(COARSE_FIELD(weights, dj > 0, cell), weight);
            }

            /* A fine cell between four coarse ones satisfies its own equation. */
            for (int corner = 0; corner < 4; corner++) {
                const int di = corner % 2 * 2 - 1, dj = corner / 2 * 2 - 1;
                const long i = 2 * item + di, j = 2 * line + dj;
                if (i < 0 || i >= nx || j < 0 || j >= ny)
                    continue;
                const vdouble centre = ENTRY_OF(false, i, j, 0, 0);
                const vdouble pull = ENTRY_OF(transposed, i, j, -di, -dj) +
                                     ENTRY_OF(transposed, i, j, 0, -dj) *
                                         load(COARSE_FIELD(all_weights, AROUND(di, 0), cell)) +
                                     ENTRY_OF(transposed, i, j, -di, 0) *
                                         load(COARSE_FIELD(all_weights, AROUND(0, dj), cell));
                store(COARSE_FIELD(all_weights, AROUND(di, dj), cell),
                      choose(centre == 0, splat(0), -pull / centre));
            }
        }
}

/* R A P. A row of R A reaches 5 x 5 fine cells, and each coarse neighbour weighs those
 * around it. */
KERNEL(plane_galerkin)
{
    const plane p = plane_of_tile(nx, ny, OWN_TILE);
    const plane coarse = plane_of_tile(coarser(nx), coarser(ny), OWN_TILE);
    BATCH_LINES (line, coarser(ny))
        ITEMS (item, 0, coarser(nx)) {
            const long cell = cell_at(coarse, item, line);
            vdouble reach[5][5], size = splat(0); /* the row of R A, from two steps back */
            UNROLLED
            for (int k = 0; k < 5; k++)
                reach[k][0] = reach[k][1] = reach[k][2] = reach[k][3] = reach[k][4] = splat(0);
            FOR_STEPS (fj)
                FOR_STEPS (fi) {
                    const long i = 2 * item + fi, j = 2 * line + fj;
                    const vdouble weight = load(COARSE_FIELD(restriction, AROUND(fi, fj), cell));
                    size += magnitude(weight *
                                      load(COARSE_FIELD(interpolation, AROUND(fi, fj), cell))) *
                            load(ENTRY(scale, cell_at(p, i, j)));
                    FOR_STEPS (sj)
                        FOR_STEPS (si)
                            reach[fj + sj + 2][fi + si + 2] +=
                                weight * ENTRY_OF(false, i, j, si, sj);
                }
            store(ENTRY(coarse_scale, cell), size);

            FOR_STEPS (cj)
                FOR_STEPS (ci) {
                    const long other = cell_at(coarse, item + ci, line + cj);
                    vdouble sum = splat(0);
                    FOR_STEPS (fj)
                        FOR_STEPS (fi)
                            if (cj * fj <= 0 && ci * fi <= 0)
                                sum += reach[2 * cj + fj + 2][2 * ci + fi + 2] *
                                       load(COARSE_FIELD(interpolation, AROUND(fi, fj), other));
                    store(COARSE_FIELD(coarse_stencil, field_towards(ci, cj), cell), sum);
                }
        }
}
