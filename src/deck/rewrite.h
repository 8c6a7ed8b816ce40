/* Writes a model's deck again, with a match's changes. */
#ifndef ARN_DECK_REWRITE_H
#define ARN_DECK_REWRITE_H

#include "deck/changes.h"
#include "deck/text.h"

typedef struct arn_deck_changes {
    const double *numbers; /* as in changes.h */
    int request_count;
    const arn_summary_request *requests; /* F, G, W and B vectors that SUMMARY must ask for */
    bool has_new_permeability;           /* the model itself differs from the text */
} arn_deck_changes;

/* Writes a deck under the input's file name into `folder`, which exists and is empty. It needs
 * no file outside that folder, and any simulator reads it. */
arn_status arn_deck_rewrite(const arn_deck_text *text, const arn_deck_changes *changes,
                            const char *folder);

#endif
