#include "backend/opencl/api.h"

#define SYMBOL(type, name, ...) {#name, offsetof(arn_opencl_api, name)},

arn_status arn_opencl_load(arn_context *context, arn_opencl_api *api)
{
    static const arn_symbol SYMBOLS[] = {OPENCL_FUNCTIONS(SYMBOL)};
    return arn_library_open(context, "libOpenCL.so.1", SYMBOLS, ARN_COUNT_OF(SYMBOLS), api,
                            &api->library);
}

arn_status arn_opencl_check(arn_context *context, int result, const char *attempt)
{
    if (result == 0)
        return ARN_OK;
    if (result == OPENCL_NO_DEVICE_MEMORY || result == OPENCL_NO_HOST_MEMORY)
        return ARN_FAIL(context, ARN_NO_MEMORY, "out of memory: OpenCL could not %s", attempt);
    return ARN_FAIL(context, ARN_UNAVAILABLE, "OpenCL could not %s: error %d", attempt, result);
}
