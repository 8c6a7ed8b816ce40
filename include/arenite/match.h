/* History matching: fitting a model's permeability to observations. */
#ifndef ARENITE_MATCH_H
#define ARENITE_MATCH_H

#include "arenite/run.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Measurements with their errors, checked against one model. */
typedef struct arn_observations arn_observations;

/* Reads a CSV file with the columns keyword, well, date, value and error, in the deck's units.
 * On ARN_BAD_INPUT the context's message lists the faulty lines, and *observations is NULL. */
arn_status arn_observations_read(arn_context *context, const arn_model *model, const char *path,
                                 arn_observations **observations);

/* Accepts NULL. */
void arn_observations_destroy(arn_observations *observations);

/* Start from ARN_MATCH_OPTIONS_INIT. A member left at zero takes its default. */
typedef struct arn_match_options {
    size_t size;                /* of this struct as the caller compiled it */
    const arn_run_options *run; /* for every simulation of the match */
    int max_iterations;
    double target_misfit; /* stop here; the default, 1, is the noise level */

    /* The prior of the change in ln(permeability). By default it is taken from the deck's field. */
    double prior_deviation;
    double prior_range[3]; /* along i, j and k, in cells */
} arn_match_options;

#define ARN_MATCH_OPTIONS_INIT ((arn_match_options){.size = sizeof(arn_match_options)})

/* Start from ARN_MATCH_RESULT_INIT. A misfit is the mean of ((simulated - observed) / error)^2. */
typedef struct arn_match_result {
    size_t size; /* of this struct as the caller compiled it */
    double initial_misfit;
    double final_misfit;
    int iterations;
    int simulations;
} arn_match_result;

#define ARN_MATCH_RESULT_INIT ((arn_match_result){.size = sizeof(arn_match_result)})

/* Fits one permeability multiplier per cell, and writes the matched deck and the misfit by
 * iteration into `folder`. `options` and `result` may be NULL. */
arn_status arn_match(arn_context *context, const arn_model *model,
                     const arn_observations *observations, const arn_match_options *options,
                     const char *folder, arn_match_result *result);

#ifdef __cplusplus
}
#endif

#endif
