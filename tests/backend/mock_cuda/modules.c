/* The mock's modules and launches. A kernel must be in the image, with the same parameters as the
 * host's build of it, which is what runs. */
#include "backend/module.h"
#include "backend/slice.h"
#include "image.h"
#include "kernels.h"
#include "mock.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_PARAMETERS = 1 + ARN_MOST_ARGUMENTS,
    MOST_FUNCTIONS = 256 /* of a module */
};

typedef struct mock_module {
    struct mock_module *next;
    mock_image image;
    long last_use; /* in the context's count of waits */
    int function_count;
    const mock_kernel *functions[MOST_FUNCTIONS]; /* a handle points to one of these */
} mock_module;

static mock_kernel *kernels;

void add_kernel(mock_kernel *kernel)
{
    kernel->next = kernels;
    kernels = kernel;
}

static void discard(mock_module **link)
{
    mock_module *module = *link;
    *link = module->next;
    controls.modules--;
    free(module);
}

bool discard_modules(mock_context *context)
{
    const bool has_any = context->modules != NULL;
    while (context->modules)
        discard(&context->modules);
    return has_any;
}

/* The link to the module of the current context that a handle points into. */
static mock_module **owner_of(const void *handle)
{
    mock_module **link = &current_context()->modules;
    while (*link && (size_t)((const char *)handle - (const char *)*link) >= sizeof **link)
        link = &(*link)->next;
    REQUIRE(*link, "%p is not of a module in the current context", handle);
    return link;
}

int cuModuleLoadData(void **module, const void *image)
{
    const int result = begin_call(__func__);
    mock_context *context = current_context();
    if (result == 0) {
        mock_module *loaded = malloc(sizeof *loaded);
        REQUIRE(loaded, "the host is out of memory");
        *loaded = (mock_module){.next = context->modules,
                                .image = open_image(image, controls.capability),
                                .last_use = -1};
        *module = context->modules = loaded;
        controls.modules++;
    }
    return end_call(result);
}

int cuModuleUnload(void *module)
{
    const int result = begin_call(__func__);
    mock_module **link = owner_of(module);
    REQUIRE((*link)->last_use < current_context()->waits,
            "a module was unloaded while it may be running");
    discard(link);
    return end_call(result);
}

static int find_function(mock_module *module, const char *name, void **function)
{
    size_t sizes[MOST_PARAMETERS];
    const int count = read_parameters(module->image, name, MOST_PARAMETERS, sizes);
    if (count == 0)
        return MOCK_NOT_FOUND;
    const mock_kernel *kernel = kernels;
    while (kernel && strcmp(kernel->name, name) != 0)
        kernel = kernel->next;
    REQUIRE(kernel && kernel->count == count, "%s differs from its image", name);
    for (int k = 0; k < count; k++)
        REQUIRE(kernel->parameters[k].size == sizes[k], "parameter %d of %s differs", k, name);

    REQUIRE(module->function_count < MOST_FUNCTIONS, "kernels are looked up over and over");
    module->functions[module->function_count] = kernel;
    *function = &module->functions[module->function_count++];
    return 0;
}

int cuModuleGetFunction(void **function, void *module, const char *name)
{
    const int result = begin_call(__func__);
    return end_call(result ? result : find_function(*owner_of(module), name, function));
}

/* Returns the fault that a GPU would report later. */
static int run(mock_context *context, const mock_kernel *kernel, unsigned groups, void **parameters)
{
    void *values[MOST_PARAMETERS], *arrays[MOST_PARAMETERS];
    for (int k = 0; k < kernel->count; k++) {
        values[k] = parameters[k];
        if (!kernel->parameters[k].is_array)
            continue;
        arn_cuda_address address;
        memcpy(&address, parameters[k], sizeof address);
        arrays[k] = use_memory(context, address, 0);
        if (address && !arrays[k])
            return MOCK_ILLEGAL_ADDRESS;
        values[k] = &arrays[k];
    }
    run_grid(kernel, groups, values);
    return 0;
}

int cuLaunchKernel(void *function, unsigned groups_x, unsigned groups_y, unsigned groups_z,
                   unsigned threads_x, unsigned threads_y, unsigned threads_z,
                   unsigned shared_bytes, void *stream, void **parameters, void **extra)
{
    const int result = begin_call(__func__);
    mock_context *context = current_context();
    (*owner_of(function))->last_use = context->waits;
    REQUIRE(groups_x >= 1 && groups_x <= INT_MAX && groups_y == 1 && groups_z == 1,
            "a grid of %u x %u x %u does not suit the kernels", groups_x, groups_y, groups_z);
    REQUIRE(threads_x == ARN_GROUP && threads_y == 1 && threads_z == 1,
            "groups of %u x %u x %u do not suit the kernels", threads_x, threads_y, threads_z);
    check_stream(stream);
    REQUIRE(shared_bytes == 0 && parameters && !extra, "a launch has unknown options");
    if (result || context->fault)
        return end_call(result ? result : context->fault);
    context->fault = run(context, *(const mock_kernel **)function, groups_x, parameters);
    return end_call(0);
}
