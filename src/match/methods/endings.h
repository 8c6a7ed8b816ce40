/* When a method that descends should stop, and how far it has come. */
#ifndef ARN_MATCH_METHODS_ENDINGS_H
#define ARN_MATCH_METHODS_ENDINGS_H

#include "match/methods/problem.h"

/* Such as "the misfit levelled off". NULL while it is going. */
const char *arn_describe_ending(arn_ending ending);

/* The target in force. */
double arn_target_misfit(const arn_problem *problem);

/* Sets the member's ending after a new iterate, and tells of it if the member is the only one.
 * `patience` is the number of iterations over which a slow fall shows. */
arn_status arn_judge_iterate(const arn_problem *problem, arn_member *member, int patience);

#endif
