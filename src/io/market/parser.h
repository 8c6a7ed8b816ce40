/* The syntax of a Matrix Market file: its header, and then its entries one by one. */
#ifndef ARN_IO_MARKET_PARSER_H
#define ARN_IO_MARKET_PARSER_H

#include "io/line_reader.h"

typedef enum arn_market_field {
    ARN_MARKET_REAL,
    ARN_MARKET_INTEGER,
    ARN_MARKET_PATTERN
} arn_market_field;

typedef enum arn_market_symmetry {
    ARN_MARKET_GENERAL,
    ARN_MARKET_SYMMETRIC,
    ARN_MARKET_SKEW
} arn_market_symmetry;

typedef struct arn_market_parser {
    arn_line_reader lines;

    /* What the header claims. Nothing is to be allocated on its word. */
    bool is_array;
    arn_market_field field;
    arn_market_symmetry symmetry;
    int rows, columns;
    long entries;
    int size_line;

    /* The latest entry: inside the matrix, counted from 0, and finite. */
    long entries_read;
    int row, column;
    double value;
} arn_market_parser;

/* Reads the header. Close `lines` afterwards, after a failure too. */
arn_status arn_market_open(arn_market_parser *parser, arn_context *context, const char *path);

/* To be called once for each of `entries`. */
arn_status arn_market_next(arn_market_parser *parser);

/* Checks that no further entry follows. */
arn_status arn_market_finish(arn_market_parser *parser);

#endif
