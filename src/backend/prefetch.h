/* A processor follows only so many runs through memory by itself. A kernel with more of them asks
 * for its cache lines ahead of time. Devices, and kernels with scalar lanes, pass over this. */
#ifndef ARN_BACKEND_PREFETCH_H
#define ARN_BACKEND_PREFETCH_H

#include "backend/lanes.h"

/* Far enough for a kernel that spends some hundred nanoseconds on a slice. */
#define SLICES_AHEAD 2
#define SLOTS_AHEAD 8

/* Asks for `count` items, which need not exist. */
#if DOUBLES > 1
#define PREFETCH(items, count)                                                   \
    UNROLLED for (size_t byte = 0; byte < sizeof *(items) * (count); byte += 64) \
        __builtin_prefetch((const char *)(items) + byte)
#else
#define PREFETCH(items, count) ((void)(items), (void)(count))
#endif

/* The same for `count` entries of a tile. A single vector's runs are long enough without it. */
#ifdef ARN_WIDE
#define PREFETCH_TILE(entry, count) PREFETCH(entry, (count)*ARN_PANEL)
#else
#define PREFETCH_TILE(entry, count) ((void)0)
#endif

/* A load from a run of slices or slots, that also asks for the one `ahead` further on. */
INLINE vdouble load_from_run(GLOBAL const double *from, int ahead)
{
    PREFETCH(from + ahead * ARN_SLICE, 1);
    return load(from);
}

#endif
