/* A kernel's loops and sums on the host, where a row is the work of one thread. This file defines
 * what they mean; loops_device.h spreads the same work over a group of threads. */
#ifndef ARN_BACKEND_LOOPS_HOST_H
#define ARN_BACKEND_LOOPS_HOST_H

/* The columns that a register holds. On the host a tile is one panel wide. */
typedef struct arn_tile {
    int width, column;
} arn_tile;

#define ROW_PARAMETERS const int row MAYBE_UNUSED
#define ROW_ARGUMENTS row

/* NOLINTBEGIN(bugprone-macro-parentheses): these declare names */
#ifdef ARN_WIDE
#define FOR_COLUMNS(step) \
    for (arn_tile tile = {ARN_PANEL, 0}; tile.column < ARN_PANEL; tile.column += (step))
#define LANES_BY(lane, step)                     \
    for (int lane = 0; lane < ARN_SLICE; lane++) \
    UNROLLED FOR_COLUMNS(step)
#define SUM_PARTS (ARN_PANEL / DOUBLES)
#else
#define FOR_COLUMNS(step) for (arn_tile tile = {1, 0}; tile.column < 1; tile.column++)
#define LANES_BY(lane, step)                             \
    for (int lane = 0; lane < ARN_SLICE; lane += (step)) \
    FOR_COLUMNS(step)
#define SUM_PARTS 1
#endif

/* The lanes of a slice, for every column. */
#define LANES(lane) LANES_BY(lane, DOUBLES)
#define REAL_LANES(lane) LANES_BY(lane, REALS)

/* The same, for plain numbers in a file that has no tiles. */
#define SINGLE_LANES(lane) for (int lane = 0; lane < ARN_SLICE; lane++)

/* Slices whose work is independent. LANES goes inside. */
#define SLICES(slice, begin, end) for (long slice = (begin); slice < (end); slice++)

/* With ARN_SCALAR_LANES: independent items of any kind, for every column. */
#define ITEMS(item, begin, end)                     \
    for (long item = (begin); item < (end); item++) \
    UNROLLED FOR_COLUMNS(DOUBLES)

#define REAL_ITEMS(item, begin, end)                \
    for (long item = (begin); item < (end); item++) \
    UNROLLED FOR_COLUMNS(REALS)

/* Each column once, for work on plain numbers. */
#define EACH_COLUMN FOR_COLUMNS(1)

/* Slices of which each may read what those before it have stored. Slice s lies in a run of slices
 * that do not read each other, from runs[2 s] up to runs[2 s + 1]. */
#define SWEEP_UP(slice, begin, end, runs) \
    for (long slice = ((void)(runs), (begin)); slice < (end); slice++)
#define SWEEP_DOWN(slice, begin, end, runs) \
    for (long slice = ((void)(runs), (end)-1); slice >= (begin); slice--)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Outside these loops: afterwards, a lane may read what any other lane of its row has stored. */
#define SYNC_LANES() ((void)0)

/* A sum over a row, for each column. It is declared and published outside the loops. */
typedef struct vsum {
    vdouble part[SUM_PARTS];
} vsum;

#define OWN_PART(sum) (sum).part[tile.column / DOUBLES]

INLINE vsum empty_sum(void)
{
    return (vsum){{splat(0)}};
}

INLINE void publish(double *to, vsum sum, bool keeps_largest)
{
#ifdef ARN_WIDE
    (void)keeps_largest;
    for (int part = 0; part < SUM_PARTS; part++)
        store(to + part * DOUBLES, sum.part[part]);
#else
    double whole = 0;
    for (int lane = 0; lane < DOUBLES; lane++) {
        const double value = lane_of(sum.part[0], lane);
        whole = !keeps_largest ? whole + value : value > whole ? value : whole;
    }
    *to = whole;
#endif
}

#define PUBLISH_AT(to, place, sum, keeps_largest) \
    publish((to) + (place)*PANEL_COLUMNS, sum, keeps_largest)

#endif
