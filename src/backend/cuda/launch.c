/* Running kernels on a CUDA device. A module's image, which holds all its variants, is loaded when
 * first needed. */
#include "backend/cuda/cuda.h"

#include "backend/slice.h"

static arn_status load(arn_cuda *cuda, const arn_kernel *kernel, arn_loaded *entry)
{
    arn_loaded *module = arn_loaded_entry(&cuda->device.arena, &cuda->modules, kernel->module, 0);
    if (!module)
        return ARN_NO_MEMORY;
    void *handle = NULL;
    if (!module->handle) {
        const int result = cuda->api.cuModuleLoadData(&handle, kernel->module->cuda_image);
        ARN_TRY(arn_cuda_check(cuda, result, "load kernels"));
        module->handle = handle;
    }
    const int result =
        cuda->api.cuModuleGetFunction(&handle, module->handle, kernel->entry_names[entry->variant]);
    ARN_TRY(arn_cuda_check(cuda, result, "find a kernel"));
    entry->handle = handle;
    return ARN_OK;
}

static arn_status launch(arn_cuda *cuda, const arn_kernel *kernel, int variant, int groups,
                         int width, const char *arguments)
{
    arn_loaded *entry = arn_loaded_entry(&cuda->device.arena, &cuda->kernels, kernel, variant);
    if (!entry)
        return ARN_NO_MEMORY;
    if (!entry->handle)
        ARN_TRY(load(cuda, kernel, entry));

    /* The driver knows their sizes, and copies them before it returns. */
    void *parameters[1 + ARN_MOST_ARGUMENTS] = {&width};
    for (int k = 0; k < kernel->argument_count; k++)
        parameters[1 + k] = (void *)(arguments + kernel->arguments[k].offset);

    const int result = cuda->api.cuLaunchKernel(entry->handle, groups, 1, 1, ARN_GROUP, 1, 1, 0,
                                                cuda->stream, parameters, NULL);
    return arn_cuda_check(cuda, result, "launch a kernel");
}

arn_status arn_cuda_launch(arn_device *device, const arn_kernel *kernel, int variant, int groups,
                           int width, const void *arguments)
{
    arn_cuda *cuda = (arn_cuda *)device;
    ARN_TRY(arn_cuda_enter(cuda));
    return arn_cuda_leave(cuda, launch(cuda, kernel, variant, groups, width, arguments));
}
