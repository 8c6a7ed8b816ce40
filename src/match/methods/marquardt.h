/* `lm`: Levenberg and Marquardt's method for (|r|^2 + |w|^2) / 2, at x = start + L w.
 *
 * An iteration finds G = dr/dw, between two bases, and then steps by
 *
 *     (G' G + m I) dw = -(G' r + w)        m >= 1
 *
 * G costs far more than a run. So it takes steps for as long as they gain, and after each one
 * corrects G by Broyden's rule. */
#ifndef ARN_MATCH_METHODS_MARQUARDT_H
#define ARN_MATCH_METHODS_MARQUARDT_H

#include "match/methods/basis.h"
#include "match/methods/problem.h"

typedef struct arn_marquardt_plan {
    arn_basis data, noise;
    arn_sweep_direction direction;
} arn_marquardt_plan;

/* For the problem's one member, whose residuals are set. */
arn_status arn_marquardt(arn_problem *problem, const arn_marquardt_plan *plan);

#endif
