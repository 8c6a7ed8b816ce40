/* The prior: the change in ln(permeability) is S w, where w is white noise of unit variance.
 *
 * S smooths along each axis of the grid, and scales each cell to the prior's deviation. A match
 * moves w, so every change that it makes has the correlation of the rock. */
#ifndef ARN_MATCH_PRIOR_H
#define ARN_MATCH_PRIOR_H

#include "deck/model.h"

typedef struct arn_prior_shape {
    double deviation;
    double range[3]; /* in cells; the correlation has fallen to 5% at this distance */
} arn_prior_shape;

/* The noise has a number for each active cell, like the field. */
typedef struct arn_prior {
    const arn_grid *grid;
    int radius[3];
    double *taps[3]; /* by distance, up to the radius */
    double *scale;   /* by active cell */
    double *box[2];  /* work, by cell */
} arn_prior;

/* Fills in the members that are zero, from the statistics of the model's own permeability. */
arn_status arn_prior_estimate(arn_context *context, const arn_model *model, arn_prior_shape *shape);

arn_status arn_prior_create(arn_arena *arena, const arn_grid *grid, const arn_prior_shape *shape,
                            arn_prior *prior);

/* field = S noise */
void arn_prior_apply(const arn_prior *prior, const double *noise, double *field);

/* by_noise = S' by_field. The two may be one array. */
void arn_prior_apply_transposed(const arn_prior *prior, const double *by_field, double *by_noise);

#endif
