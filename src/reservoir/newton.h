/* Newton's method for one time step. */
#ifndef ARN_RESERVOIR_NEWTON_H
#define ARN_RESERVOIR_NEWTON_H

#include "arenite/run.h"
#include "linalg/series.h"
#include "reservoir/simulator.h"
#include "reservoir/system.h"

typedef struct arn_newton {
    arn_system *system;
    arn_series solver;
    arn_residual_size tolerance;
    double *correction;
    double step_at_update; /* of the pressure system */
    arn_counters *counters;
    arn_system_observer *observer; /* may be NULL */
    void *observer_user;
} arn_newton;

typedef struct arn_newton_result {
    bool converged; /* if not, try a shorter step */
    int iterations;
    arn_residual_size residual;
} arn_newton_result;

arn_status arn_newton_create(arn_arena *arena, arn_system *system, const arn_run_options *options,
                             arn_counters *counters, arn_newton *newton);

/* Forgets earlier steps, so that a run does not depend on those before it. */
void arn_newton_reset(arn_newton *newton);

/* The pressure system's storage term goes with 1 / step, so a very different step renews it. */
void arn_newton_expect_step(arn_newton *newton, double step);

/* Starts from the system's state. On convergence that is the solution, with its properties and
 * flows up to date. */
arn_status arn_newton_solve(arn_newton *newton, double step, arn_newton_result *result);

#endif
