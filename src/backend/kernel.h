/* One kernel source for the host, OpenCL and CUDA; docs/design.md has an example.
 *
 * A kernel is the work of one `row`, and the rows of a launch are independent. Its header defines
 * name_ARGS(VAL, IN, OUT), from which come the signature here and the launcher's struct. */
#ifndef ARN_BACKEND_KERNEL_H
#define ARN_BACKEND_KERNEL_H

#include "backend/lanes.h"

#define KERNEL_VAL(type, name) , const type name
#define KERNEL_IN(type, name) , GLOBAL const type *RESTRICT name
#define KERNEL_OUT(type, name) , GLOBAL type *RESTRICT name
#define KERNEL_PARAMETERS(name) name##_ARGS(KERNEL_VAL, KERNEL_IN, KERNEL_OUT)
#define KERNEL_ROW(name) INLINE void name##_row(const int row KERNEL_PARAMETERS(name))

#ifdef ARN_ON_DEVICE

#define KERNEL_PASS(type, name) , name
#define KERNEL(name)                                                                           \
    KERNEL_ROW(name);                                                                          \
    DEVICE_ENTRY void name(const int first_row KERNEL_PARAMETERS(name))                        \
    {                                                                                          \
        name##_row(first_row + DEVICE_ROW name##_ARGS(KERNEL_PASS, KERNEL_PASS, KERNEL_PASS)); \
    }                                                                                          \
    KERNEL_ROW(name)

#else

#include "backend/backend.h"

#define KERNEL_SYMBOL_OF(name, set) arn_##name##_##set
#define KERNEL_SYMBOL(name, set) KERNEL_SYMBOL_OF(name, set)

/* One of the compilations also lists them all. */
#if !defined(ARN_KERNEL_TABLES)
#define KERNEL_TABLE(name)
#elif defined(__x86_64__)
#define KERNEL_TABLE(name)                             \
    arn_row_function arn_##name##_v3, arn_##name##_v4; \
    const arn_kernel arn_kernel_##name = {             \
        {arn_##name##_baseline, arn_##name##_v3, arn_##name##_v4}};
#else
#define KERNEL_TABLE(name) const arn_kernel arn_kernel_##name = {{arn_##name##_baseline}};
#endif

#define KERNEL_PASS(type, name) , args.name
#define KERNEL(name)                                                                    \
    KERNEL_ROW(name);                                                                   \
    void KERNEL_SYMBOL(name, ARN_KERNEL_SET)(const void *arguments, int begin, int end) \
    {                                                                                   \
        const arn_##name##_args args = *(const arn_##name##_args *)arguments;           \
        for (int row = begin; row < end; row++)                                         \
            name##_row(row name##_ARGS(KERNEL_PASS, KERNEL_PASS, KERNEL_PASS));         \
    }                                                                                   \
    KERNEL_TABLE(name)                                                                  \
    KERNEL_ROW(name)

#endif

INLINE long chunk_end(int row, int slices)
{
    return (row + 1) * ARN_CHUNK < slices ? (row + 1) * ARN_CHUNK : slices;
}

/* The slices of this row's chunk, out of `slices` in all. */
/* NOLINTBEGIN(bugprone-macro-parentheses): declares a name */
#define CHUNK_SLICES(slice, slices) \
    for (long slice = (long)row * ARN_CHUNK; (slice) < chunk_end(row, slices); (slice)++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* A reduction leaves a partial result for each row and lane. The host combines them in a fixed
 * order, so the answer does not depend on the number of threads. */
#define PARTIAL(partials, count, which, lane) \
    ((partials) + ((long)row * (count) + (which)) * ARN_SLICE + (lane))

#endif
