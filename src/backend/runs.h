/* Gathers for indices that mostly follow each other from lane to lane, as those of
 * neighbours along a wavefront do. Finding the runs pays where many vectors share the indices. */
#ifndef ARN_BACKEND_RUNS_H
#define ARN_BACKEND_RUNS_H

#include "backend/prefetch.h"
#include "backend/vote.h"

#if DOUBLES > 1

/* A lane's index is its number plus one of these two. */
typedef struct two_runs {
    bool exist;
    int first, last;
    vmask is_first;
} two_runs;

/* Whole registers will be loaded, so each must lie within the `length` of a vector. */
INLINE two_runs find_two_runs(const int *at, long length)
{
    const vint starts = load_int(at) - (vint){EACH_DOUBLE(LANE_NUMBER)};
    const int first = at[0], last = at[DOUBLES - 1] - (DOUBLES - 1);
    const vmask is_astray = __builtin_convertvector((starts != first) & (starts != last), vmask);
    return (two_runs){!any_lane(is_astray) & (last >= 0) & (first + DOUBLES <= length), first, last,
                      __builtin_convertvector(starts == first, vmask)};
}

INLINE vdouble gather_runs(const double *from, const int *at, two_runs runs)
{
    PREFETCH(from + runs.last + SLICES_AHEAD * ARN_SLICE, 1);
    return runs.exist ? choose(runs.is_first, load(from + runs.first), load(from + runs.last))
                      : gather(from, at);
}

#else

typedef struct two_runs {
    bool exist;
} two_runs;

INLINE two_runs find_two_runs(GLOBAL const int *at, long length)
{
    (void)at, (void)length;
    const two_runs none = {false};
    return none;
}

INLINE vdouble gather_runs(GLOBAL const double *from, GLOBAL const int *at, two_runs runs)
{
    (void)runs;
    return gather(from, at);
}

#endif

#endif
