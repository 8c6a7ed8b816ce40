/* Numbers as decks spell them, whatever the process's locale is. */
#ifndef ARN_DECK_NUMBER_H
#define ARN_DECK_NUMBER_H

#include <stdbool.h>

/* Parses all of text[0 .. length) as [sign] digits [. digits] [E or D, sign, digits], correctly
 * rounded. Returns false for anything else, and for a number too large for a double. */
bool arn_parse_deck_number(const char *text, int length, double *value);

static inline bool arn_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

#endif
