/* A back end runs kernels: on a team of threads in the best instruction set, or on a device. */
#ifndef ARN_BACKEND_BACKEND_H
#define ARN_BACKEND_BACKEND_H

#include "backend/device.h"
#include "backend/slice.h"
#include "backend/split.h"

/* Without a device, kernels run on the team; without a team, on the calling thread. */
typedef struct arn_backend {
    arn_instruction_set instruction_set;
    arn_team *team;
    arn_device *device;
    arn_split *split; /* NULL unless other ranks have the rest of the work */
} arn_backend;

/* Opens the host. `threads` may be 0 for the default. */
arn_status arn_backend_open(arn_context *context, int threads, arn_backend *backend);

/* Sends the kernels of an open back end to a device. The team stays, for set-up work. */
arn_status arn_backend_use_device(arn_context *context, arn_device_kind kind, int index,
                                  arn_backend *backend);

/* Makes an open back end one part of a whole, if the context has several ranks. All must call this.
 * `status` says how their opening went. */
arn_status arn_backend_split(arn_context *context, arn_status status, arn_backend *backend);

/* The same without its team, for too little work to share out. */
static inline arn_backend arn_backend_alone(const arn_backend *backend)
{
    arn_backend alone = *backend;
    alone.team = NULL;
    return alone;
}

/* Accepts a back end that is zeroed, or failed to open. Release its memory first. */
void arn_backend_close(arn_backend *backend);

/* The best that the processor has, unless the environment variable ARENITE_ISA names another. */
arn_status arn_choose_instruction_set(arn_context *context, arn_instruction_set *chosen);

bool arn_instruction_set_is_usable(arn_instruction_set set);
const char *arn_instruction_set_name(arn_instruction_set set);

/* Chooses among a kernel's variants. A member that the kernel does not vary by is not read. */
typedef struct arn_shape {
    int block;    /* or a stencil's radius */
    int width;    /* 1, or a multiple of ARN_PANEL; on the host, no more than ARN_PANEL */
    bool precise; /* a real is a double, and not a float */
} arn_shape;

/* What ARN_LAUNCH calls. `arguments` is the kernel's own struct, and is free again on return. */
void arn_backend_launch(const arn_backend *backend, const arn_kernel *kernel, arn_shape shape,
                        int rows, const void *arguments);

typedef struct arn_device_usage {
    double launches, waits, bytes_moved, most_bytes_held;
} arn_device_usage;

/* Adds what the back end has asked of its device, if it has one. */
void arn_backend_add_usage(const arn_backend *backend, arn_device_usage *sum);

/* Launches and copies report no failure of their own. The first one of a device, or of another
 * rank, sticks here. */
static inline arn_status arn_backend_status(const arn_backend *backend)
{
    const arn_status own = backend->device ? backend->device->status : ARN_OK;
    return own != ARN_OK ? own : arn_split_status(backend->split);
}

/* A device that has failed refuses all allocations, which would pass for a lack of memory. */
static inline arn_status arn_backend_first_failure(const arn_backend *backend, arn_status status)
{
    return arn_backend_status(backend) != ARN_OK ? arn_backend_status(backend) : status;
}

#endif
