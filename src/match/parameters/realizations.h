/* The user's realizations, from the key `ensemble.files` to values of the parameters. */
#ifndef ARN_MATCH_PARAMETERS_REALIZATIONS_H
#define ARN_MATCH_PARAMETERS_REALIZATIONS_H

#include "deck/realization.h"
#include "io/settings.h"
#include "match/parameters/parameters.h"

typedef struct arn_realizations {
    int count;
    arn_realization *items;

    /* By realization, once they are loaded. */
    double **x;           /* NULL for one that cannot be read */
    const char **failure; /* why not */
    float **remainder;    /* of the cells' changes, which no parameter stands for; may be NULL */
} arn_realizations;

/* `files` may be NULL. Faults pile up in the settings. */
arn_status arn_list_realizations(arn_settings *settings, arn_yaml *files, const arn_deck_text *text,
                                 arn_realizations *list);

/* One that is sound, but differs from the deck in more than its rock, is ARN_BAD_INPUT. */
arn_status arn_load_realizations(arn_arena *arena, const arn_deck_text *text,
                                 const arn_parameters *parameters, arn_realizations *list);

#endif
