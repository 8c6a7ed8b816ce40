/* Values that exist once for each lane of a slice, and what can be done with them.
 *
 * In a host kernel a vdouble is a vector register, and LANES steps through the slice a register
 * at a time. On a device it is a double, and each lane is a thread. In ordinary host code it is a
 * double too, so that the physics in a kernel's header serves there as well.
 *
 * The arithmetic operators work on all of these types, also with a plain number on one side.
 * Comparisons give a vmask. A vfloat holds more lanes than a vdouble, so it lives in FLOAT_LANES;
 * inside LANES, floats are widened as they are loaded. */
#ifndef ARN_BACKEND_LANES_H
#define ARN_BACKEND_LANES_H

#include "backend/slice.h"

#if defined(__OPENCL_C_VERSION__)
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define ARN_ON_DEVICE
#define GLOBAL __global
#define RESTRICT /* Oclgrind rejects it once inlined */
#define INLINE static inline
#define DEVICE_ENTRY __kernel
#define DEVICE_ROW (int)get_group_id(0)
#define LANES(lane) for (int lane = get_local_id(0); lane < ARN_SLICE; lane += get_local_size(0))
#define SYNC_LANES() barrier(CLK_GLOBAL_MEM_FENCE)
#elif defined(__CUDACC__)
#define ARN_ON_DEVICE
#define GLOBAL
#define RESTRICT
#define INLINE static __device__ __forceinline__
#define DEVICE_ENTRY extern "C" __global__
#define DEVICE_ROW (int)blockIdx.x
#define LANES(lane) for (int lane = threadIdx.x; lane < ARN_SLICE; lane += blockDim.x)
#define SYNC_LANES() __syncthreads()
#else
#define GLOBAL
#define RESTRICT restrict
#define INLINE static inline __attribute__((always_inline))
#define SYNC_LANES() /* after it, a lane may read what other lanes of its row have stored */
#endif

#if defined(ARN_KERNEL_SET) && !defined(ARN_ON_DEVICE)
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
