/* Starting and stopping an OpenCL device. */
#include "backend/opencl/opencl.h"

static arn_status start(arn_device *device)
{
    arn_opencl *opencl = (arn_opencl *)device;
    const intptr_t properties[] = {OPENCL_CONTEXT_PLATFORM, (intptr_t)opencl->platform, 0};
    int result = 0;
    opencl->context = opencl->api.clCreateContext(properties, 1, &opencl->id, NULL, NULL, &result);
    ARN_TRY(arn_opencl_check(device->context, result, "create a context"));
    opencl->queue = opencl->api.clCreateCommandQueue(opencl->context, opencl->id, 0, &result);
    return arn_opencl_check(device->context, result, "create a queue");
}

static void stop(arn_device *device)
{
    const arn_opencl *opencl = (arn_opencl *)device;
    const arn_opencl_api *api = &opencl->api;
    if (opencl->queue) {
        api->clFinish(opencl->queue);
        arn_loaded_release(opencl->kernels, api->clReleaseKernel);
        arn_loaded_release(opencl->programs, api->clReleaseProgram);
        api->clReleaseCommandQueue(opencl->queue);
    }
    if (opencl->context)
        api->clReleaseContext(opencl->context);
    arn_library_close(api->library);
}

const arn_device_operations arn_opencl_operations = {
    .size = sizeof(arn_opencl),
    .find = arn_opencl_find,
    .start = start,
    .stop = stop,
    .allocate = arn_opencl_allocate,
    .release = arn_opencl_release,
    .clear = arn_opencl_clear,
    .upload = arn_opencl_upload,
    .download = arn_opencl_download,
    .launch = arn_opencl_launch,
};
