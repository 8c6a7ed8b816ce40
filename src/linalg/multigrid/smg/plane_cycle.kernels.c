#define ARN_SCALAR_LANES
#include "backend/kernel.h"
#include "linalg/multigrid/smg/plane.kernels.h"

#include "backend/prefetch.h"

/* Which terms of a cell's equation to take. */
enum {
    OFF_X_LINE,
    OFF_Y_LINE,
    OFF_CENTRE
};

INLINE bool takes(int terms, int di, int dj)
{
    return (terms != OFF_Y_LINE && dj != 0) || (terms != OFF_X_LINE && di != 0);
}

/* b less some terms of A x */
INLINE vreal rest_of(GLOBAL const real *records, bool has_corners, GLOBAL const real *b,
                     GLOBAL const real *x, arn_tile tile, plane p, long i, long j, int terms)
{
    const long cell = cell_at(p, i, j);
    vreal rest = load_real(ENTRY(b, cell));
    FOR_STEPS (dj)
        FOR_STEPS (di)
            if (takes(terms, di, dj) && (has_corners || di == 0 || dj == 0))
                rest -= load_real(OFF_CENTRE_ENTRY(field_towards(di, dj), cell)) *
                        load_real(ENTRY(x, cell_at(p, i + di, j + dj)));
    return rest;
}

#define REST_OF(i, j, terms) rest_of(records, has_corners, b, x, tile, p, i, j, terms)

#define INVERSE(cell) load_real(ENTRY(inverses, cell))
#define TOWARDS(field, cell) load_real(OFF_CENTRE_ENTRY(field, cell))

/* A colour is every other short run of memory, so ask for the cell two lines further on. */
#define FETCH_LINE_AFTER_NEXT(own, cell)                                                       \
    do {                                                                                       \
        PREFETCH_TILE(OFF_CENTRE_ENTRY(WEST, (cell) + 2 * p.pitch), record_size(has_corners)); \
        PREFETCH_TILE(ENTRY(own, (cell) + 2 * p.pitch), 1);                                    \
        PREFETCH_TILE(ENTRY(b, (cell) + 2 * p.pitch), 1);                                      \
        PREFETCH_TILE(ENTRY(x, (cell) + 2 * p.pitch), 1);                                      \
    } while (0)

/* Calls name_with() so that the compiler knows the stencil. */
#define FOR_EITHER_STENCIL(name)                           \
    (is_coarse ? name##_with(KERNEL_ARGUMENTS(name), true) \
               : name##_with(KERNEL_ARGUMENTS(name), false))

/* The lines of one colour, by the Thomas algorithm. */
INLINE void relax_x_lines_with(KERNEL_PARAMETERS(relax_x_lines), const bool has_corners)
{
    const plane p = plane_of_tile(nx, ny, OWN_TILE);
    const int lines = (ny + 1 - colour) / 2;
    REAL_ITEMS (line, BATCH_BEGIN(lines), BATCH_END(lines)) {
        const long j = 2 * line + colour;
        vreal last = splat_real(0);
        for (int i = 0; i < nx; i++) {
            const long cell = cell_at(p, i, j);
            FETCH_LINE_AFTER_NEXT(inverses, cell);
            PREFETCH_TILE(ENTRY(x, cell + 3 * p.pitch), 1);
            const vreal inverse = INVERSE(cell);
            const vreal rest = from_zero ? load_real(ENTRY(b, cell)) : REST_OF(i, j, OFF_X_LINE);
            last = inverse * rest - inverse * TOWARDS(WEST, cell) * last;
            store_real(ENTRY(x, cell), last);
        }
        for (int i = nx - 2; i >= 0; i--) {
            const long cell = cell_at(p, i, j);
            last = load_real(ENTRY(x, cell)) - INVERSE(cell) * TOWARDS(EAST, cell) * last;
            store_real(ENTRY(x, cell), last);
        }
    }
}

KERNEL(relax_x_lines)
{
    FOR_EITHER_STENCIL(relax_x_lines);
}

/* A batch of lines advances together, so that memory is read along its rows. */
INLINE void relax_y_lines_with(KERNEL_PARAMETERS(relax_y_lines), const bool has_corners)
{
    const plane p = plane_of_tile(nx, ny, OWN_TILE);
    const int lines = (nx + 1 - colour) / 2, parity = colour & 1;
    const long begin = BATCH_BEGIN(lines), end = BATCH_END(lines);
    for (int j = 0; j < ny; j++)
        REAL_ITEMS (line, begin, end) {
            const long i = 2 * line + parity, cell = cell_at(p, i, j);
            FETCH_LINE_AFTER_NEXT(inverses, cell);
            PREFETCH_TILE(ENTRY(x, cell_at(p, i + 1, j + 2)), 1);
            const vreal rest = REST_OF(i, j, OFF_Y_LINE) -
                               TOWARDS(SOUTH, cell) * load_real(ENTRY(x, cell - p.pitch));
            store_real(ENTRY(x, cell), INVERSE(cell) * rest);
        }
    for (int j = ny - 2; j >= 0; j--)
        REAL_ITEMS (line, begin, end) {
            const long cell = cell_at(p, 2 * line + parity, j);
            PREFETCH_TILE(OFF_CENTRE_ENTRY(NORTH, cell - 3 * p.pitch), 1);
            PREFETCH_TILE(ENTRY(inverses, cell - 3 * p.pitch), 1);
            PREFETCH_TILE(ENTRY(x, cell - 3 * p.pitch), 1);
            const vreal upper = INVERSE(cell) * TOWARDS(NORTH, cell);
            store_real(ENTRY(x, cell),
                       load_real(ENTRY(x, cell)) - upper * load_real(ENTRY(x, cell + p.pitch)));
        }
}

KERNEL(relax_y_lines)
{
    FOR_EITHER_STENCIL(relax_y_lines);
}

/* Each of the Thomas algorithm's passes is a recurrence x_k = a_k + m_k x_(k - 1). So the parts of
 * a line run it at once from zero, and keep their last value and the product of their m. From those
 * each finds what it should have started from, and adds the effect of that. */
typedef struct line_part {
    long line, begin, end;
    long carry; /* of the line's first part */
    int number;
} line_part;

INLINE line_part part_of(KERNEL_PARAMETERS(relax_lines_in_parts), long item)
{
    const long length = along_y ? ny : nx, line = item / parts;
    const int number = (int)(item % parts);
    const line_part own = {2 * line + (colour & 1), length * number / parts,
                           length * (number + 1) / parts, OWN_TILE * room + line * parts * CARRIES,
                           number};
    return own;
}

#define OWN_LINES (((along_y ? nx : ny) + 1 - colour) / 2)
#define OWN_PARTS(item) \
    REAL_ITEMS (item, BATCH_BEGIN(OWN_LINES) * parts, BATCH_END(OWN_LINES) * parts)
#define PART_CELL(k) (along_y ? cell_at(p, own.line, k) : cell_at(p, k, own.line))
#define CARRY(part, backwards, is_product) \
    ENTRY(carries, own.carry + (part)*CARRIES + 2 * (backwards) + (is_product))
#define MULTIPLIER(cell, backwards) \
    (-INVERSE(cell) * TOWARDS((along_y ? SOUTH : WEST) + (backwards), cell))

/* Adds the effect of the parts that come before this one in a pass. */
INLINE void carry_in(KERNEL_PARAMETERS(relax_lines_in_parts), const int backwards)
{
    const plane p = plane_of_tile(nx, ny, OWN_TILE);
    const bool has_corners = is_coarse;
    const int step = backwards ? -1 : 1;
    OWN_PARTS (item) {
        const line_part own = part_of(KERNEL_ARGUMENTS(relax_lines_in_parts), item);
        vreal effect = splat_real(0);
        for (int part = backwards ? parts - 1 : 0; part != own.number; part += step)
            effect = load_real(CARRY(part, backwards, false)) +
                     load_real(CARRY(part, backwards, true)) * effect;
        for (long k = backwards ? own.end - 1 : own.begin; k >= own.begin && k < own.end;
             k += step) {
            const long cell = PART_CELL(k);
            effect *= MULTIPLIER(cell, backwards);
            store_real(ENTRY(x, cell), load_real(ENTRY(x, cell)) + effect);
        }
    }
}

INLINE void pass_from_zero(KERNEL_PARAMETERS(relax_lines_in_parts), const int backwards)
{
    const plane p = plane_of_tile(nx, ny, OWN_TILE);
    const bool has_corners = is_coarse;
    OWN_PARTS (item) {
        const line_part own = part_of(KERNEL_ARGUMENTS(relax_lines_in_parts), item);
        vreal last = splat_real(0), product = splat_real(1);
        for (long k = backwards ? own.end - 1 : own.begin; k >= own.begin && k < own.end;
             k += backwards ? -1 : 1) {
            const long cell = PART_CELL(k);
            const vreal start =
                backwards ? load_real(ENTRY(x, cell))
                          : INVERSE(cell) * (from_zero ? load_real(ENTRY(b, cell))
                                             : along_y ? REST_OF(own.line, k, OFF_Y_LINE)
                                                       : REST_OF(k, own.line, OFF_X_LINE));
            last = start + MULTIPLIER(cell, backwards) * last;
            product *= MULTIPLIER(cell, backwards);
            store_real(ENTRY(x, cell), last);
        }
        store_real(CARRY(own.number, backwards, false), last);
        store_real(CARRY(own.number, backwards, true), product);
    }
}

KERNEL(relax_lines_in_parts)
{
    UNROLLED for (int backwards = 0; backwards < 2; backwards++)
    {
        pass_from_zero(KERNEL_ARGUMENTS(relax_lines_in_parts), backwards);
        SYNC_LANES();
        carry_in(KERNEL_ARGUMENTS(relax_lines_in_parts), backwards);
    }
}

/* Gauss-Seidel on one of four colours: the parities of i and j. */
KERNEL(relax_points)
{
    const plane p = plane_of_tile(nx, ny, OWN_TILE);
    const bool has_corners = is_coarse;
    const int odd_i = colour % 2, odd_j = colour / 2;
    BATCH_LINES (line, (ny + 1 - odd_j) / 2)
        REAL_ITEMS (item, 0, (nx + 1 - odd_i) / 2) {
            const long i = 2 * item + odd_i, j = 2 * line + odd_j, cell = cell_at(p, i, j);
            store_real(ENTRY(x, cell), INVERSE(cell) * REST_OF(i, j, OFF_CENTRE));
        }
}

INLINE vreal residual_at(GLOBAL const real *records, GLOBAL const real *centres, bool has_corners,
                         GLOBAL const real *b, GLOBAL const real *x, arn_tile tile, plane p, long i,
                         long j)
{
    const long cell = cell_at(p, i, j);
    FETCH_LINE_AFTER_NEXT(centres, cell);
    return REST_OF(i, j, OFF_CENTRE) - load_real(ENTRY(centres, cell)) * load_real(ENTRY(x, cell));
}

#define RESIDUAL_AT(i, j) residual_at(records, centres, has_corners, b, x, tile, p, i, j)

/* R (b - A x). The odd y-lines have just been solved, so only the even ones have a residual. */
INLINE void plane_restrict_with(KERNEL_PARAMETERS(plane_restrict), const bool has_corners)
{
    const plane p = plane_of_tile(nx, ny, OWN_TILE);
    const plane coarse = plane_of_tile(coarser(nx), coarser(ny), OWN_TILE);
    BATCH_LINES (line, coarser(ny))
        REAL_ITEMS (item, 0, coarser(nx)) {
            const long i = 2 * item, j = 2 * line, cell = cell_at(coarse, item, line);
            vreal sum = RESIDUAL_AT(i, j);
            if (j > 0)
                sum += load_real(COARSE_FIELD(weights, 0, cell)) * RESIDUAL_AT(i, j - 1);
            if (j + 1 < ny)
                sum += load_real(COARSE_FIELD(weights, 1, cell)) * RESIDUAL_AT(i, j + 1);
            store_real(ENTRY(coarse_b, cell), sum);
        }
}

KERNEL(plane_restrict)
{
    FOR_EITHER_STENCIL(plane_restrict);
}

/* x += P coarse x, but for the odd y-lines, which are solved anew next. */
KERNEL(plane_interpolate)
{
    const plane p = plane_of_tile(nx, ny, OWN_TILE);
    const plane coarse = plane_of_tile(coarser(nx), coarser(ny), OWN_TILE);
    BATCH_LINES (line, coarser(ny))
        REAL_ITEMS (item, 0, coarser(nx)) {
            const long cell = cell_at(coarse, item, line), next = cell + coarse.pitch;
            const vreal own = load_real(ENTRY(coarse_x, cell));
            GLOBAL real *same = ENTRY(x, cell_at(p, 2 * item, 2 * line));
            GLOBAL real *north = ENTRY(x, cell_at(p, 2 * item, 2 * line + 1));
            store_real(same, load_real(same) + own);
            if (2 * line + 1 < ny)
                store_real(north, load_real(north) +
                                      load_real(COARSE_FIELD(weights, 1, cell)) * own +
                                      load_real(COARSE_FIELD(weights, 0, next)) *
                                          load_real(ENTRY(coarse_x, next)));
        }
}
