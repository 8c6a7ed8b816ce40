/* The matrix of every residual against every parameter, at the deck as it is. */
#ifndef ARN_MATCH_JACOBIAN_H
#define ARN_MATCH_JACOBIAN_H

#include "match/running/runner.h"

/* The default for the linear solves of a matrix that is a result in itself. */
#define ARN_MATRIX_TOLERANCE 1e-8

/* It sets the residuals, and a row of the matrix for each. `method` is not ARN_SENSITIVITY_AUTO.
 * After differences, the runner is good for nothing else. */
arn_status arn_find_jacobian(arn_runner *runner, arn_sensitivity_method method, double tolerance,
                             double *residual, double *matrix);

#endif
