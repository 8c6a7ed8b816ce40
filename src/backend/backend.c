#include "backend/backend.h"
#include "backend/ranks.h"

#include <stdlib.h>
#include <string.h>

const char *arn_instruction_set_name(arn_instruction_set set)
{
    static const char *const NAMES[ARN_SET_COUNT] = {"baseline", "x86-64-v3", "x86-64-v4"};
    return NAMES[set];
}

bool arn_instruction_set_is_usable(arn_instruction_set set)
{
#if defined(__x86_64__)
    const bool v3 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    if (set == ARN_SET_X86_64_V3)
        return v3;
#ifndef ARN_WITHOUT_V4
    if (set == ARN_SET_X86_64_V4)
        return v3 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
               __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512cd");
#endif
#endif
    return set == ARN_SET_BASELINE;
}

arn_status arn_choose_instruction_set(arn_context *context, arn_instruction_set *chosen)
{
    const char *forced = getenv("ARENITE_ISA");
    for (int set = ARN_SET_COUNT - 1; set >= 0; set--) {
        const bool wanted = !forced || !*forced || !strcmp(forced, arn_instruction_set_name(set));
        if (wanted && arn_instruction_set_is_usable(set)) {
            *chosen = set;
            return ARN_OK;
        }
    }
    return ARN_FAIL(context, ARN_BAD_INPUT,
                    "ARENITE_ISA is '%s'; expected baseline, x86-64-v3 or x86-64-v4, and one "
                    "that this processor has",
                    forced);
}

arn_status arn_backend_open(arn_context *context, int threads, arn_backend *backend)
{
    *backend = (arn_backend){0};
    ARN_TRY(arn_choose_instruction_set(context, &backend->instruction_set));
    return arn_team_create(context, threads > 0 ? threads : arn_team_default_size(1),
                           &backend->team);
}

arn_status arn_backend_use_device(arn_context *context, arn_device_kind kind, int index,
                                  arn_backend *backend)
{
    if (kind != ARN_DEVICE_CPU)
        return arn_device_open(context, kind, index, &backend->device);
    if (index != 0)
        return ARN_FAIL(context, ARN_UNAVAILABLE, "there is no cpu device number %d", index);
    return ARN_OK;
}

/* Ranks take their turns by scalars that each works out, so all must round alike. */
arn_status arn_backend_split(arn_context *context, arn_status status, arn_backend *backend)
{
    ARN_TRY(arn_context_agree(context, status));
    ARN_TRY(arn_split_open(context, backend->device, &backend->split));
    double lowest = -(double)backend->instruction_set;
    arn_split_sum(backend->split, &lowest, 1, 1);
    backend->instruction_set = (arn_instruction_set)-lowest;
    return ARN_OK;
}

void arn_backend_close(arn_backend *backend)
{
    arn_split_close(backend->split);
    backend->split = NULL;
    arn_device_close(backend->device);
    arn_team_destroy(backend->team);
    backend->device = NULL;
    backend->team = NULL;
}

void arn_backend_launch(const arn_backend *backend, const arn_kernel *kernel, arn_shape shape,
                        int rows, const void *arguments)
{
    const int bits = ((shape.block - 1) & ARN_BY_BLOCK) | (shape.width > 1 ? ARN_BY_WIDTH : 0) |
                     (shape.precise ? ARN_BY_PRECISION : 0) |
                     (shape.block > 4 ? ARN_BY_RADIUS & ~ARN_BY_BLOCK : 0);
    const int variant = bits & kernel->module->variant_bits;
    arn_device *device = backend->device;
    if (!device) {
        arn_team_run(backend->team, kernel->compiled[variant][backend->instruction_set], rows,
                     arguments);
    } else if (device->status == ARN_OK && rows > 0) {
        const int width = variant & ARN_BY_WIDTH ? shape.width : 1;
        const int groups = rows * (width > 1 ? width / ARN_PANEL : 1);
        device->status =
            device->operations->launch(device, kernel, variant, groups, width, arguments);
        device->launches++;
    }
}

void arn_backend_add_usage(const arn_backend *backend, arn_device_usage *sum)
{
    const arn_device *device = backend->device;
    if (!device)
        return;
    sum->launches += (double)device->launches;
    sum->waits += (double)device->waits;
    sum->bytes_moved += (double)device->bytes_moved;
    sum->most_bytes_held += (double)device->most_bytes_held;
}
