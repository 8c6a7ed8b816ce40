/* The operations of lanes.h on one lane at a time. This file defines what they mean. */
#ifndef ARN_BACKEND_LANES_SCALAR_H
#define ARN_BACKEND_LANES_SCALAR_H

typedef double vdouble;
typedef float vfloat;
typedef int vint;
typedef int vmask;

#define FLOAT_LANES(lane) LANES (lane)

/* clang-format off */
INLINE vdouble splat(double value) { return value; }
INLINE vdouble choose(vmask first, vdouble a, vdouble b) { return first ? a : b; }
INLINE vint truncated(vdouble a) { return (int)a; }

INLINE vdouble load(GLOBAL const double *from) { return *from; }
INLINE vint load_int(GLOBAL const int *from) { return *from; }
INLINE vdouble load_widened(GLOBAL const float *from) { return *from; }
INLINE void store(GLOBAL double *to, vdouble a) { *to = a; }
INLINE void store_narrowed(GLOBAL float *to, vdouble a) { *to = (float)a; }

INLINE vdouble gather(GLOBAL const double *from, GLOBAL const int *at) { return from[*at]; }
INLINE vdouble gather_widened(GLOBAL const float *from, GLOBAL const int *at) { return from[*at]; }
INLINE vdouble look_up(GLOBAL const double *table, vint at) { return table[at]; }
INLINE vint look_up_int(GLOBAL const int *table, vint at) { return table[at]; }

INLINE vfloat splat_float(float value) { return value; }
INLINE vfloat load_float(GLOBAL const float *from) { return *from; }
INLINE vfloat load_narrowed(GLOBAL const double *from) { return (float)*from; }
INLINE void store_float(GLOBAL float *to, vfloat a) { *to = a; }
INLINE void store_widened(GLOBAL double *to, vfloat a) { *to = a; }
INLINE vfloat gather_float(GLOBAL const float *from, GLOBAL const int *at) { return from[*at]; }
/* clang-format on */

/* Stores `count` values a slice apart. */
INLINE void scatter(GLOBAL double *to, GLOBAL const int *at, int count, const vdouble *values)
{
    for (int k = 0; k < count; k++)
        to[*at + k * ARN_SLICE] = values[k];
}

#endif
