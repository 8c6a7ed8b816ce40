/* The summary: CASE.SMSPEC and CASE.UNSMRY, and the same table as CASE.csv. */
#ifndef ARN_RESERVOIR_REPORT_SUMMARY_H
#define ARN_RESERVOIR_REPORT_SUMMARY_H

#include "io/csv_writer.h"
#include "reservoir/report/case_files.h"
#include "reservoir/report/vectors.h"

typedef struct arn_summary {
    arn_output output; /* UNSMRY */
    arn_csv_writer csv;
    const arn_model *model;
    arn_vector_list vectors;
    double *values;
    float *row;
    int row_count;
    int report_step; /* of the latest row */
} arn_summary;

/* Close `summary->output` and `summary->csv` afterwards, whatever the result. */
arn_status arn_summary_open(arn_summary *summary, const arn_case *files, arn_vector_list vectors);

/* Adds a row for a time step, or, under RPTONLY, for the last of a report step. */
arn_status arn_summary_add(arn_summary *summary, const arn_snapshot *snapshot);

/* Adds a row of given values, in the deck's units. */
arn_status arn_summary_add_values(arn_summary *summary, double time, int report_step,
                                  const double *values);

#endif
