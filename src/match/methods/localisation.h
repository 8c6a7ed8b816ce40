/* Localisation: the share of an ensemble's gain from an observation to a parameter that is trusted.
 * A small ensemble correlates everything with everything by chance. */
#ifndef ARN_MATCH_METHODS_LOCALISATION_H
#define ARN_MATCH_METHODS_LOCALISATION_H

#include "match/observed/observations.h"
#include "match/parameters/parameters.h"

typedef enum arn_localisation_kind {
    ARN_BY_DISTANCE, /* between a cell and a well or a cell, and by correlation for other pairs */
    ARN_BY_CORRELATION,
    ARN_NOT_LOCALISED
} arn_localisation_kind;

typedef struct arn_localisation {
    arn_localisation_kind kind;
    double radius; /* in cells: the share is zero from there on */

    /* By distance. */
    const arn_observations *observations;
    int *column_of; /* by parameter: i + nx j, or -1 */
    float **share;  /* by observed vector, which may have none, and column */
} arn_localisation;

/* A radius of 0 is chosen from the spacing of the wells and the range of the prior. */
arn_status arn_localisation_create(arn_arena *arena, arn_localisation_kind kind, double radius,
                                   const arn_parameters *parameters,
                                   const arn_observations *observations,
                                   arn_localisation *localisation);

/* `correlation` is that of the two over so many members. */
double arn_trusted_share(const arn_localisation *localisation, int parameter, int datum,
                         double correlation, int members);

#endif
