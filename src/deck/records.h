/* Reads a keyword's data: single tokens, lists of numbers, and records of items. Each function
 * reports what it finds wrong. */
#ifndef ARN_DECK_RECORDS_H
#define ARN_DECK_RECORDS_H

#include "deck/reader.h"

typedef enum arn_outcome {
    ARN_GOT_DATA,
    ARN_GOT_SLASH,   /* with nothing before it */
    ARN_GOT_FAULT,   /* read to its end, so what follows can be trusted */
    ARN_GOT_DERAILED /* the keyword's end was not found */
} arn_outcome;

/* The next token of the current keyword's data. With `array_names`, a word such as PERMX is data
 * even on a line of its own. Never ARN_GOT_FAULT. */
arn_outcome arn_next_data(arn_reader *reader, bool array_names, arn_token *token);

/* The next token of a list of numbers. `value` is in the deck's units, and NAN for a default.
 * Never ARN_GOT_FAULT. */
arn_outcome arn_next_number(arn_reader *reader, arn_token *token, double *value);

/* Reports a comma between digits, as in 0,25, in data whose count would not give it away. */
bool arn_check_no_decimal_comma(arn_reader *reader, const arn_token *token);

/* Reads up to a slash. A lone slash gives a record of defaults, without a check for items that
 * are required. */
arn_outcome arn_read_record(arn_reader *reader, const arn_item *items, arn_record *record);

/* Reads the data of a keyword as its row says, and calls its handler. Returns false if it stopped
 * short of the keyword's end. */
bool arn_read_keyword_data(arn_reader *reader, const arn_keyword *keyword);

/* The length to which messages cut a token. */
static inline int arn_shown(const arn_token *token)
{
    return token->length < 40 ? token->length : 40;
}

#endif
