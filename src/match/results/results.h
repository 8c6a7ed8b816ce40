/* The files that a match writes. Each writer takes what it needs from a scratch arena. */
#ifndef ARN_MATCH_RESULTS_RESULTS_H
#define ARN_MATCH_RESULTS_RESULTS_H

#include "match/methods/percentile.h"
#include "match/methods/problem.h"
#include "match/study.h"

#define ARN_MATCH_FILES                                                                \
    "run.json misfit.csv fit.csv misfit_by_well.csv misfit_by_vector.csv members.csv " \
    "forecast.csv fields.csv parameters.csv"

typedef struct arn_results {
    const arn_study *study;
    const arn_problem *problem;
    arn_spread *prior_forecast; /* laid out as a member's forecast is */
    double localisation_radius; /* or 0 */
} arn_results;

typedef arn_status arn_results_writer(arn_arena *scratch, const arn_results *results);

/* misfit.csv, fit.csv, misfit_by_well.csv, misfit_by_vector.csv and members.csv */
arn_results_writer arn_write_misfits;

/* matched/, the deck of the member that fits best */
arn_results_writer arn_write_matched_deck;

/* The deck at the parameters x, into a folder that is empty. `remainder` may be NULL. */
arn_status arn_write_changed_deck(const arn_study *study, const double *x, const float *remainder,
                                  const char *folder);

/* members/ */
arn_results_writer arn_write_members;

/* forecast.csv and forecast/ */
arn_results_writer arn_write_forecast;

/* fields.csv, grid/ and parameters.csv */
arn_results_writer arn_write_parameters;

/* run.json. It sets `result`, which may be NULL, once there is one. */
arn_status arn_write_match_record(arn_arena *scratch, const arn_results *results, bool is_running,
                                  arn_status status, arn_match_result *result);

/* Of the members' forecasts as they stand. NULL if out of memory. */
arn_spread *arn_forecast_spread(arn_arena *arena, const arn_problem *problem);

/* Writes a table like a member's forecast as a summary, up to the first row that it lacks. */
arn_status arn_write_forecast_summary(const arn_study *study, const char *folder,
                                      const double *table);

#endif
