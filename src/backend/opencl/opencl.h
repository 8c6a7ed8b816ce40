/* An OpenCL device, and the parts of its table of operations. */
#ifndef ARN_BACKEND_OPENCL_OPENCL_H
#define ARN_BACKEND_OPENCL_OPENCL_H

#include "backend/device.h"
#include "backend/loaded.h"
#include "backend/opencl/api.h"

typedef struct arn_opencl {
    arn_device device;
    arn_opencl_api api;
    void *platform, *id, *context, *queue;
    size_t most_threads; /* in a group */

    struct arn_opencl_buffer *buffers; /* in the order of their addresses */
    int buffer_count;

    arn_loaded *programs, *kernels;
} arn_opencl;

arn_status arn_opencl_find(arn_device *device, int index, int *count);

arn_status arn_opencl_allocate(arn_device *device, size_t bytes, void **address);
void arn_opencl_release(arn_device *device, void *address);
arn_status arn_opencl_clear(arn_device *device, void *address, size_t bytes);
arn_status arn_opencl_upload(arn_device *device, void *to, const void *from, size_t bytes);
arn_status arn_opencl_download(arn_device *device, void *to, const void *from, size_t bytes);

/* Returns the buffer that holds `bytes` bytes from `address` on, or NULL if none does. */
void *arn_opencl_locate(const arn_opencl *opencl, const void *address, size_t bytes,
                        size_t *offset);

arn_status arn_opencl_launch(arn_device *device, const arn_kernel *kernel, int variant, int groups,
                             int width, const void *arguments);

#endif
