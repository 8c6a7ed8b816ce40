/* A default prior, from the statistics of the deck's own permeability. */
#ifndef ARN_MATCH_PARAMETERS_VARIOGRAM_H
#define ARN_MATCH_PARAMETERS_VARIOGRAM_H

#include "match/parameters/smoother.h"

/* The deviation is that of a change in ln k. */
arn_status arn_estimate_prior(arn_context *context, const arn_grid *grid, double *deviation,
                              arn_correlation *correlation);

#endif
