/* Writes a model's deck again, with another permeability. */
#ifndef ARN_DECK_REWRITE_H
#define ARN_DECK_REWRITE_H

#include "deck/model.h"

typedef struct arn_deck_changes {
    const double *permeability_multiplier; /* by active cell, on all three directions */
    int request_count;
    const arn_summary_request *requests; /* vectors that SUMMARY must ask for */
} arn_deck_changes;

/* The text of a model's deck. Once read, it no longer depends on the files. */
typedef struct arn_deck_text arn_deck_text;

/* The model must outlive it. */
arn_status arn_deck_text_read(arn_context *context, const arn_model *model, arn_deck_text **text);

/* Accepts NULL. */
void arn_deck_text_destroy(arn_deck_text *text);

/* Writes a deck under the input's file name into `folder`, which exists and is empty. It needs
 * no file outside that folder, and any simulator reads it. */
arn_status arn_deck_rewrite(arn_deck_text *text, const arn_deck_changes *changes,
                            const char *folder);

#endif
