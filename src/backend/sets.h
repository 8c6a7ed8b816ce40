/* A *.simd.c file is for the host alone, and is compiled once for each instruction set. It offers a
 * table of functions, of which its users pick their back end's. */
#ifndef ARN_BACKEND_SETS_H
#define ARN_BACKEND_SETS_H

#include "backend/backend.h"

#if defined(ARN_WITHOUT_V4)
#define ARN_EACH_SET(prefix, name) prefix name##_baseline, prefix name##_v3
#elif defined(__x86_64__)
#define ARN_EACH_SET(prefix, name) prefix name##_baseline, prefix name##_v3, prefix name##_v4
#else
#define ARN_EACH_SET(prefix, name) prefix name##_baseline
#endif

/* For a table of the type `name`. It also defines name_for(backend). */
#define ARN_DECLARE_IN_SETS(name)                                    \
    extern const name ARN_EACH_SET(, name);                          \
    static inline const name *name##_for(const arn_backend *backend) \
    {                                                                \
        const name *const tables[] = {ARN_EACH_SET(&, name)};        \
        return tables[backend->instruction_set];                     \
    }                                                                \
    extern const name name##_baseline /* NOLINT(readability-redundant-declaration) */

#define ARN_NAME_IN(name, set) name##_##set
#define ARN_NAME_IN_SET(name, set) ARN_NAME_IN(name, set)
#define ARN_DEFINE_IN_SET(name) const name ARN_NAME_IN_SET(name, ARN_KERNEL_SET)

#endif
