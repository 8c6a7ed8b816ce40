/* Observations, checked against a model and in SI units. */
#ifndef ARN_MATCH_OBSERVED_OBSERVATIONS_H
#define ARN_MATCH_OBSERVED_OBSERVATIONS_H

#include "arenite/match.h"
#include "io/date_text.h"
#include "reservoir/quantity.h"

typedef struct arn_observation {
    const char *keyword;   /* in upper case */
    arn_quantity quantity; /* a surface rate, total or ratio, WBHP, FPR or BPR */
    double time;           /* after the start and within the run; a report time exactly, if near */
    double value, error;   /* the error is a standard deviation, and positive */
    int row;               /* its place, from 0, in the order of input */
    int vector;            /* from 0; those of one keyword and subject share it */
} arn_observation;

struct arn_observations {
    arn_arena arena; /* owns this struct and all that it points to */
    const arn_model *model;
    const char *path;       /* NULL for the deck's own history */
    int count;              /* one or more */
    arn_observation *items; /* by time, and in the order of input within a time */
    int vector_count;
};

/* An error is the larger of `relative` times the value and `least`, in the deck's units. NAN
 * leaves either at its default. */
typedef struct arn_error_rule {
    const char *keyword;
    double relative, least;
} arn_error_rule;

/* Zero gives the defaults. */
typedef struct arn_observation_rules {
    const char *path; /* NULL for the deck's own history */
    bool knows_date_order;
    arn_date_order date_order;
    double until; /* later ones are left out */
    int pattern_count;
    const char **patterns; /* with any, only the keywords or vectors that match one are kept */

    /* For observations that come without an error. */
    double relative_error;
    int error_rule_count;
    arn_error_rule *error_rules;
} arn_observation_rules;

arn_status arn_observations_gather(arn_context *context, const arn_model *model,
                                   const arn_observation_rules *rules,
                                   arn_observations **observations);

/* Whether a keyword, in upper case, is one that can be observed. */
bool arn_can_observe(const char *keyword, arn_quantity *quantity);

/* Such as WOPR:P1. NULL if out of memory. */
const char *arn_observation_name(arn_arena *arena, const arn_model *model,
                                 const arn_observation *item);

static inline double arn_observation_unit(const arn_model *model, const arn_observation *item)
{
    return arn_unit_in_si(model->units, item->quantity.dimension);
}

#endif
