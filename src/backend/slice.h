/* The shape of a launch. Host code and kernels share this file.
 *
 * Data comes in slices of ARN_SLICE lanes, which are worked on at once. Most kernels take a chunk
 * of slices for their row.
 *
 * A vector may be a tile of `width` columns, where the width is a multiple of ARN_PANEL. Entry i of
 * column c is then x[i * width + c], and a kernel works on a panel of columns at once. */
#ifndef ARN_BACKEND_SLICE_H
#define ARN_BACKEND_SLICE_H

#define ARN_SLICE 8
#define ARN_CHUNK 32
#define ARN_PANEL 8

/* A device gives each row and panel a group of threads: this many, or a smaller power of two that
 * is at least ARN_SLICE * ARN_PANEL. */
#define ARN_GROUP (ARN_CHUNK * ARN_SLICE)

#define ARN_CHUNKS(slices) (((slices) + ARN_CHUNK - 1) / ARN_CHUNK)

/* The rows of a launch that takes items, a group's worth at a time. */
#define ARN_ITEM_ROWS(items) (((items) + ARN_GROUP - 1) / ARN_GROUP)

#if defined(__OPENCL_C_VERSION__) || defined(__CUDACC__)
#define ARN_ON_DEVICE
#endif

/* Before a short loop of fixed length, so that the arrays that it indexes can live in registers. */
#if defined(ARN_ON_DEVICE)
#define UNROLLED _Pragma("unroll")
#elif defined(ARN_KERNEL_SET)
#define UNROLLED _Pragma("GCC unroll 16")
#else
#define UNROLLED
#endif

#endif
