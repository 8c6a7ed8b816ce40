/* The shape of a launch. Host code and kernels share this file.
 *
 * Data comes in slices of ARN_SLICE lanes, which are worked on at once. Most kernels take a chunk
 * of slices for their row. */
#ifndef ARN_BACKEND_SLICE_H
#define ARN_BACKEND_SLICE_H

#define ARN_SLICE 8
#define ARN_CHUNK 32

#define ARN_CHUNKS(slices) (((slices) + ARN_CHUNK - 1) / ARN_CHUNK)

/* Before a short loop of fixed length, so that the arrays that it indexes can live in registers. */
#if defined(__OPENCL_C_VERSION__) || defined(__CUDACC__)
#define UNROLLED _Pragma("unroll")
#elif defined(ARN_KERNEL_SET)
#define UNROLLED _Pragma("GCC unroll 16")
#else
#define UNROLLED
#endif

#endif
