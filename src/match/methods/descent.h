/* `lbfgs` and `rml`. Each member minimises, by adjoint gradients,
 *
 *     (|residuals - e|^2 + |w|^2) / 2        at x = start + L w
 *
 * For a single model e is zero. In an ensemble it is white noise of the member's own, which makes
 * this randomised maximum likelihood (Oliver, He and Reynolds 1996; Kitanidis 1995). */
#ifndef ARN_MATCH_METHODS_DESCENT_H
#define ARN_MATCH_METHODS_DESCENT_H

#include "match/methods/problem.h"

arn_status arn_descend(arn_problem *problem);

#endif
