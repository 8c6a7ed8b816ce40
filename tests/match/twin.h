/* A small waterflood with every kind of physics that the adjoint must follow. */
#ifndef TESTS_MATCH_TWIN_H
#define TESTS_MATCH_TWIN_H

#include "match/study.h"
#include "support/scratch.h"

/* The sanitizers make tests twenty times as slow, so there a long series takes only some cases. */
#ifdef __SANITIZE_ADDRESS__
#define SLOW_TEST_STRIDE 7
#else
#define SLOW_TEST_STRIDE 1
#endif

/* 7 x 5 x 3 cells with wells I1, P1 and P2 from 1 January 2021. `schedule` follows their
 * connections. Boundary 1 is the side at i = 7, closed unless the schedule opens it. */
arn_model *twin_model(scratch *work, const char *schedule);

/* `rows` are CSV without the header. */
arn_observations *twin_observations(scratch *work, const arn_model *model, const char *rows);

/* Observes the field, and the first and the last well, in the middle of the run and at its end. */
arn_observations *observe_any_deck(scratch *work, const arn_model *model);

/* Settings with every kind of parameter that the model has. Those of cells are `per` that. */
const char *every_kind_of_parameter(scratch *work, const arn_model *model, const char *per);

/* With one runner, on one thread. */
void open_study(scratch *work, const arn_observations *observations, const char *settings,
                arn_study *study);

double *residuals_at(scratch *work, const arn_study *study, const double *x);

/* Each parameter moves by a share of its deviation, and away from a bound that it starts at. */
double *random_parameters(scratch *work, const arn_parameters *parameters, uint64_t seed,
                          double share);

double *random_vector(scratch *work, int count, uint64_t seed, double size);
double dot(int count, const double *a, const double *b);

#endif
