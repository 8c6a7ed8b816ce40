/* The text of a model's deck, cut at keywords. Once read, it no longer depends on the files. */
#ifndef ARN_DECK_TEXT_H
#define ARN_DECK_TEXT_H

#include "deck/model.h"

/* An INCLUDE file to be read in the place of another. */
typedef struct arn_file_swap {
    const char *replaced, *replacement;
    bool was_used;
} arn_file_swap;

typedef struct arn_deck_text {
    arn_arena arena; /* owns this struct */
    const arn_model *model;
    struct arn_reader *transcript;
} arn_deck_text;

/* Reads the deck once more. The model must outlive it. */
arn_status arn_deck_text_read(arn_context *context, const arn_model *model, arn_deck_text **text);

/* Accepts NULL. */
void arn_deck_text_destroy(arn_deck_text *text);

#endif
