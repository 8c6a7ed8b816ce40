/* Memory on an OpenCL device. A buffer has no address of its own, so each gets a range of the
 * host's, on which any access faults. */
#include "backend/opencl/opencl.h"

#include <string.h>
#include <sys/mman.h>

typedef struct arn_opencl_buffer {
    char *address;
    size_t bytes;
    void *handle;
} buffer;

/* The address just beyond an array is its own too. */
static size_t reserved_bytes(size_t bytes)
{
    return bytes + 1;
}

static int buffers_up_to(const arn_opencl *opencl, const void *address)
{
    int low = 0, high = opencl->buffer_count;
    while (low < high) {
        const int middle = low + (high - low) / 2;
        if ((uintptr_t)opencl->buffers[middle].address <= (uintptr_t)address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void *arn_opencl_locate(const arn_opencl *opencl, const void *address, size_t bytes, size_t *offset)
{
    const int place = buffers_up_to(opencl, address) - 1;
    if (place < 0)
        return NULL;
    const buffer *found = &opencl->buffers[place];
    *offset = (uintptr_t)address - (uintptr_t)found->address;
    return *offset <= found->bytes && bytes <= found->bytes - *offset ? found->handle : NULL;
}

arn_status arn_opencl_allocate(arn_device *device, size_t bytes, void **address)
{
    /* Drivers grant what they do not have, and fail when it is first used. */
    arn_opencl *opencl = (arn_opencl *)device;
    if (bytes > device->largest_allocation || bytes > device->memory - device->bytes_held)
        return arn_device_refuse(device, bytes);
    buffer *buffers =
        arn_arena_grow(&device->arena, opencl->buffers, opencl->buffer_count + 1, sizeof *buffers);
    if (!buffers)
        return ARN_NO_MEMORY;
    opencl->buffers = buffers;

    void *handle =
        opencl->api.clCreateBuffer(opencl->context, OPENCL_READ_WRITE, bytes, NULL, NULL);
    if (!handle)
        return arn_device_refuse(device, bytes);
    char *range = mmap(NULL, reserved_bytes(bytes), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (range == MAP_FAILED) {
        opencl->api.clReleaseMemObject(handle);
        return arn_device_refuse(device, bytes);
    }

    const int place = buffers_up_to(opencl, range);
    memmove(buffers + place + 1, buffers + place, (opencl->buffer_count - place) * sizeof *buffers);
    buffers[place] = (buffer){range, bytes, handle};
    opencl->buffer_count++;
    *address = range;
    return ARN_OK;
}

/* The driver keeps a buffer until the commands that use it are done. */
void arn_opencl_release(arn_device *device, void *address)
{
    arn_opencl *opencl = (arn_opencl *)device;
    const int place = buffers_up_to(opencl, address) - 1;
    buffer *released = &opencl->buffers[place];
    opencl->api.clReleaseMemObject(released->handle);
    munmap(address, reserved_bytes(released->bytes));
    opencl->buffer_count--;
    memmove(released, released + 1, (opencl->buffer_count - place) * sizeof *released);
}

static arn_status require(const arn_opencl *opencl, const void *address, size_t bytes,
                          void **handle, size_t *offset)
{
    *handle = arn_opencl_locate(opencl, address, bytes, offset);
    if (!*handle)
        return ARN_FAIL(opencl->device.context, ARN_BAD_INPUT,
                        "the %zu bytes at %p are not within an array on the device", bytes,
                        address);
    return ARN_OK;
}

arn_status arn_opencl_clear(arn_device *device, void *address, size_t bytes)
{
    static const char ZEROS[16];
    const arn_opencl *opencl = (arn_opencl *)device;
    void *handle;
    size_t offset = 0, step = sizeof ZEROS;
    ARN_TRY(require(opencl, address, bytes, &handle, &offset));
    while (offset % step || bytes % step)
        step /= 2;
    const int result = opencl->api.clEnqueueFillBuffer(opencl->queue, handle, ZEROS, step, offset,
                                                       bytes, OPENCL_NO_EVENTS);
    return arn_opencl_check(device->context, result, "clear an array");
}

arn_status arn_opencl_upload(arn_device *device, void *to, const void *from, size_t bytes)
{
    const arn_opencl *opencl = (arn_opencl *)device;
    void *handle;
    size_t offset = 0;
    ARN_TRY(require(opencl, to, bytes, &handle, &offset));
    const int result = opencl->api.clEnqueueWriteBuffer(opencl->queue, handle, true, offset, bytes,
                                                        from, OPENCL_NO_EVENTS);
    return arn_opencl_check(device->context, result, "copy to the device");
}

arn_status arn_opencl_download(arn_device *device, void *to, const void *from, size_t bytes)
{
    const arn_opencl *opencl = (arn_opencl *)device;
    void *handle;
    size_t offset = 0;
    ARN_TRY(require(opencl, from, bytes, &handle, &offset));
    const int result = opencl->api.clEnqueueReadBuffer(opencl->queue, handle, true, offset, bytes,
                                                       to, OPENCL_NO_EVENTS);
    return arn_opencl_check(device->context, result, "copy from the device");
}
