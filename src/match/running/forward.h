/* The model as a method sees it: parameters in, and residuals out.
 *
 * A residual is (simulated - observed) / error, and a misfit is the mean of their squares. */
#ifndef ARN_MATCH_RUNNING_FORWARD_H
#define ARN_MATCH_RUNNING_FORWARD_H

#include "core/context.h"
#include "match/derivatives/columns.h"

typedef struct arn_model_run {
    const double *x;
    const float *remainder; /* as for arn_make_changes() */
    bool keep;              /* for sweeps */
    double *residual;
    double *forecast; /* or NULL to stop at the last observation */
} arn_model_run;

/* One for each worker. */
typedef struct arn_forward {
    arn_context *context;
    void *self;

    /* After ARN_NO_CONVERGENCE, all that the run did not reach is NAN. */
    arn_status (*run)(void *self, const arn_model_run *trial);

    /* With the derivatives of the latest run, which must have been kept. */
    arn_status (*sweep)(void *self, arn_sweep_direction direction, const arn_columns *columns);
} arn_forward;

#endif
