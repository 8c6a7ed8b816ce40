/* What a match knows of its progress, and the files that it writes from that. */
#ifndef ARN_MATCH_MATCH_FILES_H
#define ARN_MATCH_MATCH_FILES_H

#include "deck/rewrite.h"
#include "match/observations.h"
#include "match/prior.h"
#include "reservoir/simulator.h"

/* An accepted point. The first is the deck as given. */
typedef struct arn_iterate {
    double misfit;
    double prior; /* the squared norm of the noise, for each observation, like the misfit */
    int simulations;
    double seconds;
} arn_iterate;

typedef struct arn_match_history {
    const arn_observations *observations;
    const arn_simulator *simulator;
    arn_deck_text *deck_text;
    arn_match_options options;
    arn_prior_shape prior;

    int count;
    arn_iterate *iterates;
    double *log_multiplier;               /* of the latest iterate, by active cell */
    double *first_values, *latest_values; /* simulated, by observation */
    const char *stopped_because;          /* NULL while it goes on */

    arn_counters counters; /* of all forward runs */
    int simulations, adjoint_iterations;
    double start_seconds, forward_seconds, adjoint_seconds, output_seconds;
} arn_match_history;

/* Refuses a folder in which a result would take the place of the observations. */
arn_status arn_match_check_folder(arn_arena *arena, const arn_observations *observations,
                                  const char *folder);

/* Replaces matched/, misfit.csv and fit.csv with those of the latest iterate. */
arn_status arn_match_write_results(arn_context *context, const arn_match_history *history,
                                   const char *folder);

/* Replaces run.json. */
arn_status arn_match_write_record(arn_context *context, const arn_match_history *history,
                                  const char *folder, bool is_running, arn_status status);

#endif
