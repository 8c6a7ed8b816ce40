/* The result files of one case: one folder and one base name. */
#ifndef ARN_RESERVOIR_REPORT_CASE_FILES_H
#define ARN_RESERVOIR_REPORT_CASE_FILES_H

#include "deck/model.h"
#include "io/output.h"

typedef struct arn_case {
    arn_arena *arena; /* lasts as long as the files are open */
    const arn_model *model;
    const char *folder;
    bool is_resumed; /* so that growing files are not begun afresh */
} arn_case;

/* Removes what an earlier run of the case left in the folder, which must have been claimed. */
arn_status arn_case_clear(const arn_case *files);

/* The base name with `extension`, or NULL when out of memory. */
const char *arn_case_file_name(const arn_case *files, const char *extension);

/* Fails only when out of memory: other failures show when the output is flushed or closed. */
arn_status arn_case_open(const arn_case *files, const char *extension, arn_output_mode mode,
                         arn_output *output);

static inline double arn_in_deck_units(const arn_model *model, arn_dimension dimension,
                                       double value)
{
    return value / arn_unit_in_si(model->units, dimension);
}

#endif
