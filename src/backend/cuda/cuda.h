/* A CUDA device, and the parts of its table of operations. Each opening has a stream in the
 * device's primary context, which keeps its work in order, and lets that of others run
 * beside it. */
#ifndef ARN_BACKEND_CUDA_CUDA_H
#define ARN_BACKEND_CUDA_CUDA_H

#include "backend/cuda/api.h"
#include "backend/device.h"
#include "backend/loaded.h"

typedef struct arn_cuda {
    arn_device device;
    arn_cuda_api api;
    int id;
    void *context, *stream;
    arn_loaded *modules, *kernels;
} arn_cuda;

/* Turns the result of an attempt to do something, such as "clear an array", into a status. */
arn_status arn_cuda_check(const arn_cuda *cuda, int result, const char *attempt);

/* Any thread may call, and may have a context of its own. So each operation makes ours current,
 * and leaves by putting back the caller's. Leaving passes `status` on, if that is a failure. */
arn_status arn_cuda_enter(const arn_cuda *cuda);
arn_status arn_cuda_leave(const arn_cuda *cuda, arn_status status);

arn_status arn_cuda_find(arn_device *device, int index, int *count);

arn_status arn_cuda_allocate(arn_device *device, size_t bytes, void **address);
void arn_cuda_release(arn_device *device, void *address);
arn_status arn_cuda_clear(arn_device *device, void *address, size_t bytes);
arn_status arn_cuda_upload(arn_device *device, void *to, const void *from, size_t bytes);
arn_status arn_cuda_download(arn_device *device, void *to, const void *from, size_t bytes);

arn_status arn_cuda_launch(arn_device *device, const arn_kernel *kernel, int variant, int groups,
                           int width, const void *arguments);

#endif
