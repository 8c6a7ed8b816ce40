/* Observations, as CSV and in ERT's format. */
#include "match/observed/observations.h"
#include "fuzz/harness.h"

#include <math.h>
#include <stdlib.h>

const char *const FUZZED_FILES[] = {"observations.csv", "observations.txt", NULL};

arn_status read_fuzzed_file(arn_context *context, const char *path)
{
    const arn_model *model = sample_model();
    const double end = model->report_steps[model->report_step_count - 1].end_time;
    arn_observations *observations = NULL;
    ARN_TRY(arn_observations_read(context, model, path, &observations));
    for (int k = 0; k < observations->count; k++) {
        const arn_observation *item = &observations->items[k];
        if (!(item->time > 0 && item->time <= end && isfinite(item->value) && item->error > 0))
            abort();
    }
    arn_observations_destroy(observations);
    return ARN_OK;
}
