/* What a kernel's header needs to make the kernel known to the code that launches it. */
#ifndef ARN_BACKEND_LAUNCH_H
#define ARN_BACKEND_LAUNCH_H

#include "backend/slice.h"

#ifdef ARN_ON_DEVICE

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
    const arn_kernel *arn_kernel_##name(void)

/* ARN_LAUNCH(backend, name, rows, .argument = value, ...). Launches run in order. Arrays lie in
 * the back end's memory, and an array that the kernel does not touch may be NULL. */
#define ARN_LAUNCH(backend, name, rows, ...) \
    ARN_LAUNCH_AS(backend, name, (arn_shape){0}, rows, __VA_ARGS__)

/* The same, for a kernel that has variants. */
#define ARN_LAUNCH_AS(backend, name, shape, rows, ...) \
    arn_backend_launch(backend, arn_kernel_##name(), shape, rows, &(arn_##name##_args){__VA_ARGS__})

#endif

#endif
