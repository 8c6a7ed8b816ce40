/* What the back end needs of a device. */
#ifndef ARN_BACKEND_DEVICE_H
#define ARN_BACKEND_DEVICE_H

#include "arenite/device.h"
#include "backend/module.h"

typedef struct arn_device arn_device;

/* Device memory is known by addresses, which the host may offset but never read. Operations take
 * effect in order. One that fails leaves a message in the context. */
typedef struct arn_device_operations {
    size_t size; /* of the kind's own struct, which starts as zero */

    /* Counts the devices, or says why there are none. If there is a number `index`, it fills in
     * that one's name and sizes. */
    arn_status (*find)(arn_device *device, int index, int *count);
    /* Readies the device that was found for the operations below. */
    arn_status (*start)(arn_device *device);
    /* Undoes as much of those two as was done. */
    void (*stop)(arn_device *device);

    arn_status (*allocate)(arn_device *device, size_t bytes, void **address);
    void (*release)(arn_device *device, void *address);
    arn_status (*clear)(arn_device *device, void *address, size_t bytes);
    /* The host's array is free again, or filled, on return. */
    arn_status (*upload)(arn_device *device, void *to, const void *from, size_t bytes);
    arn_status (*download)(arn_device *device, void *to, const void *from, size_t bytes);
    /* Runs `groups` groups of threads, one for each row and panel. `width` is 1, or a multiple of
     * ARN_PANEL. */
    arn_status (*launch)(arn_device *device, const arn_kernel *kernel, int variant, int groups,
                         int width, const void *arguments);
} arn_device_operations;

extern const arn_device_operations arn_opencl_operations, arn_cuda_operations;

/* The first member of each kind's own struct. */
struct arn_device {
    const arn_device_operations *operations;
    arn_context *context;
    arn_arena arena; /* holds this struct */
    int index;
    char name[256];
    size_t memory, largest_allocation; /* bytes */

    /* Kept by the back end. After a failure, it asks nothing more of the device. */
    arn_status status;
    long launches, waits;
    size_t bytes_moved, bytes_held, most_bytes_held;
};

/* For a kind other than the CPU. The ranks of a machine take the devices from `index` on
 * in turn. */
arn_status arn_device_open(arn_context *context, arn_device_kind kind, int index,
                           arn_device **device);

/* Accepts NULL. Building kernels is slow, so the context keeps the last sound device for reuse. */
void arn_device_close(arn_device *device);

/* Leaves the message for an allocation that the device has no room for. */
arn_status arn_device_refuse(const arn_device *device, size_t bytes);

#endif
