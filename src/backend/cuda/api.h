/* The part of the CUDA driver's interface that we use. Objects are plain pointers, a device and a
 * device address are numbers, and a result of 0 is success. */
#ifndef ARN_BACKEND_CUDA_API_H
#define ARN_BACKEND_CUDA_API_H

#include "backend/library.h"

enum {
    CUDA_STREAM_NON_BLOCKING = 1,
    CUDA_NO_MEMORY = 2,
    CUDA_NO_DEVICE = 100,

    CUDA_CAPABILITY_MAJOR = 75,
    CUDA_CAPABILITY_MINOR = 76
};

typedef unsigned long long arn_cuda_address;

/* The names without _v2 exist too, but take 32-bit sizes or behave differently. */
/* clang-format off */
#define CUDA_FUNCTIONS(X) \
    X(int, cuGetErrorString, int result, const char **text) \
    X(int, cuDriverGetVersion, int *version) \
    X(int, cuInit, unsigned flags) \
    X(int, cuDeviceGetCount, int *count) \
    X(int, cuDeviceGet, int *device, int index) \
    X(int, cuDeviceGetName, char *name, int room, int device) \
    X(int, cuDeviceGetAttribute, int *value, int attribute, int device) \
    X(int, cuDeviceTotalMem_v2, size_t *bytes, int device) \
    X(int, cuDevicePrimaryCtxRetain, void **context, int device) \
    X(int, cuDevicePrimaryCtxRelease_v2, int device) \
    X(int, cuCtxPushCurrent_v2, void *context) \
    X(int, cuCtxPopCurrent_v2, void **context) \
    X(int, cuStreamCreate, void **stream, unsigned flags) \
    X(int, cuStreamDestroy_v2, void *stream) \
    X(int, cuStreamSynchronize, void *stream) \
    X(int, cuMemAlloc_v2, arn_cuda_address *address, size_t bytes) \
    X(int, cuMemFree_v2, arn_cuda_address address) \
    X(int, cuMemsetD8Async, arn_cuda_address address, unsigned char value, size_t bytes, \
      void *stream) \
    X(int, cuMemcpyHtoDAsync_v2, arn_cuda_address to, const void *from, size_t bytes, \
      void *stream) \
    X(int, cuMemcpyDtoHAsync_v2, void *to, arn_cuda_address from, size_t bytes, void *stream) \
    X(int, cuModuleLoadData, void **module, const void *image) \
    X(int, cuModuleGetFunction, void **function, void *module, const char *name) \
    X(int, cuModuleUnload, void *module) \
    X(int, cuLaunchKernel, void *function, unsigned groups_x, unsigned groups_y, \
      unsigned groups_z, unsigned threads_x, unsigned threads_y, unsigned threads_z, \
      unsigned shared_bytes, void *stream, void **parameters, void **extra)
/* clang-format on */

typedef struct arn_cuda_api {
    CUDA_FUNCTIONS(ARN_FUNCTION_POINTER)
    void *library;
} arn_cuda_api;

/* Close the library even if this fails. */
arn_status arn_cuda_load(arn_context *context, arn_cuda_api *api);

#endif
