#include "io/case_run.h"

#include "backend/ranks.h"
#include "io/claim.h"

#include <string.h>

static arn_status open_backend(arn_context *context, const arn_case_options *options,
                               const char *folder, arn_backend *backend)
{
    if (!folder || !*folder)
        return ARN_FAIL(context, ARN_BAD_INPUT, "there is no folder for the results");
    if (options->threads < 0 || options->threads > ARN_MAX_THREADS)
        return ARN_FAIL(context, ARN_BAD_INPUT, "threads is %d; expected 0 to %d", options->threads,
                        ARN_MAX_THREADS);
    if (!(options->checkpoint_seconds >= 0) || !arn_device_kind_name(options->device))
        return ARN_FAIL(context, ARN_BAD_INPUT,
                        "checkpoint_seconds is below zero, or device is no kind of device");
    ARN_TRY(arn_backend_open(
        context, options->threads ? options->threads : arn_default_threads(context), backend));
    return arn_backend_use_device(context, options->device, options->device_index, backend);
}

arn_status arn_case_open_backend(arn_context *context, arn_status status,
                                 const arn_case_options *options, const char *folder,
                                 arn_backend *backend)
{
    return arn_backend_split(
        context, status == ARN_OK ? open_backend(context, options, folder, backend) : status,
        backend);
}

arn_status arn_case_conclude(arn_context *context, arn_split *split, const char *folder,
                             arn_status status, arn_record_writer *write, const void *user)
{
    if (arn_split_rank(split) > 0)
        return arn_split_conclude(split, status);
    if (status == ARN_OK)
        return arn_split_conclude(split,
                                  arn_conclude_claim(context, folder, write(user, false, status)));
    char cause[ARN_MESSAGE_SIZE];
    memcpy(cause, context->message, sizeof cause);
    write(user, false, status);
    arn_conclude_claim(context, folder, status);
    return arn_split_conclude(split, ARN_FAIL(context, status, "%s", cause));
}
