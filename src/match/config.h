/* All the settings of a match: the options over the YAML file over the defaults. */
#ifndef ARN_MATCH_CONFIG_H
#define ARN_MATCH_CONFIG_H

#include "match/methods/localisation.h"
#include "match/methods/wavelets.h"
#include "match/parameters/realizations.h"

typedef struct arn_match_config {
    const char *path; /* may be NULL */
    arn_match_method method;
    int max_iterations, seed;
    double target_misfit; /* 0 for the noise level */
    double memory;
    arn_run_options run;
    arn_observation_rules observations;
    arn_parameters parameters;

    struct {
        int size;
        bool is_wanted;   /* by the settings, whatever the method */
        int side_by_side; /* 0 to choose */
        double weight;    /* of the realizations in the prior */
        bool writes_decks;
        arn_realizations realizations;
    } ensemble;

    struct {
        arn_wavelet_kind kind;
        bool of_parameters; /* and not of the data */
        int keep;
    } wavelets;

    struct {
        arn_localisation_kind kind;
        double radius; /* 0 to choose */
    } localisation;

    struct {
        arn_sensitivity_method method;
        double tolerance; /* 0 for the command's own */
    } sensitivity;
} arn_match_config;

/* `options` may be NULL. On ARN_BAD_INPUT the context's message lists every fault. */
arn_status arn_read_config(arn_arena *arena, const arn_deck_text *text,
                           const arn_match_options *options, arn_match_config *config);

static inline bool arn_makes_ensemble(const arn_match_config *config)
{
    return config->method == ARN_MATCH_ESMDA || config->method == ARN_MATCH_RML;
}

#endif
