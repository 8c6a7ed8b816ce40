/* Where the numbers of a stack of x-y planes lie. Host code and kernels share this file.
 *
 * Planes are the columns of tiles, so that a register or a group of threads works on several at
 * once. Tiles lie end to end, and the fields of a stencil lie `apart` entries from each other.
 *
 * A plane has a ring of ghost cells, which stay zero. In each of its rows the cells with even i
 * come first, so that both colours of y-lines are contiguous. */
#ifndef ARN_LINALG_MULTIGRID_SMG_PLANES_H
#define ARN_LINALG_MULTIGRID_SMG_PLANES_H

#include "backend/lanes.h"

/* The fields of a plane's stencil. */
enum {
    CENTRE,
    WEST,
    EAST,
    SOUTH,
    NORTH,
    FIVE_POINTS,
    NINE_POINTS = FIVE_POINTS + 4
};

/* In three dimensions, the five are followed by `points` fields for each of these planes. */
enum {
    BELOW,
    ABOVE
};
#define COUPLING_FIELD(side, point, points) (FIVE_POINTS + (side) * (points) + (point))

INLINE int field_towards(int di, int dj)
{
    if (di == 0)
        return dj == 0 ? CENTRE : SOUTH + (dj > 0);
    return dj == 0 ? WEST + (di > 0) : FIVE_POINTS + (di > 0) + 2 * (dj > 0);
}

INLINE int step_in_x(int point)
{
    return (point == EAST) - (point == WEST);
}

INLINE int step_in_y(int point)
{
    return (point == NORTH) - (point == SOUTH);
}

/* A spare entry at either end lets a tile be read shifted by a column. The number of slices is odd,
 * so that fields fall into different cache sets. */
INLINE long plane_length(int nx, int ny)
{
    return ((((long)(nx + 2) * (ny + 2) + 2 + ARN_SLICE - 1) / ARN_SLICE) | 1) * ARN_SLICE;
}

typedef struct plane {
    long origin;
    int pitch, first_odd;
} plane;

INLINE plane plane_of_tile(int nx, int ny, int tile_index)
{
    const plane p = {tile_index * plane_length(nx, ny) + nx + 3, nx + 2, nx / 2 + 1};
    return p;
}

/* For i from -1 to nx, and j from -1 to ny. */
INLINE long cell_at(plane p, long i, long j)
{
    return p.origin + j * p.pitch + ((i + 1) >> 1) + (i & 1) * p.first_odd;
}

INLINE int coarser(int count)
{
    return (count + 1) / 2;
}

/* A row of a launch is one of `batches` shares of the lines of a tile. */
#define PLANE_ARGS(VAL) VAL(int, nx) VAL(int, ny) VAL(int, batches) VAL(long, apart)
#define OWN_TILE (row / batches)
#define BATCH_BEGIN(lines) ((long)(lines) * (row % batches) / batches)
#define BATCH_END(lines) ((long)(lines) * (row % batches + 1) / batches)

/* NOLINTBEGIN(bugprone-macro-parentheses): these declare names */
#define BATCH_LINES(j, lines) for (long j = BATCH_BEGIN(lines); j < BATCH_END(lines); j++)
#define FOR_STEPS(step) UNROLLED for (int step = -1; step <= 1; step++)
/* NOLINTEND(bugprone-macro-parentheses) */

#define FIELD(array, field, cell) ENTRY(array, (field)*apart + (cell))

/* The cycle keeps a cell's numbers together in a record, since a processor cannot fetch ahead in
 * twenty arrays at once. That of a plane has its stencil but for the centre, which no
 * sweep reads. */
#define RECORD(array, size, field, cell) ENTRY(array, (cell) * (size) + (field))

INLINE int record_size(bool has_corners)
{
    return (has_corners ? NINE_POINTS : FIVE_POINTS) - WEST;
}

#define OFF_CENTRE_ENTRY(field, cell) RECORD(records, record_size(has_corners), (field)-WEST, cell)
#define STENCIL(field, cell) \
    ((field) == CENTRE ? ENTRY(centres, cell) : OFF_CENTRE_ENTRY(field, cell))

#endif
