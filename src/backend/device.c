/* Finding devices. */
#include "backend/backend.h"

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

static void describe_processor(arn_context *context)
{
    arn_instruction_set set;
    if (arn_choose_instruction_set(context, &set) != ARN_OK) {
        arn_log(context, ARN_LOG_INFO, "cpu: %s", arn_context_message(context));
        return;
    }
    const int threads = arn_team_default_size();
    arn_log(context, ARN_LOG_INFO, "cpu 0: %s, %d thread%s", arn_instruction_set_name(set), threads,
            threads == 1 ? "" : "s");
}

void arn_describe_devices(arn_context *context)
{
    describe_processor(context);
    for (int kind = ARN_DEVICE_CPU + 1; arn_device_kind_name(kind); kind++)
        arn_log(context, ARN_LOG_INFO, "%s: none: this build lacks it", arn_device_kind_name(kind));
    arn_clear_message(context);
}
