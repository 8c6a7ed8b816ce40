/* What a kernel's header needs to make the kernel known to the code that launches it. */
#ifndef ARN_BACKEND_LAUNCH_H
#define ARN_BACKEND_LAUNCH_H

#if defined(__OPENCL_C_VERSION__) || defined(__CUDACC__)

#define DECLARE_KERNEL(name) struct arn_##name##_args

#else

#include "backend/backend.h"

#define LAUNCH_VAL(type, name) type name;
#define LAUNCH_IN(type, name) const type *name;
#define LAUNCH_OUT(type, name) type *name; /* NOLINT(bugprone-macro-parentheses): a type */

#define DECLARE_KERNEL(name)                           \
    typedef struct arn_##name##_args {                 \
        name##_ARGS(LAUNCH_VAL, LAUNCH_IN, LAUNCH_OUT) \
    } arn_##name##_args;                               \
    extern const arn_kernel arn_kernel_##name

/* ARN_LAUNCH(backend, name, rows, .argument = value, ...) returns when all rows are done. */
#define ARN_LAUNCH(backend, name, rows, ...) \
    arn_backend_launch(backend, &arn_kernel_##name, rows, &(arn_##name##_args){__VA_ARGS__})

#endif

#endif
