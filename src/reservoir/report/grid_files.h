/* The files of what does not change in a run. */
#ifndef ARN_RESERVOIR_REPORT_GRID_FILES_H
#define ARN_RESERVOIR_REPORT_GRID_FILES_H

#include "reservoir/report/case_files.h"

/* Writes CASE.EGRID, the geometry; CASE.INIT, the rock's properties; and CASE.WELLS.csv, the wells'
 * cells. */
arn_status arn_write_grid_files(const arn_case *files);

#endif
