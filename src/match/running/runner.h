/* A simulator as a forward model. */
#ifndef ARN_MATCH_RUNNING_RUNNER_H
#define ARN_MATCH_RUNNING_RUNNER_H

#include "match/parameters/parameters.h"
#include "match/running/forward.h"
#include "match/running/response.h"

typedef struct arn_runner_setup {
    const arn_observations *observations;
    const arn_parameters *parameters;
    const arn_forecast_plan *plan;
    arn_run_options options;
    double memory;
    const char *folder;
    bool splits; /* the model, among all ranks */
} arn_runner_setup;

typedef struct arn_runner {
    arn_arena arena;
    arn_runner_setup setup;
    arn_simulator *simulator;
    arn_response response;
    double *changes;
    double *slopes; /* by parameter: that of its bend, in the latest run */
    double *work;   /* by parameter */

    /* During a sweep. */
    const arn_columns *columns;
} arn_runner;

/* It shares the grid's set-up with `first`, unless that is NULL. A runner must not be moved. Close
 * it whatever the result, and the first one last. */
arn_status arn_runner_create(arn_context *context, const arn_runner_setup *setup,
                             const arn_runner *first, arn_runner *runner);
void arn_runner_close(arn_runner *runner);

arn_forward arn_runner_as_forward(arn_runner *runner);

#endif
