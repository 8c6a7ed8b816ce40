/* Sensitivities of a kept run, for many columns at once.
 *
 * The forward method takes changes of the model through the steps to the observations. The adjoint
 * is its transpose: it takes weights on the observations back to the changes. All columns of a step
 * share its Jacobian and preconditioner, and are solved in tiles. */
#ifndef ARN_MATCH_DERIVATIVES_SWEEP_H
#define ARN_MATCH_DERIVATIVES_SWEEP_H

#include "match/derivatives/columns.h"
#include "match/derivatives/linear_step.h"

/* The columns are changes as in deck/changes.h, and observations in SI units. If they need more
 * than `memory` bytes, they take turns. It adds to `linear_iterations`, which counts a
 * tile once. */
arn_status arn_sweep(arn_linear_step *step, arn_sweep_direction direction,
                     const arn_columns *columns, double memory, int *linear_iterations);

#endif
