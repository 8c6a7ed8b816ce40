/* Finding devices. */
#include "backend/device.h"

const char *arn_device_kind_name(arn_device_kind kind)
{
    static const char *const NAMES[] = {"cpu", "opencl", "cuda"};
    return (unsigned)kind < (unsigned)ARN_COUNT_OF(NAMES) ? NAMES[kind] : NULL;
}

arn_status arn_device_open(arn_context *context, arn_device_kind kind, int index,
                           arn_device **device)
{
    *device = NULL;
    return ARN_FAIL(context, ARN_UNAVAILABLE, "there is no %s device number %d",
                    arn_device_kind_name(kind), index);
}
