/* Realizations: decks that differ from a model's own in permeability and porosity alone. */
#ifndef ARN_DECK_REALIZATION_H
#define ARN_DECK_REALIZATION_H

#include "deck/changes.h"
#include "deck/text.h"

/* A whole deck, or else the model's own with other INCLUDE files. */
typedef struct arn_realization {
    const char *name; /* for messages */
    const char *deck; /* NULL for the model's own */
    int swap_count;
    arn_file_swap *swaps;
} arn_realization;

/* Gives the deck's one INCLUDE file that sets permeability or porosity. Returns how many it has,
 * but 2 for any more. */
int arn_find_rock_file(const arn_deck_text *text, const char **path);

/* Sets the changes of permeability and porosity that turn the model into the realization. On
 * ARN_BAD_INPUT, `is_readable` tells a sound deck that differs in other ways from a faulty one. */
arn_status arn_read_realization(arn_context *context, const arn_deck_text *text,
                                const arn_realization *realization, double *changes,
                                bool *is_readable);

#endif
