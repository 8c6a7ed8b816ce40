/* CASE.PRT: the account of a run, for a person to read. */
#ifndef ARN_RESERVOIR_REPORT_PRINT_FILE_H
#define ARN_RESERVOIR_REPORT_PRINT_FILE_H

#include "reservoir/report/case_files.h"
#include "reservoir/report/totals.h"

typedef struct arn_print_file {
    arn_output output;
    const arn_model *model;
    int warning_count;
} arn_print_file;

/* Writes the model's summary and warnings. Close `print->output` afterwards, whatever
 * the result. */
arn_status arn_print_file_open(arn_print_file *print, const arn_case *files);

void arn_print_file_log(arn_print_file *print, arn_log_level level, const char *text);

/* Adds a line at the end of each report step. */
arn_status arn_print_file_add(arn_print_file *print, const arn_snapshot *snapshot,
                              const arn_totals *totals);

/* Writes the totals and the count of errors. `failure` is NULL after a complete run. */
void arn_print_file_finish(arn_print_file *print, const arn_totals *totals,
                           const arn_counters *counters, const char *failure);

#endif
