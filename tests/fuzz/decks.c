/* Decks. One that is accepted is also written back, and set up for its first step. */
#include "deck/model.h"
#include "fuzz/harness.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_CELLS = 1000
};

const char *const FUZZED_FILES[] = {"SAMPLE.DATA", NULL};

static arn_status write_and_read_back(arn_context *context, const arn_model *model)
{
    ARN_TRY(arn_model_write(context, model, 0, NULL, NULL, "out/copy"));
    arn_model *copy = NULL;
    const arn_status status = arn_model_read(context, "out/copy/SAMPLE.DATA", &copy);
    if (status == ARN_BAD_INPUT ||
        (copy && (copy->grid.active_count != model->grid.active_count ||
                  copy->report_step_count != model->report_step_count))) {
        fprintf(stderr, "the written deck differs: %s\n", arn_context_message(context));
        abort();
    }
    arn_model_destroy(copy);
    return status;
}

static arn_status use(arn_context *context, const arn_model *model)
{
    arn_model_describe(context, model);
    if (model->grid.cell_count > MOST_CELLS)
        return ARN_OK;
    ARN_TRY(write_and_read_back(context, model));
    arn_context_stop(context);
    return arn_run(context, model, &RUN_OPTIONS, "out");
}

arn_status read_fuzzed_file(arn_context *context, const char *path)
{
    arn_model *model = NULL;
    ARN_TRY(arn_model_read(context, path, &model));
    const arn_status status = use(context, model);
    arn_model_destroy(model);
    return status;
}
