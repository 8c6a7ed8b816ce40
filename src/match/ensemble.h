/* Where the members of a match start: at the deck, at the user's realizations, or at draws from the
 * prior. */
#ifndef ARN_MATCH_ENSEMBLE_H
#define ARN_MATCH_ENSEMBLE_H

#include "match/methods/problem.h"
#include "match/study.h"

/* Reads the realizations. All of them shape the prior, however many become members. */
arn_status arn_study_prior(arn_study *study, arn_prior *prior);

/* Gives the problem its members, and drops those whose realization cannot be read. */
arn_status arn_place_members(const arn_study *study, arn_problem *problem);

/* Of all that the results depend on. Threads and memory are not part of that. */
uint64_t arn_match_fingerprint(const arn_study *study, const arn_problem *problem);

#endif
