/* `esmda`: the ensemble smoother with multiple data assimilation (Emerick and Reynolds 2013).
 *
 * With X and R the members' departures from their means, over sqrt(members - 1), each iteration
 * moves a member by
 *
 *     dx = K (sqrt(a) e - r)        K = X R' (R R' + a I)^-1, localised
 *
 * where e is white noise, and the 1 / a of all iterations add up to 1. */
#ifndef ARN_MATCH_METHODS_ESMDA_H
#define ARN_MATCH_METHODS_ESMDA_H

#include "match/methods/localisation.h"
#include "match/methods/problem.h"

/* The members' residuals must be set. The last runs are forecasts. */
arn_status arn_esmda(arn_problem *problem, const arn_localisation *localisation);

#endif
