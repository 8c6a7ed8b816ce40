/* What limits a well besides its controls: the lift in its tubing, and its economics. */
#ifndef ARN_DECK_WELL_LIMITS_H
#define ARN_DECK_WELL_LIMITS_H

#include "core/controls.h"

#include <stdbool.h>

/* An axis of a rate or a fraction has the sum of some phases' rates, per that of others. */
typedef struct arn_lift_axis {
    unsigned counts, per; /* a bit for each phase */
    int count;
    const double *points; /* they rise */
} arn_lift_axis;

/* VFPPROD or VFPINJ. The latter has a single point on each of the last three axes. */
typedef struct arn_lift_table {
    int number; /* the deck's, which a later table may take over */
    bool of_injector;
    double datum_depth;
    arn_lift_axis axes[ARN_LIFT_AXES];
    double *pressures; /* at the datum; the first axis runs fastest */
} arn_lift_table;

typedef enum arn_economic_bound {
    ARN_LEAST_OIL,
    ARN_LEAST_GAS,
    ARN_LEAST_LIQUID,
    ARN_MOST_WATER_CUT,
    ARN_MOST_GAS_PER_OIL,
    ARN_MOST_WATER_PER_GAS,
    ARN_MOST_GAS_PER_LIQUID,
    ARN_ECONOMIC_BOUNDS
} arn_economic_bound;

/* What a ratio that is too high closes. */
typedef enum arn_workover {
    ARN_CLOSE_NOTHING,
    ARN_CLOSE_WORST,
    ARN_CLOSE_WORST_AND_BELOW,
    ARN_CLOSE_WELL
} arn_workover;

/* WECON. */
typedef struct arn_economics {
    double bound[ARN_ECONOMIC_BOUNDS]; /* 0 for none */
    arn_workover workover;
} arn_economics;

/* Why the simulator has closed a well, or some of its connections. */
typedef enum arn_closure {
    ARN_NOT_CLOSED,
    ARN_WORKED_OVER,
    ARN_UNECONOMIC,
    ARN_CANNOT_LIFT,
    ARN_CLOSURES
} arn_closure;

/* WTEST. */
typedef struct arn_well_tests {
    bool is_for[ARN_CLOSURES];
    double interval;
    int most;    /* 0 for no limit */
    int edition; /* counts the well's records, each of which allows `most` anew */
} arn_well_tests;

#endif
