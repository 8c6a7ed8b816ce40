/* Starting and stopping a CUDA device, and its context. */
#include "backend/cuda/cuda.h"

arn_status arn_cuda_check(const arn_cuda *cuda, int result, const char *attempt)
{
    if (result == 0)
        return ARN_OK;
    const char *cause = NULL;
    cuda->api.cuGetErrorString(result, &cause);
    return ARN_FAIL(
        cuda->device.context, result == CUDA_NO_MEMORY ? ARN_NO_MEMORY : ARN_UNAVAILABLE,
        "CUDA could not %s: %s (error %d)", attempt, cause ? cause : "no known cause", result);
}

arn_status arn_cuda_enter(const arn_cuda *cuda)
{
    return arn_cuda_check(cuda, cuda->api.cuCtxPushCurrent_v2(cuda->context), "enter its context");
}

arn_status arn_cuda_leave(const arn_cuda *cuda, arn_status status)
{
    void *left;
    const int result = cuda->api.cuCtxPopCurrent_v2(&left);
    return status != ARN_OK ? status : arn_cuda_check(cuda, result, "leave its context");
}

static arn_status start(arn_device *device)
{
    arn_cuda *cuda = (arn_cuda *)device;
    void *context = NULL;
    const int result = cuda->api.cuDevicePrimaryCtxRetain(&context, cuda->id);
    ARN_TRY(arn_cuda_check(cuda, result, "create a context"));
    cuda->context = context;

    ARN_TRY(arn_cuda_enter(cuda));
    void *stream = NULL;
    const int created = cuda->api.cuStreamCreate(&stream, CUDA_STREAM_NON_BLOCKING);
    cuda->stream = created == 0 ? stream : NULL;
    return arn_cuda_leave(cuda, arn_cuda_check(cuda, created, "create a stream"));
}

static void end_work(const arn_cuda *cuda)
{
    void *left;
    if (!cuda->stream || cuda->api.cuCtxPushCurrent_v2(cuda->context) != 0)
        return;
    cuda->api.cuStreamSynchronize(cuda->stream);
    arn_loaded_release(cuda->modules, cuda->api.cuModuleUnload);
    cuda->api.cuStreamDestroy_v2(cuda->stream);
    cuda->api.cuCtxPopCurrent_v2(&left);
}

static void stop(arn_device *device)
{
    const arn_cuda *cuda = (arn_cuda *)device;
    if (cuda->context) {
        end_work(cuda);
        cuda->api.cuDevicePrimaryCtxRelease_v2(cuda->id);
    }
    arn_library_close(cuda->api.library);
}

const arn_device_operations arn_cuda_operations = {
    .size = sizeof(arn_cuda),
    .find = arn_cuda_find,
    .start = start,
    .stop = stop,
    .allocate = arn_cuda_allocate,
    .release = arn_cuda_release,
    .clear = arn_cuda_clear,
    .upload = arn_cuda_upload,
    .download = arn_cuda_download,
    .launch = arn_cuda_launch,
};
