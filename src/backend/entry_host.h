/* KERNEL on the host: a function for a run of rows, in each variant and instruction set. */
#ifndef ARN_BACKEND_ENTRY_HOST_H
#define ARN_BACKEND_ENTRY_HOST_H

#include "backend/backend.h"
#include "backend/loops_host.h"

#define KERNEL_SYMBOL_OF(name, variant, set) arn_##name##_##variant##_##set
#define KERNEL_SYMBOL(name, variant, set) KERNEL_SYMBOL_OF(name, variant, set)

#if defined(ARN_WITHOUT_V4)
#define KERNEL_FUNCTIONS(name, variant) \
    arn_##name##_##variant##_baseline, arn_##name##_##variant##_v3
#elif defined(__x86_64__)
#define KERNEL_FUNCTIONS(name, variant) \
    arn_##name##_##variant##_baseline, arn_##name##_##variant##_v3, arn_##name##_##variant##_v4
#else
#define KERNEL_FUNCTIONS(name, variant) arn_##name##_##variant##_baseline
#endif

#define KERNEL_PROTOTYPES(name, variant) arn_row_function KERNEL_FUNCTIONS(name, variant);
#define KERNEL_LISTING(name, variant) [variant] = {KERNEL_FUNCTIONS(name, variant)},
#define KERNEL_ENTRY_NAME(name, variant) [variant] = (#name "_" #variant),
#define KERNEL_NUMBER(type, name) {offsetof(described, name), sizeof(type)},
#define KERNEL_ARRAY(type, name) {offsetof(described, name), 0},

/* One compilation of a file also describes its kernels. The build defines ARN_KERNEL_MODULE, and
 * ARN_KERNEL_VARIANTS to list the variants. */
#if defined(ARN_KERNEL_TABLES) && ARN_VARIANT == 0
extern const arn_kernel_module ARN_KERNEL_MODULE;
#define KERNEL_TABLE(name)                                                                   \
    ARN_KERNEL_VARIANTS(KERNEL_PROTOTYPES, name)                                             \
    const arn_kernel *arn_kernel_##name(void)                                                \
    {                                                                                        \
        typedef arn_##name##_args described;                                                 \
        static const arn_argument ARGUMENTS[] = {                                            \
            name##_ARGS(KERNEL_NUMBER, KERNEL_ARRAY, KERNEL_ARRAY)};                         \
        _Static_assert(ARN_COUNT_OF(ARGUMENTS) <= ARN_MOST_ARGUMENTS, "too many arguments"); \
        static const arn_kernel TABLE = {#name,                                              \
                                         &ARN_KERNEL_MODULE,                                 \
                                         ARN_COUNT_OF(ARGUMENTS),                            \
                                         ARGUMENTS,                                          \
                                         {ARN_KERNEL_VARIANTS(KERNEL_LISTING, name)},        \
                                         {ARN_KERNEL_VARIANTS(KERNEL_ENTRY_NAME, name)}};    \
        return &TABLE;                                                                       \
    }
#else
#define KERNEL_TABLE(name)
#endif

#define KERNEL_UNPACK(type, name) , args.name
#define KERNEL(name)                                                                        \
    KERNEL_ROW(name);                                                                       \
    void KERNEL_SYMBOL(name, ARN_VARIANT, ARN_KERNEL_SET)(const void *arguments, int begin, \
                                                          int end)                          \
    {                                                                                       \
        const arn_##name##_args args = *(const arn_##name##_args *)arguments;               \
        for (int row = begin; row < end; row++)                                             \
            name##_row(row name##_ARGS(KERNEL_UNPACK, KERNEL_UNPACK, KERNEL_UNPACK));       \
    }                                                                                       \
    KERNEL_TABLE(name)                                                                      \
    KERNEL_ROW(name)

#endif
