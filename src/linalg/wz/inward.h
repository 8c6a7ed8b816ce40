/* Tridiagonal systems, one in each lane, by inward elimination: two recurrences that do not wait
 * for each other, and no fill. The host and the devices share this. */
#ifndef ARN_LINALG_WZ_INWARD_H
#define ARN_LINALG_WZ_INWARD_H

#include "backend/lanes.h"

/* A row that reads x + factor (the next x) = value. */
typedef struct swept_row {
    vdouble factor, value;
} swept_row;

/* [p00 p01; p10 p11] x = y, by elimination. Cramer's rule fails under a high contrast. */
INLINE void solve_pair(vdouble p00, vdouble p01, vdouble p10, vdouble p11, vdouble *y0, vdouble *y1)
{
    const vdouble inverse = 1 / p00, factor = p01 * inverse, value = *y0 * inverse;
    *y1 = (*y1 - p10 * value) / (p11 - p10 * factor);
    *y0 = value - factor * *y1;
}

INLINE swept_row sweep_row(swept_row before, vdouble behind, vdouble diagonal, vdouble ahead,
                           vdouble f)
{
    const vdouble inverse = 1 / (diagonal - behind * before.factor);
    const swept_row row = {ahead * inverse, (f - behind * before.value) * inverse};
    return row;
}

/* Row k of every array is at k step. The first a and the last c are zero. x takes the place of f,
 * and `factors` is work space, which may be any of a, b and c. */
typedef struct inward_sweep {
    GLOBAL const double *a, *b, *c;
    GLOBAL double *factors, *x;
    long step, i, j; /* the next rows */
    swept_row top, bottom;
} inward_sweep;

INLINE inward_sweep start_inward(long n, long step, GLOBAL const double *a, GLOBAL const double *b,
                                 GLOBAL const double *c, GLOBAL double *factors, GLOBAL double *x)
{
    const swept_row none = {splat(0), splat(0)};
    const inward_sweep s = {a, b, c, factors, x, step, 0, (n - 1) * step, none, none};
    return s;
}

/* Takes a row at each end. Call it n / 2 times. */
INLINE void step_inward(inward_sweep *s)
{
    const long i = s->i, j = s->j;
    s->top = sweep_row(s->top, load(s->a + i), load(s->b + i), load(s->c + i), load(s->x + i));
    s->bottom =
        sweep_row(s->bottom, load(s->c + j), load(s->b + j), load(s->a + j), load(s->x + j));
    store(s->factors + i, s->top.factor);
    store(s->factors + j, s->bottom.factor);
    store(s->x + i, s->top.value);
    store(s->x + j, s->bottom.value);
    s->i += s->step;
    s->j -= s->step;
}

/* Solves for the middle, and works outward from there. */
INLINE void finish_inward(inward_sweep s)
{
    const swept_row top = s.top, bottom = s.bottom;
    const long step = s.step;
    GLOBAL double *x = s.x;
    long i = s.i, j = s.j;
    vdouble upper = top.value, lower = bottom.value;
    if (i == j) {
        const vdouble left = load(s.a + i), right = load(s.c + i);
        upper = lower = (load(x + i) - left * top.value - right * bottom.value) /
                        (load(s.b + i) - left * top.factor - right * bottom.factor);
    } else {
        solve_pair(splat(1), top.factor, bottom.factor, splat(1), &upper, &lower);
        i -= step;
        j += step;
    }
    store(x + i, upper);
    store(x + j, lower);

    for (i -= step, j += step; i >= 0; i -= step, j += step) {
        upper = load(x + i) - load(s.factors + i) * upper;
        lower = load(x + j) - load(s.factors + j) * lower;
        store(x + i, upper);
        store(x + j, lower);
    }
}

#endif
