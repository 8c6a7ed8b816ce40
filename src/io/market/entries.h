/* All the entries that a Matrix Market file stands for. */
#ifndef ARN_IO_MARKET_ENTRIES_H
#define ARN_IO_MARKET_ENTRIES_H

#include "io/market/parser.h"

typedef struct arn_market_entries {
    int count;
    size_t room;
    int *row, *column, *line;
    double *value;
} arn_market_entries;

/* Reads the rest of the file into the arena of its lines. A symmetric file gains its other
 * triangle, and an array loses its zeros. Entries in one place stay apart, and have a
 * finite sum. */
arn_status arn_market_read_entries(arn_market_parser *parser, arn_market_entries *entries);

#endif
