/* The loops and sums of loops_host.h, for a group of threads. A thread keeps to one column and one
 * lane, and neighbouring threads take neighbouring numbers in memory. */
#ifndef ARN_BACKEND_LOOPS_DEVICE_H
#define ARN_BACKEND_LOOPS_DEVICE_H

#if defined(__OPENCL_C_VERSION__)
#define DEVICE_ENTRY __kernel
#define GROUP_MEMORY __local
#define DECLARE_GROUP_MEMORY __local
#define GROUP ((int)get_group_id(0))
#define THREAD ((int)get_local_id(0))
#define THREADS ((int)get_local_size(0))
#define SYNC_LANES() barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE)
#else
/* Launch bounds would only make ptxas spill: a group fits even at 255 registers a thread. */
#define DEVICE_ENTRY extern "C" __global__
#define GROUP_MEMORY
#define DECLARE_GROUP_MEMORY __shared__
#define GROUP ((int)blockIdx.x)
#define THREAD ((int)threadIdx.x)
#define THREADS ARN_GROUP
#define SYNC_LANES() __syncthreads()
#endif

typedef struct arn_tile {
    int width, column;
} arn_tile;

#define ROW_PARAMETERS                                            \
    const int row MAYBE_UNUSED, const arn_tile tile MAYBE_UNUSED, \
        GROUP_MEMORY double *group_memory MAYBE_UNUSED
#define ROW_ARGUMENTS row, tile, group_memory

/* The threads of one column. */
#define WORKER (THREAD / PANEL_COLUMNS)
#define WORKERS (THREADS / PANEL_COLUMNS)

/* NOLINTBEGIN(bugprone-macro-parentheses): these declare names */
#define LANES(lane) for (int lane = WORKER % ARN_SLICE; lane < ARN_SLICE; lane += ARN_SLICE)
#define REAL_LANES(lane) LANES (lane)
#define SINGLE_LANES(lane) LANES (lane)

#define SLICES(slice, begin, end) \
    for (long slice = (begin) + WORKER / ARN_SLICE; slice < (end); slice += WORKERS / ARN_SLICE)
#define ITEMS(item, begin, end) for (long item = (begin) + WORKER; item < (end); item += WORKERS)
#define REAL_ITEMS(item, begin, end) ITEMS (item, begin, end)
#define EACH_COLUMN if (WORKER == 0)

#define SWEEP_UP(slice, begin, end, runs)                                             \
    for (int edge = (begin); edge < (end); edge = (runs)[2 * edge + 1], SYNC_LANES()) \
        SLICES (slice, edge, (runs)[2 * edge + 1])
#define SWEEP_DOWN(slice, begin, end, runs)                                           \
    for (int edge = (end); edge > (begin); edge = (runs)[2 * edge - 2], SYNC_LANES()) \
        SLICES (slice, (runs)[2 * edge - 2], edge)
/* NOLINTEND(bugprone-macro-parentheses) */

typedef double vsum;

#define OWN_PART(sum) (sum)

INLINE vsum empty_sum(void)
{
    return 0;
}

/* Combines `count` numbers of the group's memory that lie `stride` apart. */
INLINE double fold(GROUP_MEMORY const double *values, int count, int stride, bool keeps_largest)
{
    double whole = 0;
    for (int k = 0; k < count; k++)
        whole = keeps_largest ? larger(values[k * stride], whole) : whole + values[k * stride];
    return whole;
}

/* A sum takes two rounds of about equal length: these workers fold a share each, and one folds the
 * shares. That is two barriers where a tree takes eight, and neighbours read neighbouring banks. */
#define FOLDERS (PANEL_COLUMNS > 1 ? 4 : 16)
#define GROUP_MEMORY_SIZE \
    (ARN_GROUP + FOLDERS * PANEL_COLUMNS) /* doubles; a file may redefine it */

/* The shares lie apart from the sums, so that the next sum may start at once. */
INLINE void publish(GLOBAL double *to, vsum sum, bool keeps_largest,
                    GROUP_MEMORY double *group_memory)
{
    GROUP_MEMORY double *own = group_memory + THREAD, *share = own + ARN_GROUP;
    *own = sum;
    SYNC_LANES();
    if (WORKER < FOLDERS)
        *share = fold(own, WORKERS / FOLDERS, FOLDERS * PANEL_COLUMNS, keeps_largest);
    SYNC_LANES();
    if (WORKER == 0)
        *to = fold(share, FOLDERS, PANEL_COLUMNS, keeps_largest);
}

#define PUBLISH_AT(to, place, sum, keeps_largest) \
    publish(ENTRY(to, place), sum, keeps_largest, group_memory)

#endif
