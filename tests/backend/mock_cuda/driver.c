/* The mock's devices and contexts, and the failures that tests order. */
#include "mock.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEEPEST_STACK = 4,
    FIRST_DEVICE = 70 /* so that an index does not pass for a device */
};

mock_controls controls = {
    .version = 1000 * ARN_CUDA_RELEASE, .devices = 1, .capability = 90, .memory = 8000000000};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool is_started;
static mock_context contexts[MOCK_MOST_DEVICES];
static _Thread_local mock_context *stack[DEEPEST_STACK];
static _Thread_local int depth;

MOCK_EXPORT mock_controls *mock_cuda_controls(void)
{
    return &controls;
}

MOCK_EXPORT int mock_cuda_context_depth(void)
{
    return depth;
}

void complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("mock CUDA driver: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    abort();
}

int begin_call(const char *function)
{
    pthread_mutex_lock(&lock);
    if (controls.failing_call == 0 || --controls.failing_call > 0)
        return 0;
    controls.failed_function = function;
    return controls.failure;
}

int end_call(int result)
{
    pthread_mutex_unlock(&lock);
    return result;
}

mock_context *current_context(void)
{
    REQUIRE(depth > 0, "this thread has no current context");
    return stack[depth - 1];
}

static mock_context *context_of(int device)
{
    REQUIRE(device >= FIRST_DEVICE && device < FIRST_DEVICE + controls.devices,
            "%d is not a device", device);
    return &contexts[device - FIRST_DEVICE];
}

__attribute__((destructor)) static void check_for_leaks(void)
{
    REQUIRE(controls.context_users == 0, "a context was never released");
}

int cuGetErrorString(int result, const char **text)
{
    *text = result == MOCK_INVALID_VALUE     ? "invalid argument"
            : result == CUDA_NO_MEMORY       ? "out of memory"
            : result == MOCK_NOT_FOUND       ? "named symbol not found"
            : result == MOCK_ILLEGAL_ADDRESS ? "an illegal memory access"
                                             : NULL;
    return *text ? 0 : MOCK_INVALID_VALUE;
}

int cuDriverGetVersion(int *version)
{
    const int result = begin_call(__func__);
    if (result == 0)
        *version = controls.version;
    return end_call(result);
}

int cuInit(unsigned flags)
{
    int result = begin_call(__func__);
    REQUIRE(flags == 0, "cuInit takes no flags");
    if (result == 0 && controls.devices == 0)
        result = CUDA_NO_DEVICE;
    is_started |= result == 0;
    return end_call(result);
}

int cuDeviceGetCount(int *count)
{
    const int result = begin_call(__func__);
    REQUIRE(is_started, "cuInit comes first");
    if (result == 0)
        *count = controls.devices;
    return end_call(result);
}

int cuDeviceGet(int *device, int index)
{
    int result = begin_call(__func__);
    REQUIRE(is_started, "cuInit comes first");
    if (index < 0 || index >= controls.devices)
        result = MOCK_INVALID_DEVICE;
    if (result == 0)
        *device = FIRST_DEVICE + index;
    return end_call(result);
}

int cuDeviceGetName(char *name, int room, int device)
{
    const int result = begin_call(__func__);
    if (result == 0)
        snprintf(name, room, "Mock GPU %d", (int)(context_of(device) - contexts));
    return end_call(result);
}

int cuDeviceGetAttribute(int *value, int attribute, int device)
{
    const int result = begin_call(__func__);
    context_of(device);
    REQUIRE(attribute == CUDA_CAPABILITY_MAJOR || attribute == CUDA_CAPABILITY_MINOR,
            "attribute %d is unknown", attribute);
    if (result == 0)
        *value = attribute == CUDA_CAPABILITY_MAJOR ? controls.capability / 10
                                                    : controls.capability % 10;
    return end_call(result);
}

int cuDeviceTotalMem_v2(size_t *bytes, int device)
{
    const int result = begin_call(__func__);
    context_of(device);
    if (result == 0)
        *bytes = controls.memory;
    return end_call(result);
}

int cuDevicePrimaryCtxRetain(void **context, int device)
{
    const int result = begin_call(__func__);
    if (result == 0) {
        *context = context_of(device);
        context_of(device)->users++;
        controls.context_users++;
    }
    return end_call(result);
}

/* A call that gives something up does so even if it is made to fail. */
int cuDevicePrimaryCtxRelease_v2(int device)
{
    const int result = begin_call(__func__);
    mock_context *context = context_of(device);
    REQUIRE(context->users > 0, "a context was released too often");
    controls.context_users--;
    if (--context->users == 0) {
        REQUIRE(depth == 0 || current_context() != context, "a context was released while current");
        REQUIRE(!discard_arrays(context) || context->was_stuck, "device memory has leaked");
        REQUIRE(!discard_modules(context) || context->was_stuck, "a module has leaked");
        REQUIRE(!memchr(context->streams, true, MOCK_MOST_STREAMS) || context->was_stuck,
                "a stream has leaked");
        *context = (mock_context){0};
    }
    return end_call(result);
}

int cuCtxPushCurrent_v2(void *context)
{
    const int result = begin_call(__func__);
    mock_context *entered = context;
    REQUIRE(entered >= contexts && entered < contexts + MOCK_MOST_DEVICES && entered->users > 0,
            "%p is not a context", context);
    REQUIRE(depth < DEEPEST_STACK, "contexts are pushed but not popped");
    if (result == 0)
        stack[depth++] = entered;
    else
        entered->was_stuck = true;
    return end_call(result);
}

int cuCtxPopCurrent_v2(void **context)
{
    const int result = begin_call(__func__);
    *context = current_context();
    depth--;
    return end_call(result);
}

void check_stream(const void *stream)
{
    const bool *own = stream, *streams = current_context()->streams;
    REQUIRE(own >= streams && own < streams + MOCK_MOST_STREAMS && *own, "%p is not a stream",
            stream);
}

int cuStreamCreate(void **stream, unsigned flags)
{
    const int result = begin_call(__func__);
    bool *spare = memchr(current_context()->streams, false, MOCK_MOST_STREAMS);
    REQUIRE(spare && flags == CUDA_STREAM_NON_BLOCKING,
            "a stream has unknown flags, or is one too many");
    if (result == 0) {
        *spare = true;
        *stream = spare;
    }
    return end_call(result);
}

int cuStreamDestroy_v2(void *stream)
{
    const int result = begin_call(__func__);
    check_stream(stream);
    *(bool *)stream = false;
    return end_call(result);
}

int cuStreamSynchronize(void *stream)
{
    const int result = begin_call(__func__);
    mock_context *context = current_context();
    check_stream(stream);
    context->waits++;
    return end_call(result ? result : context->fault);
}
