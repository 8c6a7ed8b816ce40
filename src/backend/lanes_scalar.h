/* The operations of lanes.h on one lane at a time. This file defines what they mean. */
#ifndef ARN_BACKEND_LANES_SCALAR_H
#define ARN_BACKEND_LANES_SCALAR_H

#define DOUBLES 1
#define REALS 1

typedef double vdouble;
typedef int vint;
typedef int vmask;

/* clang-format off */
INLINE vdouble splat(double value) { return value; }
INLINE vdouble choose(vmask first, vdouble a, vdouble b) { return first ? a : b; }
INLINE vdouble raised(vdouble a, double exponent) { return pow(a, exponent); }
INLINE vint truncated(vdouble a) { return (int)a; }
INLINE double lane_of(vdouble a, int lane) { (void)lane; return a; }

INLINE vdouble load(GLOBAL const double *from) { return *from; }
INLINE vint load_int(GLOBAL const int *from) { return *from; }
INLINE void store(GLOBAL double *to, vdouble a) { *to = a; }

INLINE vdouble gather(GLOBAL const double *from, GLOBAL const int *at) { return from[*at]; }
INLINE vdouble look_up(GLOBAL const double *table, vint at) { return table[at]; }
INLINE vint look_up_int(GLOBAL const int *table, vint at) { return table[at]; }

#ifdef ARN_VARIANT
typedef real vreal;

INLINE vdouble load_widened(GLOBAL const real *from) { return *from; }
INLINE void store_narrowed(GLOBAL real *to, vdouble a) { *to = (real)a; }
INLINE vdouble gather_widened(GLOBAL const real *from, GLOBAL const int *at) { return from[*at]; }

INLINE vreal splat_real(real value) { return value; }
INLINE vreal load_real(GLOBAL const real *from) { return *from; }
INLINE vreal load_narrowed(GLOBAL const double *from) { return (real)*from; }
INLINE void store_real(GLOBAL real *to, vreal a) { *to = a; }
INLINE void store_widened(GLOBAL double *to, vreal a) { *to = a; }
INLINE vreal gather_real(GLOBAL const real *from, GLOBAL const int *at) { return from[*at]; }
#endif
/* clang-format on */

/* Stores `count` values a slice apart. */
INLINE void scatter(GLOBAL double *to, GLOBAL const int *at, int count, const vdouble *values)
{
    for (int k = 0; k < count; k++)
        to[*at + k * ARN_SLICE] = values[k];
}

#endif
