/* For the hottest kernels: all columns of a panel as one value, so that the registers which hold
 * them share each index and coefficient. A wider vector type would say the same, but GCC keeps
 * those in memory. For a single vector, and on a device, a vpanel is just a vdouble.
 *
 * It lives in PANEL_LANES. Inside SWEEP_DOWN, PANEL_LANES_DOWN keeps addresses falling. */
#ifndef ARN_BACKEND_PANEL_H
#define ARN_BACKEND_PANEL_H

#include "backend/kernel.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): these declare names */
#if defined(ARN_WIDE) && !defined(ARN_ON_DEVICE)
#define PARTS (ARN_PANEL / DOUBLES)
#define PANEL_LANES(lane)                        \
    for (int lane = 0; lane < ARN_SLICE; lane++) \
    FOR_COLUMNS(ARN_PANEL)
#define PANEL_LANES_DOWN(lane)              \
    for (int lane = ARN_SLICE; lane-- > 0;) \
    FOR_COLUMNS(ARN_PANEL)
#define ADD_TO_PART(sum, k, value) ((sum).part[k] += (value))
#else
#define PARTS 1
#define PANEL_LANES(lane) LANES (lane)
#define PANEL_LANES_DOWN(lane) LANES (lane)
#define ADD_TO_PART(sum, k, value) ADD_TO(sum, value)
#endif
#define FOR_PARTS(k) UNROLLED for (int k = 0; k < PARTS; k++)
/* NOLINTEND(bugprone-macro-parentheses) */

typedef struct vpanel {
    vdouble part[PARTS];
} vpanel;

INLINE vpanel zero_panel(void)
{
    vpanel a;
    FOR_PARTS (k)
        a.part[k] = splat(0);
    return a;
}

INLINE vpanel load_panel(GLOBAL const double *from)
{
    vpanel a;
    FOR_PARTS (k)
        a.part[k] = load(from + k * DOUBLES);
    return a;
}

INLINE vpanel load_panel_widened(GLOBAL const real *from)
{
    vpanel a;
    FOR_PARTS (k)
        a.part[k] = load_widened(from + k * DOUBLES);
    return a;
}

INLINE void store_panel(GLOBAL double *to, vpanel a)
{
    FOR_PARTS (k)
        store(to + k * DOUBLES, a.part[k]);
}

/* As NEIGHBOUR. */
INLINE vpanel neighbour_panel(GLOBAL const double *x, arn_tile tile, long first,
                              GLOBAL const int *at)
{
    vpanel a;
    FOR_PARTS (k)
        a.part[k] = NEIGHBOUR(x + k * DOUBLES, first, at);
    return a;
}

INLINE vpanel neighbour_panel_widened(GLOBAL const real *x, arn_tile tile, GLOBAL const int *at)
{
    vpanel a;
    FOR_PARTS (k)
        a.part[k] = WIDENED_NEIGHBOUR(x + k * DOUBLES, 0, at);
    return a;
}

/* sum + coefficient x */
INLINE vpanel plus_product(vpanel sum, vdouble coefficient, vpanel x)
{
    FOR_PARTS (k)
        sum.part[k] += coefficient * x.part[k];
    return sum;
}

INLINE vpanel less_product(vpanel sum, vdouble coefficient, vpanel x)
{
    FOR_PARTS (k)
        sum.part[k] -= coefficient * x.part[k];
    return sum;
}

#endif
