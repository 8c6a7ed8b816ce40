/* Before a kernel source: makes a C compiler take the CUDA branch of the headers, and adds each
 * kernel to those that the mock can run. */
#ifndef TESTS_BACKEND_MOCK_CUDA_CUDA_BRANCH_H
#define TESTS_BACKEND_MOCK_CUDA_CUDA_BRANCH_H

#include "kernels.h"

#include <math.h>

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): CUDA's own words */
#define __CUDACC__
#define __device__
#define __forceinline__ inline
#define __shared__ static
#define __syncthreads wait_for_group
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

#include "backend/kernel.h"

#undef DEVICE_ENTRY
#define DEVICE_ENTRY static

#define MOCK_TEXT_OF(name) #name
#define MOCK_TEXT(name) MOCK_TEXT_OF(name)
#define MOCK_NUMBER(type, name) \
    ,                           \
    {                           \
        sizeof(type), false     \
    }
#define MOCK_ARRAY(type, name) \
    ,                          \
    {                          \
        sizeof(void *), true   \
    }
#define MOCK_TAKE_NUMBER(type, name) const type name = *(const type *)*++next_value;
/* NOLINTNEXTLINE(bugprone-macro-parentheses): declares a name */
#define MOCK_TAKE_ARRAY(type, name) void *name = *(void **)*++next_value;

/* clang-format off */
#undef KERNEL
#define KERNEL(name) \
    KERNEL_ENTRY(name) \
    static void name##_thread(void *const *next_value) \
    { \
        const int tile_width = *(const int *)*next_value; \
        name##_ARGS(MOCK_TAKE_NUMBER, MOCK_TAKE_ARRAY, MOCK_TAKE_ARRAY) \
        ENTRY_NAME(name, ARN_VARIANT)( \
            tile_width name##_ARGS(KERNEL_FORWARD, KERNEL_FORWARD, KERNEL_FORWARD)); \
    } \
    __attribute__((constructor)) static void name##_add(void) \
    { \
        static const mock_parameter PARAMETERS[] = { \
            {sizeof(int), false} name##_ARGS(MOCK_NUMBER, MOCK_ARRAY, MOCK_ARRAY)}; \
        static mock_kernel kernel = {MOCK_TEXT(ENTRY_NAME(name, ARN_VARIANT)), name##_thread, \
                                     sizeof PARAMETERS / sizeof *PARAMETERS, PARAMETERS, NULL}; \
        add_kernel(&kernel); \
    } \
    KERNEL_ROW(name)
/* clang-format on */

#endif
