/* Eclipse's binary files and the rest of a folder of results, as reports and surveys read them. */
#include "core/context.h"
#include "fuzz/harness.h"

#include <string.h>

const char *const FUZZED_FILES[] = {
    "run/SAMPLE.EGRID",  "run/SAMPLE.INIT", "run/SAMPLE.UNRST",     "run/SAMPLE.SMSPEC",
    "run/SAMPLE.UNSMRY", "run/run.json",    "run/SAMPLE.WELLS.csv", NULL};

static void pass_over(void *user, const char *text, size_t length)
{
    (void)user, (void)text, (void)length;
}

static arn_status query_all(arn_context *context)
{
    static const char *const QUERIES[] = {
        "catalogue",       "summary?from=1",   "geometry?box=1,3,0,2,1,2",
        "geometry",        "cells?name=PERMX", "cells?name=SWAT&step=1&box=0,2,1,3,0,1",
        "table?name=wells"};
    arn_status status = ARN_OK;
    for (int k = 0; k < ARN_COUNT_OF(QUERIES); k++) {
        const arn_status own = arn_view_query(context, "run", QUERIES[k], pass_over, NULL);
        status = own != ARN_OK ? own : status;
    }
    return status;
}

arn_status read_fuzzed_file(arn_context *context, const char *path)
{
    const arn_status status = query_all(context);
    if (!strstr(path, "EGRID") && !strstr(path, "INIT") && !strstr(path, "UNRST"))
        return status;
    arn_context_stop(context);
    return arn_wave(context, "timelapse.yaml", &CASE_OPTIONS, "out");
}
