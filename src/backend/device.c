/* Finding devices. */
#include "backend/backend.h"
#include "backend/ranks.h"

const char *arn_device_kind_name(arn_device_kind kind)
{
    static const char *const NAMES[] = {"cpu", "opencl", "cuda"};
    return (unsigned)kind < (unsigned)ARN_COUNT_OF(NAMES) ? NAMES[kind] : NULL;
}

static const arn_device_operations *operations_of(arn_device_kind kind)
{
    return kind == ARN_DEVICE_CUDA ? &arn_cuda_operations : &arn_opencl_operations;
}

/* Leaves a device to be destroyed, even on failure. */
static arn_status find(arn_context *context, arn_device_kind kind, int index, int *count,
                       arn_device **device)
{
    const arn_device_operations *operations = operations_of(kind);
    arn_arena arena = {.context = context};
    *device = arn_arena_allocate(&arena, 1, operations->size);
    if (!*device)
        return ARN_NO_MEMORY;
    **device =
        (arn_device){.operations = operations, .context = context, .arena = arena, .index = index};
    return operations->find(*device, index, count);
}

static arn_status find_and_start(arn_context *context, arn_device_kind kind, int index,
                                 arn_device **device)
{
    const char *name = arn_device_kind_name(kind);
    int count = 0;
    const arn_status status = find(context, kind, index, &count, device);
    if (status == ARN_UNAVAILABLE && count == 0)
        return ARN_FAIL(context, status, "there is no %s device: %s", name, context->message);
    ARN_TRY(status);
    if (index < 0 || index >= count)
        return ARN_FAIL(context, ARN_UNAVAILABLE,
                        "there is no %s device number %d; expected 0 to %d", name, index,
                        count - 1);
    return (*device)->operations->start(*device);
}

static void destroy(void *handle)
{
    arn_device *device = handle;
    if (!device)
        return;
    device->operations->stop(device);
    arn_arena_release(&device->arena);
}

/* A number that does not exist is left for the opening to refuse. */
static int index_for_rank(arn_context *context, arn_device_kind kind, int first)
{
    const int place = arn_place_on_machine(context);
    if (place == 0)
        return first;
    int count = 0;
    arn_device *device;
    find(context, kind, first, &count, &device);
    destroy(device);
    return first >= 0 && first < count ? first + place % (count - first) : first;
}

arn_status arn_device_open(arn_context *context, arn_device_kind kind, int index,
                           arn_device **device)
{
    index = index_for_rank(context, kind, index);
    arn_device *idle = context->idle_device;
    if (idle && idle->operations == operations_of(kind) && idle->index == index) {
        context->idle_device = NULL;
        idle->launches = idle->waits = 0;
        idle->bytes_moved = idle->most_bytes_held = 0;
        *device = idle;
        return ARN_OK;
    }
    const arn_status status = find_and_start(context, kind, index, device);
    if (status != ARN_OK) {
        destroy(*device);
        *device = NULL;
    }
    return status;
}

void arn_device_close(arn_device *device)
{
    if (!device || device->status != ARN_OK) {
        destroy(device);
        return;
    }
    arn_context *context = device->context;
    destroy(context->idle_device);
    context->idle_device = device;
    context->close_idle_device = destroy;
}

arn_status arn_device_refuse(const arn_device *device, size_t bytes)
{
    return ARN_FAIL(device->context, ARN_NO_MEMORY,
                    "out of memory on %s: could not get %.1f MB more; it has %.0f MB in all",
                    device->name, (double)bytes / 1e6, (double)device->memory / 1e6);
}

static void describe_processor(arn_context *context)
{
    arn_instruction_set set;
    if (arn_choose_instruction_set(context, &set) != ARN_OK) {
        arn_log(context, ARN_LOG_INFO, "cpu: %s", arn_context_message(context));
        return;
    }
    const int threads = arn_team_default_size(1);
    arn_log(context, ARN_LOG_INFO, "cpu 0: %s, %d thread%s", arn_instruction_set_name(set), threads,
            threads == 1 ? "" : "s");
}

static void describe_kind(arn_context *context, arn_device_kind kind)
{
    const char *name = arn_device_kind_name(kind);
    for (int index = 0, count = 0; index == 0 || index < count; index++) {
        arn_device *device;
        if (find(context, kind, index, &count, &device) == ARN_OK)
            arn_log(context, ARN_LOG_INFO, "%s %d: %s, %.1f GB", name, index, device->name,
                    (double)device->memory / 1e9);
        else if (count == 0)
            arn_log(context, ARN_LOG_INFO, "%s: none: %s", name, context->message);
        else
            arn_log(context, ARN_LOG_INFO, "%s %d: %s", name, index, context->message);
        destroy(device);
    }
}

void arn_describe_devices(arn_context *context)
{
    describe_processor(context);
    describe_kind(context, ARN_DEVICE_OPENCL);
    describe_kind(context, ARN_DEVICE_CUDA);
    arn_clear_message(context);
}
