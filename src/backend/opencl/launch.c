/* Running kernels on an OpenCL device. Each variant of a module is built when first needed. */
#include "backend/opencl/opencl.h"

#include "backend/slice.h"

#include <stdio.h>
#include <string.h>

static arn_status report_build_log(arn_opencl *opencl, void *program, const char *module,
                                   int variant)
{
    arn_device *device = &opencl->device;
    size_t size = 0;
    opencl->api.clGetProgramBuildInfo(program, opencl->id, OPENCL_BUILD_LOG, 0, NULL, &size);
    char *log = ARN_NEW(&device->arena, char, size + 1);
    if (!log)
        return ARN_NO_MEMORY;
    opencl->api.clGetProgramBuildInfo(program, opencl->id, OPENCL_BUILD_LOG, size, log, NULL);
    return ARN_FAIL(device->context, ARN_UNAVAILABLE,
                    "%s could not compile variant %d of the %s kernels:\n%s", device->name, variant,
                    module, log);
}

static arn_status build(arn_opencl *opencl, const arn_kernel_module *module, int variant,
                        void **built)
{
    const arn_opencl_api *api = &opencl->api;
    arn_context *context = opencl->device.context;
    const char *source = module->opencl_source;
    int result = 0;
    void *program = api->clCreateProgramWithSource(opencl->context, 1, &source, NULL, &result);
    ARN_TRY(arn_opencl_check(context, result, "create a program"));

    /* Without -w, some drivers print their warnings. */
    char options[64];
    snprintf(options, sizeof options, "-cl-std=CL1.2 -w -DARN_VARIANT=%d", variant);
    result = api->clBuildProgram(program, 1, &opencl->id, options, NULL, NULL);
    const arn_status status = result == OPENCL_BUILD_FAILED
                                  ? report_build_log(opencl, program, module->name, variant)
                                  : arn_opencl_check(context, result, "build a program");
    if (status == ARN_OK)
        *built = program;
    else
        api->clReleaseProgram(program);
    return status;
}

static arn_status choose_threads(const arn_opencl *opencl, const arn_kernel *kernel,
                                 arn_loaded *entry)
{
    size_t most = 0;
    const int result = opencl->api.clGetKernelWorkGroupInfo(
        entry->handle, opencl->id, OPENCL_KERNEL_MOST_THREADS, sizeof most, &most, NULL);
    ARN_TRY(arn_opencl_check(opencl->device.context, result, "tell a kernel's limits"));
    most = most < opencl->most_threads ? most : opencl->most_threads;
    entry->threads = ARN_GROUP;
    while ((size_t)entry->threads > most)
        entry->threads /= 2;
    if (entry->threads < ARN_SLICE * ARN_PANEL)
        return ARN_FAIL(opencl->device.context, ARN_UNAVAILABLE,
                        "%s runs the kernel %s in groups of %zu threads; expected at least %d",
                        opencl->device.name, kernel->name, most, ARN_SLICE * ARN_PANEL);
    return ARN_OK;
}

static arn_status load(arn_opencl *opencl, const arn_kernel *kernel, arn_loaded *entry)
{
    arn_loaded *program =
        arn_loaded_entry(&opencl->device.arena, &opencl->programs, kernel->module, entry->variant);
    if (!program)
        return ARN_NO_MEMORY;
    if (!program->handle)
        ARN_TRY(build(opencl, kernel->module, entry->variant, &program->handle));

    int result = 0;
    entry->handle =
        opencl->api.clCreateKernel(program->handle, kernel->entry_names[entry->variant], &result);
    ARN_TRY(arn_opencl_check(opencl->device.context, result, "create a kernel"));
    return choose_threads(opencl, kernel, entry);
}

static arn_status pass(const arn_opencl *opencl, void *handle, uint32_t *index, const void *value,
                       size_t size)
{
    const int result = opencl->api.clSetKernelArg(handle, (*index)++, size, value);
    return arn_opencl_check(opencl->device.context, result, "pass an argument");
}

/* In the form of entry_device.h. */
static arn_status pass_all(const arn_opencl *opencl, const arn_kernel *kernel, void *handle,
                           int width, const char *arguments)
{
    uint32_t index = 0;
    ARN_TRY(pass(opencl, handle, &index, &width, sizeof width));
    for (int k = 0; k < kernel->argument_count; k++) {
        const arn_argument argument = kernel->arguments[k];
        if (argument.size > 0) {
            ARN_TRY(pass(opencl, handle, &index, arguments + argument.offset, argument.size));
            continue;
        }
        const void *address;
        memcpy(&address, arguments + argument.offset, sizeof address);
        size_t offset = 0;
        void *buffer = arn_opencl_locate(opencl, address, 0, &offset);
        if (address && !buffer)
            return ARN_FAIL(opencl->device.context, ARN_BAD_INPUT,
                            "argument %d of the kernel %s is not an array on the device", k + 1,
                            kernel->name);
        ARN_TRY(pass(opencl, handle, &index, &buffer, sizeof buffer));
        ARN_TRY(pass(opencl, handle, &index, &(int64_t){(int64_t)offset}, sizeof(int64_t)));
    }
    return ARN_OK;
}

arn_status arn_opencl_launch(arn_device *device, const arn_kernel *kernel, int variant, int groups,
                             int width, const void *arguments)
{
    arn_opencl *opencl = (arn_opencl *)device;
    arn_loaded *entry = arn_loaded_entry(&device->arena, &opencl->kernels, kernel, variant);
    if (!entry)
        return ARN_NO_MEMORY;
    if (!entry->handle)
        ARN_TRY(load(opencl, kernel, entry));
    ARN_TRY(pass_all(opencl, kernel, entry->handle, width, arguments));

    const size_t in_group = entry->threads, in_all = in_group * groups;
    const int result = opencl->api.clEnqueueNDRangeKernel(opencl->queue, entry->handle, 1, NULL,
                                                          &in_all, &in_group, OPENCL_NO_EVENTS);
    return arn_opencl_check(device->context, result, "launch a kernel");
}
