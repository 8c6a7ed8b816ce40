/* Finding a CUDA device that can run this build's kernels. The build defines ARN_CUDA_RELEASE as
 * the major version of its nvcc, or as 0. */
#include "backend/cuda/cuda.h"

enum {
    OLDEST_CAPABILITY = 8 /* of the images that cmake/Cuda.cmake asks for */
};

static arn_status start_driver(arn_cuda *cuda, int *count)
{
    arn_context *context = cuda->device.context;
    if (ARN_CUDA_RELEASE == 0)
        return ARN_FAIL(context, ARN_UNAVAILABLE,
                        "this build has no CUDA kernels; they need nvcc and ARENITE_CUDA=ON");
    ARN_TRY(arn_cuda_load(context, &cuda->api));

    int version = 0; /* 1000 major + 10 minor */
    ARN_TRY(arn_cuda_check(cuda, cuda->api.cuDriverGetVersion(&version), "tell its version"));
    if (version < 1000 * ARN_CUDA_RELEASE)
        return ARN_FAIL(context, ARN_UNAVAILABLE,
                        "the driver is for CUDA %d.%d, but this build needs %d.0 or later",
                        version / 1000, version % 1000 / 10, ARN_CUDA_RELEASE);

    *count = 0;
    const int result = cuda->api.cuInit(0);
    if (result != CUDA_NO_DEVICE) {
        ARN_TRY(arn_cuda_check(cuda, result, "start"));
        ARN_TRY(arn_cuda_check(cuda, cuda->api.cuDeviceGetCount(count), "count its devices"));
    }
    return *count > 0 ? ARN_OK : ARN_FAIL(context, ARN_UNAVAILABLE, "the driver finds no GPU");
}

static arn_status described(const arn_cuda *cuda, int result)
{
    return arn_cuda_check(cuda, result, "describe a device");
}

arn_status arn_cuda_find(arn_device *device, int index, int *count)
{
    arn_cuda *cuda = (arn_cuda *)device;
    const arn_cuda_api *api = &cuda->api;
    ARN_TRY(start_driver(cuda, count));
    if (index < 0 || index >= *count)
        return ARN_OK;

    ARN_TRY(described(cuda, api->cuDeviceGet(&cuda->id, index)));
    ARN_TRY(described(cuda, api->cuDeviceGetName(device->name, sizeof device->name - 1, cuda->id)));
    ARN_TRY(described(cuda, api->cuDeviceTotalMem_v2(&device->memory, cuda->id)));
    device->largest_allocation = device->memory;

    int major = 0, minor = 0;
    ARN_TRY(described(cuda, api->cuDeviceGetAttribute(&major, CUDA_CAPABILITY_MAJOR, cuda->id)));
    ARN_TRY(described(cuda, api->cuDeviceGetAttribute(&minor, CUDA_CAPABILITY_MINOR, cuda->id)));
    if (major < OLDEST_CAPABILITY)
        return ARN_FAIL(device->context, ARN_UNAVAILABLE,
                        "%s has compute capability %d.%d; expected %d.0 or later", device->name,
                        major, minor, OLDEST_CAPABILITY);
    return ARN_OK;
}
