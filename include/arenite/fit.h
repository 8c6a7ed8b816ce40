/* A model's misfit as a function of its parameters, for optimisers of the caller's own.
 *
 * A parameter is the logarithm of a multiplier, or the shift of a saturation, so zeros are the deck
 * as it is. It may take any value: from half way to a bound on, it is bent smoothly to
 * stay inside. */
#ifndef ARENITE_FIT_H
#define ARENITE_FIT_H

#include "arenite/match.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct arn_fit arn_fit;

/* Takes the parameters and observations that arn_match() would. `options` may be NULL. States
 * beyond the memory budget go into a nameless file in the folder `scratch`, which must exist. The
 * model and the context, which must be on its own, must outlive the fit, whose calls leave their
 * messages there. */
arn_status arn_fit_create(arn_context *context, const arn_model *model,
                          const arn_match_options *options, const char *scratch, arn_fit **fit);

/* Accepts NULL. */
void arn_fit_destroy(arn_fit *fit);

/* The lengths of the arrays below: of parameters and gradients, of residuals, and of noise. */
int arn_fit_parameter_count(const arn_fit *fit);
int arn_fit_observation_count(const arn_fit *fit);
int arn_fit_noise_count(const arn_fit *fit);

/* Start from ARN_FIT_PARAMETER_INIT. The texts last until the fit's next call. */
typedef struct arn_fit_parameter {
    size_t size;
    const char *kind;    /* as the settings spell it, such as "permeability" */
    const char *subject; /* such as "12,3,1", "layer 2" or a fault's name */
    double low, high;    /* the bounds */
    double deviation;    /* of the prior */
    bool is_shift;
} arn_fit_parameter;

#define ARN_FIT_PARAMETER_INIT ((arn_fit_parameter){.size = sizeof(arn_fit_parameter)})

/* Start from ARN_FIT_OBSERVATION_INIT. They are in the order of time, and in the deck's units. */
typedef struct arn_fit_observation {
    size_t size;
    const char *vector; /* such as "WOPR:P1"; it lasts until the fit's next call */
    double days, value, error;
} arn_fit_observation;

#define ARN_FIT_OBSERVATION_INIT ((arn_fit_observation){.size = sizeof(arn_fit_observation)})

/* An index counts from 0. One that is out of range is ARN_BAD_INPUT. */
arn_status arn_fit_describe_parameter(arn_fit *fit, int index, arn_fit_parameter *parameter);
arn_status arn_fit_describe_observation(arn_fit *fit, int index, arn_fit_observation *observation);

/* Simulates up to the last observation. A residual is (simulated - observed) / error, and the
 * misfit is the mean of their squares. `residuals` and `gradient` may be NULL; the second costs one
 * adjoint run. */
arn_status arn_fit_evaluate(arn_fit *fit, const double *parameters, double *misfit,
                            double *residuals, double *gradient);

/* parameters = L noise. White noise of unit variance gives changes that the prior expects, with the
 * correlation of the rock. The transpose takes a gradient the other way. */
void arn_fit_apply_prior(arn_fit *fit, const double *noise, double *parameters);
void arn_fit_apply_prior_transposed(arn_fit *fit, const double *by_parameters, double *by_noise);

/* Writes the changed deck into a new or empty folder, as arn_match() does into `matched`. */
arn_status arn_fit_write_deck(arn_fit *fit, const double *parameters, const char *folder);

#ifdef __cplusplus
}
#endif

#endif
