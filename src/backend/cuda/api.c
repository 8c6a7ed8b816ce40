#include "backend/cuda/api.h"

#define SYMBOL(type, name, ...) {#name, offsetof(arn_cuda_api, name)},

arn_status arn_cuda_load(arn_context *context, arn_cuda_api *api)
{
    static const arn_symbol SYMBOLS[] = {CUDA_FUNCTIONS(SYMBOL)};
    return arn_library_open(context, "libcuda.so.1", SYMBOLS, ARN_COUNT_OF(SYMBOLS), api,
                            &api->library);
}
