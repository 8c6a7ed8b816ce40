/* Listing the OpenCL devices that can run our kernels, the best first. */
#include "backend/opencl/opencl.h"

#include "backend/slice.h"

#include <stdio.h>

enum {
    MOST_PLATFORMS = 16,
    MOST_DEVICES = 64, /* of a platform */
    MOST_AXES = 16
};

typedef enum rank {
    SEPARATE_GPU,
    BUILT_IN_GPU,
    ACCELERATOR,
    PROCESSOR,
    UNUSABLE
} rank;

/* A query that fails answers 0. */
static uint64_t ask_number(const arn_opencl_api *api, void *id, uint32_t what)
{
    uint64_t answer = 0;
    return api->clGetDeviceInfo(id, what, sizeof answer, &answer, NULL) == 0 ? answer : 0;
}

static bool ask_whether(const arn_opencl_api *api, void *id, uint32_t what)
{
    uint32_t answer = 0;
    return api->clGetDeviceInfo(id, what, sizeof answer, &answer, NULL) == 0 && answer;
}

static rank rank_of(const arn_opencl_api *api, void *id)
{
    if (!ask_whether(api, id, OPENCL_DEVICE_IS_AVAILABLE) ||
        !ask_whether(api, id, OPENCL_DEVICE_HAS_COMPILER) ||
        !ask_number(api, id, OPENCL_DEVICE_DOUBLE_SUPPORT))
        return UNUSABLE;
    const uint64_t type = ask_number(api, id, OPENCL_DEVICE_TYPE);
    if (type & OPENCL_TYPE_GPU)
        return ask_whether(api, id, OPENCL_DEVICE_SHARES_HOST_MEMORY) ? BUILT_IN_GPU : SEPARATE_GPU;
    return type & OPENCL_TYPE_ACCELERATOR ? ACCELERATOR : PROCESSOR;
}

static void adopt(arn_opencl *opencl, void *platform, void *id, rank its_rank)
{
    const arn_opencl_api *api = &opencl->api;
    arn_device *device = &opencl->device;
    opencl->platform = platform;
    opencl->id = id;
    if (api->clGetDeviceInfo(id, OPENCL_DEVICE_NAME, sizeof device->name, device->name, NULL) != 0)
        snprintf(device->name, sizeof device->name, "a nameless device");
    device->memory = ask_number(api, id, OPENCL_DEVICE_MEMORY);
    device->largest_allocation = ask_number(api, id, OPENCL_DEVICE_LARGEST_ALLOCATION);

    /* A processor runs a group's threads one after another, so the fewer the better. */
    const size_t wanted = its_rank == PROCESSOR ? ARN_SLICE * ARN_PANEL : ARN_GROUP;
    size_t by_axis[MOST_AXES] = {wanted};
    api->clGetDeviceInfo(id, OPENCL_DEVICE_THREADS_BY_AXIS, sizeof by_axis, by_axis, NULL);
    opencl->most_threads = by_axis[0] < wanted ? by_axis[0] : wanted;
}

/* Counts a platform's devices of one rank, and adopts the one whose turn is `index`. */
static void count_devices(arn_opencl *opencl, void *platform, rank wanted, int index, int *count)
{
    void *ids[MOST_DEVICES];
    uint32_t listed = 0;
    if (opencl->api.clGetDeviceIDs(platform, OPENCL_ALL_TYPES, MOST_DEVICES, ids, &listed) != 0)
        return;
    for (uint32_t k = 0; k < listed && k < MOST_DEVICES; k++)
        if (rank_of(&opencl->api, ids[k]) == wanted && (*count)++ == index)
            adopt(opencl, platform, ids[k], wanted);
}

arn_status arn_opencl_find(arn_device *device, int index, int *count)
{
    arn_opencl *opencl = (arn_opencl *)device;
    ARN_TRY(arn_opencl_load(device->context, &opencl->api));
    void *platforms[MOST_PLATFORMS];
    uint32_t listed = 0;
    if (opencl->api.clGetPlatformIDs(MOST_PLATFORMS, platforms, &listed) != 0 || listed == 0)
        return ARN_FAIL(device->context, ARN_UNAVAILABLE, "no OpenCL driver is installed");

    *count = 0;
    for (rank wanted = SEPARATE_GPU; wanted < UNUSABLE; wanted++)
        for (uint32_t k = 0; k < listed && k < MOST_PLATFORMS; k++)
            count_devices(opencl, platforms[k], wanted, index, count);
    if (*count == 0)
        return ARN_FAIL(device->context, ARN_UNAVAILABLE,
                        "the OpenCL drivers offer no device with double precision and a compiler");
    return ARN_OK;
}
