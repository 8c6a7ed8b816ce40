/* For the hottest kernels: all columns of a panel, or for a single vector all lanes of a slice, as
 * one value, so that the registers which hold it share each index and each step of a loop. A wider
 * vector type would say the same, but GCC keeps those in memory. On a device it is one number.
 *
 * It lives in PANEL_LANES. Inside SWEEP_DOWN, PANEL_LANES_DOWN keeps addresses falling. */
#ifndef ARN_BACKEND_PANEL_H
#define ARN_BACKEND_PANEL_H

#include "backend/kernel.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): these declare names */
#if defined(ARN_ON_DEVICE) || (defined(ARN_SCALAR_LANES) && !defined(ARN_WIDE))
#define PARTS 1
#define PANEL_LANES(lane) LANES (lane)
#define PANEL_LANES_DOWN(lane) LANES (lane)
#define ADD_TO_PART(sum, k, value) ADD_TO(sum, value)
#elif defined(ARN_WIDE)
#define PARTS (ARN_PANEL / DOUBLES)
#define PANEL_LANES(lane)                        \
    for (int lane = 0; lane < ARN_SLICE; lane++) \
    FOR_COLUMNS(ARN_PANEL)
#define PANEL_LANES_DOWN(lane)              \
    for (int lane = ARN_SLICE; lane-- > 0;) \
    FOR_COLUMNS(ARN_PANEL)
#define ADD_TO_PART(sum, k, value) ((sum).part[k] += (value))
#else
#define PARTS (ARN_SLICE / DOUBLES)
#define PANEL_LANES(lane) LANES_BY(lane, ARN_SLICE)
#define PANEL_LANES_DOWN(lane) PANEL_LANES (lane)
#define ADD_TO_PART(sum, k, value) ADD_TO(sum, value)
#endif
#define FOR_PARTS(k) UNROLLED for (int k = 0; k < PARTS; k++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* How far part k lies from part 0. */
#ifdef ARN_WIDE
#define COLUMN_OF(k) ((k)*DOUBLES)
#define LANE_OF(k) 0
#else
#define COLUMN_OF(k) 0
#define LANE_OF(k) ((k)*DOUBLES)
#endif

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

/* As COEFFICIENT. */
INLINE vpanel coefficients(GLOBAL const double *from)
{
    vpanel a;
    FOR_PARTS (k)
        a.part[k] = COEFFICIENT(from + LANE_OF(k));
    return a;
}

INLINE vpanel coefficients_widened(GLOBAL const real *from)
{
    vpanel a;
    FOR_PARTS (k)
        a.part[k] = WIDENED_COEFFICIENT(from + LANE_OF(k));
    return a;
}

/* As NEIGHBOUR. */
INLINE vpanel neighbour_panel(GLOBAL const double *x, arn_tile tile, long first,
                              GLOBAL const int *at)
{
    vpanel a;
    FOR_PARTS (k)
        a.part[k] = NEIGHBOUR(x + COLUMN_OF(k), first, at + LANE_OF(k));
    return a;
}

INLINE vpanel neighbour_panel_widened(GLOBAL const real *x, arn_tile tile, GLOBAL const int *at)
{
    vpanel a;
    FOR_PARTS (k)
        a.part[k] = WIDENED_NEIGHBOUR(x + COLUMN_OF(k), 0, at + LANE_OF(k));
    return a;
}

INLINE vpanel panel_difference(vpanel a, vpanel b)
{
    FOR_PARTS (k)
        a.part[k] -= b.part[k];
    return a;
}

/* sum + coefficient x */
INLINE vpanel plus_product(vpanel sum, vpanel coefficient, vpanel x)
{
    FOR_PARTS (k)
        sum.part[k] += coefficient.part[k] * x.part[k];
    return sum;
}

INLINE vpanel less_product(vpanel sum, vpanel coefficient, vpanel x)
{
    FOR_PARTS (k)
        sum.part[k] -= coefficient.part[k] * x.part[k];
    return sum;
}

#endif
