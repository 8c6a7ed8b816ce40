/* CASE.checkpoint: where a run has got to, and how long its growing files were at that point. */
#ifndef ARN_RESERVOIR_REPORT_CHECKPOINT_H
#define ARN_RESERVOIR_REPORT_CHECKPOINT_H

#include "reservoir/report/print_file.h"
#include "reservoir/report/restart.h"
#include "reservoir/report/summary.h"
#include "reservoir/simulator.h"

enum {
    ARN_GROWING_FILES = 4
};

typedef struct arn_reports {
    arn_case files;
    arn_print_file print;
    arn_summary summary;
    arn_restart restart;
    arn_totals totals;
} arn_reports;

/* What the reports were like at a checkpoint. */
typedef struct arn_bookmark {
    off_t length[ARN_GROWING_FILES];
    int warning_count, row_count, summary_report_step;
    double initially_in_place[ARN_PHASES];
} arn_bookmark;

/* For a step that is resumable, and whose reports have been flushed. All ranks call it together,
 * and the first writes. */
arn_status arn_checkpoint_save(arn_reports *reports, arn_simulator *simulator);

bool arn_checkpoint_exists(const arn_case *files);
arn_status arn_checkpoint_remove(const arn_case *files);

typedef enum arn_earlier_run {
    ARN_NOTHING_TO_RESUME,
    ARN_RUN_IS_PARTLY_DONE,
    ARN_RUN_IS_COMPLETE
} arn_earlier_run;

/* Puts a simulator that has been reset where the checkpoint was taken, if there is one. It refuses
 * that of another deck or other settings, and changes no file. */
arn_status arn_checkpoint_load(const arn_case *files, arn_simulator *simulator,
                               arn_bookmark *bookmark, arn_earlier_run *found);

/* Takes what was written after the checkpoint out of reports that are open. */
arn_status arn_checkpoint_rewind(arn_reports *reports, const arn_bookmark *bookmark);

#endif
