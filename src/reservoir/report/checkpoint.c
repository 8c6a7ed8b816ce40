#include "reservoir/report/checkpoint.h"

#include "arenite/ranks.h"
#include "io/folder.h"
#include "io/record.h"

#include <limits.h>
#include <string.h>
#include <sys/stat.h>

static const char FORMAT[] = "Arenite checkpoint, format 1";
static const char *const GROWING[ARN_GROWING_FILES] = {"PRT", "UNSMRY", "csv", "UNRST"};

static arn_output *growing_file(arn_reports *reports, int index)
{
    arn_output *const outputs[] = {&reports->print.output, &reports->summary.output,
                                   &reports->summary.csv.output, &reports->restart.output};
    return outputs[index];
}

/* Returns whether the archive is of this deck and these settings. */
static bool archive_fingerprint(arn_archive *archive, const arn_simulator *simulator)
{
    const uint64_t own = arn_simulator_fingerprint(simulator);
    return arn_archive_hash(archive, "fingerprint", own << 32 | own >> 32); /* high half first */
}

static void archive_bookmark(arn_archive *archive, arn_bookmark *mark)
{
    for (int k = 0; k < ARN_GROWING_FILES; k++)
        mark->length[k] = arn_archive_count(archive, GROWING[k], mark->length[k], 1LL << 53);
    mark->warning_count = (int)arn_archive_count(archive, "warnings", mark->warning_count, INT_MAX);
    mark->row_count = (int)arn_archive_count(archive, "summary rows", mark->row_count, INT_MAX);
    mark->summary_report_step =
        (int)arn_archive_count(archive, "summary reports", mark->summary_report_step + 1, INT_MAX) -
        1;
    ARN_ARCHIVE(archive, "initially in place", mark->initially_in_place);
}

arn_status arn_checkpoint_save(arn_reports *reports, arn_simulator *simulator)
{
    const arn_case *files = &reports->files;
    arn_bookmark mark = {.warning_count = reports->print.warning_count,
                         .row_count = reports->summary.row_count,
                         .summary_report_step = reports->summary.report_step};
    for (int k = 0; k < ARN_GROWING_FILES; k++)
        mark.length[k] = growing_file(reports, k)->written;
    memcpy(mark.initially_in_place, reports->totals.initially_in_place,
           sizeof mark.initially_in_place);

    const char *name = arn_case_file_name(files, "checkpoint");
    if (!name)
        return ARN_NO_MEMORY;
    arn_archive archive;
    if (arn_context_rank(files->arena->context) > 0)
        arn_archive_pretend(&archive, files->arena->context);
    else
        arn_archive_write(&archive, files->arena->context, files->folder, name, FORMAT);
    archive_fingerprint(&archive, simulator);
    archive_bookmark(&archive, &mark);
    arn_simulator_archive(simulator, &archive);
    return arn_archive_close(&archive);
}

arn_status arn_checkpoint_remove(const arn_case *files)
{
    const char *name = arn_case_file_name(files, "checkpoint");
    return name ? arn_remove_file(files->arena->context, files->folder, name) : ARN_NO_MEMORY;
}

static const char *path_of(const arn_case *files, const char *extension)
{
    return arn_arena_print(files->arena, "%s/%s.%s", files->folder, files->model->name, extension);
}

bool arn_checkpoint_exists(const arn_case *files)
{
    const char *path = path_of(files, "checkpoint");
    return path && stat(path, &(struct stat){0}) == 0;
}

static arn_status refuse_other_run(const arn_case *files)
{
    return ARN_FAIL(
        files->arena->context, ARN_BAD_INPUT,
        "%s: the run there is of another deck, or had other settings; expected the same "
        "ones, or a start afresh without resuming",
        files->folder);
}

static arn_status check_lengths(const arn_case *files, const arn_bookmark *mark)
{
    for (int k = 0; k < ARN_GROWING_FILES; k++) {
        const char *path = path_of(files, GROWING[k]);
        struct stat found;
        if (!path)
            return ARN_NO_MEMORY;
        if (stat(path, &found) != 0 || found.st_size < mark->length[k])
            return ARN_FAIL(files->arena->context, ARN_BAD_INPUT,
                            "%s: missing or cut short; expected it as the run left it, or a start "
                            "afresh without resuming",
                            path);
    }
    return ARN_OK;
}

arn_status arn_checkpoint_load(const arn_case *files, arn_simulator *simulator,
                               arn_bookmark *bookmark, arn_earlier_run *found)
{
    const char *path = path_of(files, "checkpoint");
    const bool exists = arn_checkpoint_exists(files);
    ARN_TRY(arn_arena_status(files->arena));
    if (!exists) {
        arn_record_state earlier;
        ARN_TRY(arn_record_inspect(files->arena, files->folder, "run",
                                   arn_simulator_fingerprint(simulator), &earlier));
        *found = earlier.is_complete ? ARN_RUN_IS_COMPLETE : ARN_NOTHING_TO_RESUME;
        return earlier.is_complete && !earlier.is_same ? refuse_other_run(files) : ARN_OK;
    }

    *found = ARN_RUN_IS_PARTLY_DONE;
    arn_archive archive;
    arn_archive_read(&archive, files->arena->context, path, FORMAT);
    const bool is_same = archive_fingerprint(&archive, simulator);
    if (is_same) {
        archive_bookmark(&archive, bookmark);
        arn_simulator_archive(simulator, &archive);
        arn_archive_end(&archive);
    }
    ARN_TRY(arn_archive_close(&archive));
    return is_same ? check_lengths(files, bookmark) : refuse_other_run(files);
}

arn_status arn_checkpoint_rewind(arn_reports *reports, const arn_bookmark *bookmark)
{
    reports->print.warning_count = bookmark->warning_count;
    reports->summary.row_count = bookmark->row_count;
    reports->summary.report_step = bookmark->summary_report_step;
    memcpy(reports->totals.initially_in_place, bookmark->initially_in_place,
           sizeof bookmark->initially_in_place);
    for (int k = 0; k < ARN_GROWING_FILES; k++)
        ARN_TRY(arn_output_cut(growing_file(reports, k), bookmark->length[k]));
    return ARN_OK;
}
