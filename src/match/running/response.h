/* The observed quantities as a function of a model's changes, with its derivatives.
 *
 * If the simulator is split, rank 0 makes the calls, and the other ranks follow it. */
#ifndef ARN_MATCH_RUNNING_RESPONSE_H
#define ARN_MATCH_RUNNING_RESPONSE_H

#include "match/derivatives/sweep.h"
#include "reservoir/report/vectors.h"

/* What a run to the deck's end records: each vector at each time, in the deck's units. */
typedef struct arn_forecast_plan {
    arn_vector_list vectors;
    int time_count;
    double *times; /* of the reports and the observations, rising */
} arn_forecast_plan;

arn_status arn_forecast_plan_create(arn_arena *arena, const arn_observations *observations,
                                    arn_forecast_plan *plan);

/* The numbers in a forecast. */
static inline size_t arn_forecast_size(const arn_forecast_plan *plan)
{
    return (size_t)plan->time_count * plan->vectors.count;
}

typedef struct arn_work_done {
    arn_counters counters; /* of the forward runs */
    int simulations, sensitivity_columns, sensitivity_iterations;
    double forward_seconds, sensitivity_seconds;
} arn_work_done;

void arn_add_work(arn_work_done *sum, const arn_work_done *more);

typedef struct arn_response_setup {
    const arn_observations *observations;
    double memory;      /* in bytes, for kept states and the columns of sweeps */
    const char *folder; /* for states beyond it */
    int table_change_count;
    const size_t *table_changes; /* as for arn_linear_step_create() */
} arn_response_setup;

typedef struct arn_response {
    arn_response_setup setup;
    arn_simulator *simulator;
    arn_run_plan plan; /* stops at each observation, and ends with the last */
    arn_trajectory trajectory;
    arn_linear_step step;
    arn_work_done work;
    int most_newton[2]; /* iterations that any run has needed, and any forecast; or 0 */
} arn_response;

/* A response must not be moved. Close it afterwards, whatever the result. */
arn_status arn_response_create(arn_arena *arena, arn_simulator *simulator,
                               const arn_response_setup *setup, arn_response *response);
void arn_response_close(arn_response *response);

/* On the other ranks: does as rank 0 does, until that dismisses them or a failure ends all work.
 * Rank 0 hears of any failure. `changes` is room for a model's. */
void arn_response_follow(arn_response *response, const arn_forecast_plan *plan, double *changes);
void arn_response_dismiss(const arn_response *response);

/* Sets `values` by observation, in SI units. With `keep`, the run can be differentiated. One that
 * needs far more work than any before it ends with ARN_NO_CONVERGENCE. */
arn_status arn_response_run(arn_response *response, const double *changes, bool keep,
                            double *values);

/* The same to the deck's end. `table` has a row of vectors for each of the plan's times. */
arn_status arn_response_forecast(arn_response *response, const double *changes,
                                 const arn_forecast_plan *plan, double *values, double *table);

/* For the latest run, which must have been kept. */
arn_status arn_response_sweep(arn_response *response, arn_sweep_direction direction,
                              const arn_columns *columns);

/* For differences: from now on every run takes the time steps of the one that is kept, and solves
 * them far more closely. */
arn_status arn_response_replay(arn_response *response);

#endif
