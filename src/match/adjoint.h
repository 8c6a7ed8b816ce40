/* The gradient of a function G of a run by each cell's log-permeability, in one backward pass.
 *
 * With R^n = 0 the equations of step n and u^n its unknowns, from the last step to the first:
 *
 *     (dR^n/du^n)' L^n = dG/du^n - (dR^n+1/du^n)' L^n+1,      dG/da -= (dR^n/da)' L^n
 *
 * A step depends on the one before through the old amounts, the heads and potentials of the wells,
 * the means at which reservoir rates are measured, and the limits on Rs. All are included. */
#ifndef ARN_MATCH_ADJOINT_H
#define ARN_MATCH_ADJOINT_H

#include "match/trajectory.h"

/* The derivatives of G by what one step reports. */
typedef struct arn_well_seed {
    double rate[ARN_DIRECTIONS][ARN_PHASES];
    double pressure;
} arn_well_seed;

typedef struct arn_step_seed {
    arn_well_seed *wells;
    double mean_pressure;
} arn_step_seed;

/* Adds to a zeroed seed. It is called for each step, from the last to the first. */
typedef void arn_seed_function(void *user, const arn_kept_step *step, arn_step_seed *seed);

/* Members named by_x are derivatives of G by x. */
typedef struct arn_adjoint {
    const arn_trajectory *trajectory;
    double reduction; /* asked of a linear solve, and more where the step has a seed */
    int linear_iterations;

    arn_step_seed seed;
    double *multiplier; /* L */
    double *by_state;
    double (*by_rate)[ARN_PHASES];      /* by link */
    double (*by_well_rate)[ARN_PHASES]; /* through the groups' limits */

    /* For the step last solved. */
    double *by_head, *by_potential;
    dual by_means;
    double *by_limit; /* by node; NULL if the model has no DRSDT */

    double *by_old_head; /* `by_head`, with what the potentials add to it */
    double *limit_terms; /* two vectors, of which the component BY_GAS counts */
    double *gradient;    /* by node */
} arn_adjoint;

arn_status arn_adjoint_create(arn_arena *arena, const arn_trajectory *trajectory,
                              arn_adjoint *adjoint);

/* For the run that the trajectory holds. `gradient` is by active cell. */
arn_status arn_adjoint_solve(arn_adjoint *adjoint, arn_seed_function *seed, void *user,
                             double *gradient);

#endif
