/* A back end runs kernels: on a team of threads in the best instruction set, or on a device. */
#ifndef ARN_BACKEND_BACKEND_H
#define ARN_BACKEND_BACKEND_H

#include "backend/device.h"
#include "backend/slice.h"

/* Without a device, kernels run on the team; without a team, on the calling thread. */
typedef struct arn_backend {
    arn_instruction_set instruction_set;
    arn_team *team;
    arn_device *device;
} arn_backend;

/* Opens the host. `threads` may be 0 for the default. */
arn_status arn_backend_open(arn_context *context, int threads, arn_backend *backend);

/* Sends the kernels of an open back end to a device. The team stays, for set-up work. */
arn_status arn_backend_use_device(arn_context *context, arn_device_kind kind, int index,
                                  arn_backend *backend);

/* Accepts a back end that is zeroed, or failed to open. Release its memory first. */
void arn_backend_close(arn_backend *backend);

/* The best that the processor has, unless the environment variable ARENITE_ISA names another. */
arn_status arn_choose_instruction_set(arn_context *context, arn_instruction_set *chosen);

bool arn_instruction_set_is_usable(arn_instruction_set set);
const char *arn_instruction_set_name(arn_instruction_set set);

/* Chooses among a kernel's variants. A member that the kernel does not vary by is not read. */
typedef struct arn_shape {
    int block;
    int width;    /* 1, or a multiple of ARN_PANEL; on the host, no more than ARN_PANEL */
    bool precise; /* a real is a double, and not a float */
} arn_shape;

void arn_backend_launch(const arn_backend *backend, const arn_kernel *kernel, arn_shape shape,
                        int rows, const void *arguments);

/* Launches and copies report no failure of their own. A device's first one sticks here. */
static inline arn_status arn_backend_status(const arn_backend *backend)
{
    return backend->device ? backend->device->status : ARN_OK;
}

/* A device that has failed refuses all allocations, which would pass for a lack of memory. */
static inline arn_status arn_backend_first_failure(const arn_backend *backend, arn_status status)
{
    return arn_backend_status(backend) != ARN_OK ? arn_backend_status(backend) : status;
}

#endif
