#include "backend/memory.h"

#include <stdint.h>
#include <string.h>

typedef struct device_array {
    arn_device *device;
    void *address;
    size_t bytes;
} device_array;

static void release(void *handle)
{
    const device_array *array = handle;
    array->device->operations->release(array->device, array->address);
    array->device->bytes_held -= array->bytes;
}

void *arn_backend_allocate(arn_arena *arena, const arn_backend *backend, size_t count, size_t size)
{
    arn_device *device = backend->device;
    if (!device)
        return arn_arena_allocate(arena, count, size);
    device_array *array = ARN_NEW(arena, device_array, 1);
    if (!array)
        return NULL;

    /* An empty array needs an address too. A size beyond reason is left for the device
     * to refuse. */
    const size_t bytes = count == 0                   ? size
                         : count > PTRDIFF_MAX / size ? PTRDIFF_MAX
                                                      : count * size;
    array->device = device;
    const arn_status status = device->status != ARN_OK
                                  ? device->status
                                  : device->operations->allocate(device, bytes, &array->address);
    if (status != ARN_OK) {
        if (status != ARN_NO_MEMORY) /* from which alone a device recovers */
            device->status = status;
        arena->failed = true;
        return NULL;
    }
    array->bytes = bytes;
    device->bytes_held += bytes;
    if (device->bytes_held > device->most_bytes_held)
        device->most_bytes_held = device->bytes_held;
    arn_arena_guard(array, bytes, release);
    arn_backend_clear(backend, array->address, bytes);
    return array->address;
}

void *arn_backend_mirror(arn_arena *arena, const arn_backend *backend, void *array, size_t count,
                         size_t size)
{
    if (!backend->device || !array)
        return array;
    void *copy = arn_backend_allocate(arena, backend, count, size);
    if (copy)
        arn_backend_upload(backend, copy, array, count * size);
    return copy;
}

void *arn_backend_move(arn_arena *arena, const arn_backend *backend, void *array, size_t count,
                       size_t size)
{
    void *moved = arn_backend_mirror(arena, backend, array, count, size);
    if (backend->device)
        arn_arena_free(arena, array);
    return moved;
}

void *arn_backend_shadow(arn_arena *arena, const arn_backend *backend, void *array, size_t bytes)
{
    return backend->device ? arn_arena_allocate(arena, bytes, 1) : array;
}

void *arn_backend_view(arn_arena *arena, const arn_backend *backend, const void *array,
                       size_t bytes)
{
    void *view = arn_backend_shadow(arena, backend, (void *)array, bytes);
    if (view)
        arn_backend_download(backend, view, array, bytes);
    return view;
}

void arn_backend_upload(const arn_backend *backend, void *to, const void *from, size_t bytes)
{
    arn_device *device = backend->device;
    if (!device && to != from)
        memcpy(to, from, bytes);
    if (device && device->status == ARN_OK && bytes > 0) {
        device->status = device->operations->upload(device, to, from, bytes);
        device->bytes_moved += bytes;
    }
}

void arn_backend_download(const arn_backend *backend, void *to, const void *from, size_t bytes)
{
    arn_device *device = backend->device;
    if (!device && to != from)
        memcpy(to, from, bytes);
    if (device && device->status == ARN_OK && bytes > 0) {
        device->status = device->operations->download(device, to, from, bytes);
        device->bytes_moved += bytes;
        device->waits++;
    }
}

void arn_backend_clear(const arn_backend *backend, void *array, size_t bytes)
{
    arn_device *device = backend->device;
    if (!device)
        memset(array, 0, bytes);
    else if (device->status == ARN_OK && bytes > 0)
        device->status = device->operations->clear(device, array, bytes);
}
