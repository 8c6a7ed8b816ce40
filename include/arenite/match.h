/* History matching: fitting a model to observations, its sensitivities, and forecasts. */
#ifndef ARENITE_MATCH_H
#define ARENITE_MATCH_H

#include "arenite/run.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Measurements with their errors, checked against one model. */
typedef struct arn_observations arn_observations;

/* Reads a CSV file or ERT's observations, in the deck's units, or for a NULL path the deck's own
 * history. On ARN_BAD_INPUT the context's message lists the faulty lines, and *observations is
 * NULL. */
arn_status arn_observations_read(arn_context *context, const arn_model *model, const char *path,
                                 arn_observations **observations);

/* Accepts NULL. */
void arn_observations_destroy(arn_observations *observations);

typedef enum arn_match_method {
    ARN_MATCH_DEFAULT, /* that of the settings, or else lbfgs */
    ARN_MATCH_LBFGS,
    ARN_MATCH_LM,
    ARN_MATCH_ESMDA,
    ARN_MATCH_RML
} arn_match_method;

typedef enum arn_sensitivity_method {
    ARN_SENSITIVITY_AUTO, /* that of the settings, or else the cheaper of the next two */
    ARN_SENSITIVITY_ADJOINT,
    ARN_SENSITIVITY_FORWARD,
    ARN_SENSITIVITY_DIFFERENCES
} arn_sensitivity_method;

/* As the settings spell them, and NULL beyond the last. */
const char *arn_match_method_name(arn_match_method method);
const char *arn_sensitivity_method_name(arn_sensitivity_method method);

/* Start from ARN_MATCH_OPTIONS_INIT. A member left at zero takes the value of the settings, or else
 * its default. */
typedef struct arn_match_options {
    size_t size;                /* of this struct as the caller compiled it */
    const arn_run_options *run; /* for every simulation; its `resume` is for the whole match */
    int max_iterations;
    double target_misfit; /* stop here; the default is the noise level */

    /* The prior of the change in ln(permeability). By default it is taken from the deck's field. */
    double prior_deviation;
    double prior_range[3]; /* along i, j and k, in cells */

    /* The settings: a YAML file, and over it texts like "ensemble.size=50". */
    const char *config;
    int setting_count;
    const char *const *settings;

    const char *observations_path;
    arn_match_method method;
    arn_sensitivity_method sensitivity_method;
    double sensitivity_tolerance;
    const char *ensemble_files; /* a pattern, such as PERM*.INC */
    int members;
    int seed;
    bool has_seed; /* so that a seed of zero counts too */
    size_t memory; /* in bytes, for stored states and right-hand sides */
} arn_match_options;

#define ARN_MATCH_OPTIONS_INIT ((arn_match_options){.size = sizeof(arn_match_options)})

/* Start from ARN_MATCH_RESULT_INIT. A misfit is the mean of ((simulated - observed) / error)^2, and
 * that of an ensemble is the median of its members'. */
typedef struct arn_match_result {
    size_t size; /* of this struct as the caller compiled it */
    double initial_misfit;
    double final_misfit;
    int iterations;
    int simulations;
    int members, dropped_members; /* the first counts those that are left */
} arn_match_result;

#define ARN_MATCH_RESULT_INIT ((arn_match_result){.size = sizeof(arn_match_result)})

/* Matches the model, runs it on to the deck's end, and writes the results into `folder`. `options`
 * and `result` may be NULL. With NULL for `observations`, they are read as the options and the
 * settings say. On a context that has joined ranks, they share the members of an ensemble. */
arn_status arn_match(arn_context *context, const arn_model *model,
                     const arn_observations *observations, const arn_match_options *options,
                     const char *folder, arn_match_result *result);

/* Writes the derivative of every observed value by every parameter into `folder`. The arguments are
 * as for arn_match(). */
arn_status arn_sensitivities(arn_context *context, const arn_model *model,
                             const arn_observations *observations, const arn_match_options *options,
                             const char *folder);

#ifdef __cplusplus
}
#endif

#endif
