/* Observations, checked against a model and in SI units. */
#ifndef ARN_MATCH_OBSERVATIONS_H
#define ARN_MATCH_OBSERVATIONS_H

#include "arenite/match.h"
#include "reservoir/quantity.h"

typedef struct arn_observation {
    const char *keyword;   /* in upper case */
    arn_quantity quantity; /* a surface rate or total, a water cut, WBHP or FPR */
    double time;           /* after the start and within the run; a report time exactly, if near */
    double value, error;   /* the error is a standard deviation, and positive */
    int line;
} arn_observation;

struct arn_observations {
    arn_arena arena; /* owns this struct and all that it points to */
    const arn_model *model;
    const char *path;
    int count;              /* one or more */
    arn_observation *items; /* by time, and in the file's order within a time */
};

#endif
