/* Checkpoints. Their hashes turn away all that a fuzzer makes, so a checkpoint that is refused is
 * given the right hashes and tried again, as if it had been forged. */
#include "core/hash.h"
#include "fuzz/harness.h"
#include "support/samples.h"

#include <stdlib.h>
#include <string.h>

enum {
    NAME_SIZE = 24,
    HEAD_SIZE = NAME_SIZE + sizeof(uint64_t)
};

const char *const FUZZED_FILES[] = {"stopped/run/SAMPLE.checkpoint",
                                    "stopped/wave/shot_0001.checkpoint",
                                    "stopped/flow/flow.checkpoint",
                                    "stopped/match/match.checkpoint/inputs-0-0",
                                    "stopped/match/match.checkpoint/run-0-0",
                                    "stopped/match/match.checkpoint/gradient-0-0",
                                    NULL};

static void forge_hashes(const char *path)
{
    size_t size = 0;
    char *bytes = read_file(path, &size);
    for (size_t at = strcspn(bytes, "\n") + 1; at + HEAD_SIZE <= size;) {
        uint64_t count, hash;
        memcpy(&count, bytes + at + NAME_SIZE, sizeof count);
        const bool has_floats = strstr(path, "wave") && !strchr("fs", bytes[at]);
        const size_t length = count * (has_floats ? sizeof(float) : sizeof(double));
        at += HEAD_SIZE;
        if (count > size || at + length + sizeof hash > size)
            break;
        hash = arn_hash(0, bytes + at, length);
        memcpy(bytes + at + length, &hash, sizeof hash);
        at += length + sizeof hash;
    }
    write_file(path, bytes, size);
    free(bytes);
}

static void stop(void *context, double done, const char *text)
{
    (void)done, (void)text;
    arn_context_stop(context);
}

static arn_status resume(arn_context *context, const char *path)
{
    arn_run_options run = RUN_OPTIONS;
    arn_case_options of_case = CASE_OPTIONS;
    run.resume = of_case.resume = true;
    arn_context_set_progress(context, stop, context);
    if (strstr(path, "/run/")) {
        run.max_step_days = 0.15; /* as it was run, to last until a checkpoint */
        return arn_run(context, sample_model(), &run, "stopped/run");
    }

    arn_context_stop(context);
    if (strstr(path, "/wave/"))
        return arn_wave(context, "wave.yaml", &of_case, "stopped/wave");
    if (strstr(path, "/flow/"))
        return arn_dns(context, "flow.yaml", &of_case, "stopped/flow");
    const arn_match_options options = {sizeof options, &run, .config = "match.yaml"};
    return arn_match(context, sample_model(), NULL, &options, "stopped/match", NULL);
}

arn_status read_fuzzed_file(arn_context *context, const char *path)
{
    const arn_status status = strstr(path, "/match/") ? ARN_BAD_INPUT : resume(context, path);
    if (status != ARN_BAD_INPUT)
        return status;
    forge_hashes(path);
    return resume(context, path);
}
