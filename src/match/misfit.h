/* The misfit of a run, the mean of ((simulated - observed) / error)^2, and its gradient. */
#ifndef ARN_MATCH_MISFIT_H
#define ARN_MATCH_MISFIT_H

#include "match/adjoint.h"
#include "match/observations.h"

/* What a run gave for an observation. */
typedef struct arn_simulated {
    double value;
    double divisor; /* of a ratio */
} arn_simulated;

typedef struct arn_misfit {
    const arn_observations *observations;
    arn_simulator *simulator;
    arn_run_plan plan; /* stops at each observation, and ends with the last */
    arn_trajectory trajectory;
    arn_adjoint adjoint;
    arn_simulated *simulated;
    int cursor;              /* into the observations */
    arn_well_seed *by_total; /* of the steps already passed on the way back */
} arn_misfit;

/* A misfit must not be moved. */
arn_status arn_misfit_create(arn_arena *arena, arn_simulator *simulator,
                             const arn_observations *observations, arn_misfit *misfit);

/* Runs the model with exp(log_multiplier[a]) times the permeability in active cell a. */
arn_status arn_misfit_evaluate(arn_misfit *misfit, const double *log_multiplier, double *value);

/* The gradient of the latest evaluation by log_multiplier. */
arn_status arn_misfit_gradient(arn_misfit *misfit, double *gradient);

#endif
