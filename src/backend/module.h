/* How kernels are described to the back ends. The build and KERNEL fill these in. */
#ifndef ARN_BACKEND_MODULE_H
#define ARN_BACKEND_MODULE_H

#include "backend/team.h"
#include "backend/variant.h"

typedef enum arn_instruction_set {
    ARN_SET_BASELINE,
    ARN_SET_X86_64_V3, /* AVX2 and FMA */
    ARN_SET_X86_64_V4, /* AVX-512 */
    ARN_SET_COUNT
} arn_instruction_set;

/* A file of kernels. */
typedef struct arn_kernel_module {
    const char *name;
    int variant_bits; /* those of variant.h that make a difference to it */
    const char *opencl_source;
    const void *cuda_image; /* NULL in a build without nvcc */
} arn_kernel_module;

#define ARN_MOST_ARGUMENTS 32

/* A member of a kernel's struct of arguments. */
typedef struct arn_argument {
    size_t offset;
    size_t size; /* of a number, or 0 for an array */
} arn_argument;

typedef struct arn_kernel {
    const char *name;
    const arn_kernel_module *module;
    int argument_count;
    const arn_argument *arguments;
    arn_row_function *compiled[ARN_VARIANT_COUNT][ARN_SET_COUNT];
    const char *entry_names[ARN_VARIANT_COUNT]; /* on a device */
} arn_kernel;

#endif
