/* The prior: parameters differ from their start by L w, where w is white noise of unit variance.
 * A match moves w, so every change that it makes has the correlation of the rock.
 *
 * The noise has a number for each parameter, which a field smooths, and then one for each
 * realization, which weighs its departure from their mean. */
#ifndef ARN_MATCH_PARAMETERS_PRIOR_H
#define ARN_MATCH_PARAMETERS_PRIOR_H

#include "match/parameters/parameters.h"

typedef struct arn_prior_part {
    arn_smoother smoother; /* of a field */
    double deviation;      /* of the part that comes from the block's own noise */
    bool is_sampled;       /* the realizations differ in it */
} arn_prior_part;

typedef struct arn_prior {
    const arn_parameters *parameters;
    int size, noise_size;
    size_t work_size;
    arn_prior_part *parts; /* by block */
    int sample_count;
    double *departures; /* a row for each realization */
} arn_prior;

/* Where the samples differ, their covariance makes up the share `weight` of the prior's. */
arn_status arn_prior_create(arn_arena *arena, const arn_parameters *parameters, int sample_count,
                            double *const *samples, double weight, arn_prior *prior);

/* x = L noise */
void arn_prior_apply(const arn_prior *prior, double *work, const double *noise, double *x);

/* x = start + L noise */
void arn_prior_move(const arn_prior *prior, double *work, const double *start, const double *noise,
                    double *x);

/* by_noise = L' by_x */
void arn_prior_apply_transposed(const arn_prior *prior, double *work, const double *by_x,
                                double *by_noise);

#endif
