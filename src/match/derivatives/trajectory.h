/* The states of a forward run, kept for its derivatives. Jacobians are assembled again
 * from them. */
#ifndef ARN_MATCH_DERIVATIVES_TRAJECTORY_H
#define ARN_MATCH_DERIVATIVES_TRAJECTORY_H

#include "reservoir/simulator_parts.h"

typedef struct arn_kept_step {
    double time, step;
    const arn_report_step *settings;
    arn_field field;      /* at the step's end */
    double *state;        /* in the back end's memory, or NULL if it is in the file */
    double *head;         /* as the wells have them */
    double *given;        /* by aquifer, at the step's end */
    double *potential;    /* by well and phase */
    arn_well_mode *modes; /* by well */
} arn_kept_step;

/* Start with the first four members, and the rest zero. Step 0 is the initial state. */
typedef struct arn_trajectory {
    arn_arena *arena;
    arn_simulator *simulator;
    double memory;      /* in bytes; further states go to a file without a name */
    const char *folder; /* for that file */

    int count;
    arn_kept_step *steps;
    FILE *file;
    double *staged; /* the simulator's state, on its way to or from the file */
} arn_trajectory;

/* Call with each snapshot of a run. The initial state starts afresh, in the same memory. */
arn_status arn_trajectory_keep(arn_trajectory *trajectory, const arn_snapshot *snapshot);

/* Puts the simulator's state, settings and wells back to the end of step n. Nothing
 * is evaluated. */
arn_status arn_trajectory_restore(const arn_trajectory *trajectory, int n);

void arn_trajectory_close(arn_trajectory *trajectory);

#endif
