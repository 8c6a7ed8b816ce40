/* Values that exist once for each lane of a slice, and what can be done with them.
 *
 * In a host kernel a vdouble is a vector register, and LANES steps through the slice a register
 * at a time. On a device it is a double, and each lane is a thread. In ordinary host code it is a
 * double too, so that the physics in a kernel's header serves there as well.
 *
 * The arithmetic operators work on all of these types, also with a plain number on one side.
 * Comparisons give a vmask. A vreal may hold more lanes than a vdouble, so it lives in REAL_LANES;
 * inside LANES, reals are widened as they are loaded.
 *
 * A kernel file whose lanes go their own ways defines ARN_SCALAR_LANES first. Its registers then
 * span the columns of a tile, but never lanes. */
#ifndef ARN_BACKEND_LANES_H
#define ARN_BACKEND_LANES_H

#include "backend/slice.h"

#if defined(__OPENCL_C_VERSION__)
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define GLOBAL __global
#define RESTRICT /* Oclgrind rejects it once inlined */
/* A function that PoCL leaves as a call may share the group's memory with other groups. */
#define INLINE static inline __attribute__((always_inline))
#elif defined(__CUDACC__)
#define GLOBAL
#define RESTRICT __restrict__
#define INLINE static __device__ __forceinline__
#else
#include <math.h>
#include <stdbool.h>
#define GLOBAL
#define RESTRICT restrict
#define INLINE static inline __attribute__((always_inline))
#endif

#include "backend/variant.h"

#if defined(ARN_KERNEL_SET) && (defined(ARN_WIDE) || !defined(ARN_SCALAR_LANES))
#include "backend/lanes_simd.h"
#else
#include "backend/lanes_scalar.h"
#endif

INLINE vdouble larger(vdouble a, vdouble b)
{
    return choose(a > b, a, b);
}

INLINE vdouble smaller(vdouble a, vdouble b)
{
    return choose(a < b, a, b);
}

INLINE vdouble magnitude(vdouble a)
{
    return larger(a, -a);
}

/* A NaN comes out as `low`. */
INLINE vdouble clamp_to(vdouble a, vdouble low, vdouble high)
{
    return smaller(larger(a, low), high);
}

#endif
