/* A small waterflood with every kind of physics that the adjoint must follow. */
#ifndef TESTS_MATCH_TWIN_H
#define TESTS_MATCH_TWIN_H

#include "match/observations.h"
#include "support/scratch.h"

/* 7 x 5 x 3 cells with wells I1, P1 and P2 from 1 January 2021. `schedule` follows their
 * connections. Boundary 1 is the side at i = 7, closed unless the schedule opens it. */
arn_model *twin_model(scratch *work, const char *schedule);

/* `rows` are CSV without the header. */
arn_observations *twin_observations(scratch *work, const arn_model *model, const char *rows);

double *random_field(scratch *work, const arn_model *model, uint64_t seed, double size);
double dot(int count, const double *a, const double *b);

#endif
