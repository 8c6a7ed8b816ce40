#include "reservoir/report/case_files.h"

#include "io/claim.h"
#include "io/folder.h"

/* The checkpoint goes first, as it counts on the others. ESMRY is a copy of the summary that OPM's
 * tools make, and then prefer to the original. */
static const char *const EXTENSIONS[] = {"checkpoint", "SMSPEC", "UNSMRY", "ESMRY", "EGRID",
                                         "INIT",       "UNRST",  "PRT",    "csv",   "WELLS.csv"};

const char *arn_case_file_name(const arn_case *files, const char *extension)
{
    return arn_arena_print(files->arena, "%s.%s", files->model->name, extension);
}

arn_status arn_case_clear(const arn_case *files)
{
    arn_context *context = files->arena->context;
    ARN_TRY(arn_keep_earlier_results(files->arena, files->folder,
                                     "*.SMSPEC *.UNSMRY *.EGRID *.INIT *.UNRST *.PRT *.csv"));
    ARN_TRY(arn_spare_foreign_file(files->arena, files->folder, arn_case_file_name(files, "csv"),
                                   "TIME,DATE,YEARS,"));
    ARN_TRY(arn_remove_file(context, files->folder, "run.json"));
    for (int i = 0; i < ARN_COUNT_OF(EXTENSIONS); i++) {
        const char *name = arn_case_file_name(files, EXTENSIONS[i]);
        if (!name)
            return ARN_NO_MEMORY;
        ARN_TRY(arn_remove_file(context, files->folder, name));
    }
    return ARN_OK;
}

arn_status arn_case_open(const arn_case *files, const char *extension, arn_output_mode mode,
                         arn_output *output)
{
    const char *name = arn_case_file_name(files, extension);
    if (!name)
        return ARN_NO_MEMORY;
    if (mode == ARN_OUTPUT_GROWING && files->is_resumed)
        mode = ARN_OUTPUT_RESUMED;
    arn_output_open(output, files->arena->context, files->folder, name, mode);
    return ARN_OK;
}
