/* The linear systems of chosen time steps, as Matrix Market files in the folder `jacobians`. */
#ifndef ARN_RESERVOIR_REPORT_JACOBIANS_H
#define ARN_RESERVOIR_REPORT_JACOBIANS_H

#include "reservoir/cells.h"
#include "reservoir/report/case_files.h"

/* Removes the systems that an earlier run saved, and nothing else. */
arn_status arn_jacobians_clear(const arn_case *files);

/* Writes the Jacobian and the residual. Time steps count from 1. */
arn_status arn_jacobians_save(const arn_case *files, const arn_cells *cells, int time_step);

#endif
