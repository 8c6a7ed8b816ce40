/* Minimising within bounds, by L-BFGS with projected steps. It needs no library, so that every
 * build can match. */
#ifndef ARN_MATCH_METHODS_MINIMISE_H
#define ARN_MATCH_METHODS_MINIMISE_H

#include "core/arena.h"

typedef struct arn_objective {
    int size;
    double bound;      /* on each |x[i]| */
    double first_step; /* its greatest length */
    void *user;

    /* ARN_NO_CONVERGENCE at any point but the first shortens the step. */
    arn_status (*evaluate)(void *user, const double *x, double *value, double *gradient);

    /* The point last evaluated is the new iterate; the first time, it is the start. */
    arn_status (*accept)(void *user, bool *stop);
} arn_objective;

/* Goes on from x until `accept` stops it or no lower point is found. x is then a trial point, so
 * `accept` must keep what the caller wants. */
arn_status arn_minimise(arn_context *context, const arn_objective *objective, double *x);

#endif
