#include "backend/backend.h"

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
    if (set == ARN_SET_X86_64_V4)
        return v3 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
               __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512cd");
#endif
    return set == ARN_SET_BASELINE;
}

static arn_status choose_instruction_set(arn_context *context, arn_instruction_set *chosen)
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
    ARN_TRY(choose_instruction_set(context, &backend->instruction_set));
    return arn_team_create(context, threads > 0 ? threads : arn_team_default_size(),
                           &backend->team);
}

void arn_backend_close(arn_backend *backend)
{
    arn_team_destroy(backend->team);
    backend->team = NULL;
}

double arn_partials_sum(const double *partials, int rows, int count, int which)
{
    double by_lane[ARN_SLICE] = {0};
    for (long row = 0; row < rows; row++)
        for (int lane = 0; lane < ARN_SLICE; lane++)
            by_lane[lane] += partials[(row * count + which) * ARN_SLICE + lane];
    double sum = 0;
    for (int lane = 0; lane < ARN_SLICE; lane++)
        sum += by_lane[lane];
    return sum;
}

double arn_partials_max(const double *partials, int rows, int count, int which)
{
    double largest = 0;
    for (long row = 0; row < rows; row++)
        for (int lane = 0; lane < ARN_SLICE; lane++) {
            const double value = partials[(row * count + which) * ARN_SLICE + lane];
            largest = value > largest ? value : largest;
        }
    return largest;
}
