/* Choosing time steps, and the state from which each starts its iterations.
 *
 * Both come from extrapolating the last steps. With steps dt after dt0, backward Euler's error is
 * about dt / (dt + dt0) times the amount by which a straight line misses. */
#ifndef ARN_RESERVOIR_STEPPER_H
#define ARN_RESERVOIR_STEPPER_H

#include "reservoir/system.h"
#include "reservoir/transients.h"

typedef struct arn_stepper {
    arn_system *system;
    double tolerance;
    double *latest, *earlier, *earliest;                            /* the last three states */
    double (*latest_rate)[ARN_PHASES], (*earlier_rate)[ARN_PHASES]; /* by well */
    double last_step, step_before;
    int smooth_steps;   /* taken since the last upheaval of wells or sides */
    double smooth_time; /* that they took */
    int calm_steps;     /* since any change: pressures and rates jump even at a mild one */
    double report_length;
    double proposal;
} arn_stepper;

arn_status arn_stepper_create(arn_arena *arena, arn_system *system, double tolerance,
                              arn_stepper *stepper);

/* Starts from the system's state. */
void arn_stepper_reset(arn_stepper *stepper);

/* Call before the first step of a report step. `previous` is NULL for the first. */
void arn_stepper_enter(arn_stepper *stepper, const arn_report_step *previous,
                       const arn_report_step *next);

/* A step of at most `limit` seconds that divides the `remaining` time evenly. */
double arn_stepper_choose(const arn_stepper *stepper, double remaining, double limit);

/* Sets the system's state to a guess for the end of a step, with that step's limits on Rs. */
void arn_stepper_predict(const arn_stepper *stepper, const arn_report_step *settings, double step);

/* The system holds the solution of a step that took `iterations` of Newton's method. */
void arn_stepper_accept(arn_stepper *stepper, double step, int iterations);

/* Returns false if the step cannot usefully be shortened any more. */
bool arn_stepper_reject(arn_stepper *stepper, double step);

/* Call after a change of settings has been applied. A mild one keeps the trend of the saturations,
 * and shortens the next step only as far as its size asks. Any other starts afresh. */
void arn_stepper_notice(arn_stepper *stepper, arn_transient transient);

#endif
