/* Cases, settings and wavelets. One that is accepted is also set up for its first step. */
#include "fuzz/harness.h"

#include <string.h>

const char *const FUZZED_FILES[] = {"wave.yaml",   "timelapse.yaml", "flow.yaml",
                                    "wavelet.txt", "match.yaml",     NULL};

arn_status read_fuzzed_file(arn_context *context, const char *path)
{
    arn_context_stop(context);
    if (strcmp(path, "flow.yaml") == 0)
        return arn_dns(context, path, &CASE_OPTIONS, "out");
    if (strcmp(path, "match.yaml") != 0)
        return arn_wave(context, strstr(path, ".yaml") ? path : "wave.yaml", &CASE_OPTIONS, "out");
    const char *const settings[] = {"ensemble.side_by_side=1"};
    const arn_match_options options = {sizeof options, &RUN_OPTIONS, .config = path,
                                       .setting_count = 1, .settings = settings};
    return arn_match(context, sample_model(), NULL, &options, "out", NULL);
}
