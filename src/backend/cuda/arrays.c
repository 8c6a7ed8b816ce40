/* Memory on a CUDA device. Its addresses lie in the host's address space, where access faults. */
#include "backend/cuda/cuda.h"

#include <stdint.h>

_Static_assert(sizeof(void *) == sizeof(arn_cuda_address) || ARN_CUDA_RELEASE == 0,
               "a pointer holds a device address");

arn_status arn_cuda_allocate(arn_device *device, size_t bytes, void **address)
{
    const arn_cuda *cuda = (arn_cuda *)device;
    if (bytes > device->largest_allocation)
        return arn_device_refuse(device, bytes);
    ARN_TRY(arn_cuda_enter(cuda));
    arn_cuda_address allocated = 0;
    const int result = cuda->api.cuMemAlloc_v2(&allocated, bytes);
    *address = (void *)(uintptr_t)allocated; /* NOLINT(performance-no-int-to-ptr): never read */
    const arn_status status =
        arn_cuda_leave(cuda, result == CUDA_NO_MEMORY ? arn_device_refuse(device, bytes)
                                                      : arn_cuda_check(cuda, result, "allocate"));
    if (status != ARN_OK && result == 0)
        arn_cuda_release(device, *address);
    return status;
}

/* This leaves no message, since it may be clearing up after a failure. */
void arn_cuda_release(arn_device *device, void *address)
{
    const arn_cuda *cuda = (arn_cuda *)device;
    void *left;
    if (cuda->api.cuCtxPushCurrent_v2(cuda->context) != 0)
        return;
    cuda->api.cuStreamSynchronize(cuda->stream); /* a kernel may still be using it */
    cuda->api.cuMemFree_v2((uintptr_t)address);
    cuda->api.cuCtxPopCurrent_v2(&left);
}

arn_status arn_cuda_clear(arn_device *device, void *address, size_t bytes)
{
    const arn_cuda *cuda = (arn_cuda *)device;
    ARN_TRY(arn_cuda_enter(cuda));
    const int result = cuda->api.cuMemsetD8Async((uintptr_t)address, 0, bytes, cuda->stream);
    return arn_cuda_leave(cuda, arn_cuda_check(cuda, result, "clear an array"));
}

/* The host's memory is not pinned, so the driver returns once it has a copy of its own. */
arn_status arn_cuda_upload(arn_device *device, void *to, const void *from, size_t bytes)
{
    const arn_cuda *cuda = (arn_cuda *)device;
    ARN_TRY(arn_cuda_enter(cuda));
    const int result = cuda->api.cuMemcpyHtoDAsync_v2((uintptr_t)to, from, bytes, cuda->stream);
    return arn_cuda_leave(cuda, arn_cuda_check(cuda, result, "copy to the device"));
}

/* A fault in a kernel shows here, since this is where the host waits. */
arn_status arn_cuda_download(arn_device *device, void *to, const void *from, size_t bytes)
{
    const arn_cuda *cuda = (arn_cuda *)device;
    ARN_TRY(arn_cuda_enter(cuda));
    int result = cuda->api.cuMemcpyDtoHAsync_v2(to, (uintptr_t)from, bytes, cuda->stream);
    if (result == 0)
        result = cuda->api.cuStreamSynchronize(cuda->stream);
    return arn_cuda_leave(cuda, arn_cuda_check(cuda, result, "fetch results from the device"));
}
