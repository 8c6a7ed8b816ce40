/* The header of a table of observations: what each column holds. */
#ifndef ARN_MATCH_OBSERVED_HEADER_H
#define ARN_MATCH_OBSERVED_HEADER_H

#include "io/csv_reader.h"
#include "match/observed/gatherer.h"

/* The columns that go by a name of their own. */
typedef enum arn_named_column {
    ARN_KEYWORD_COLUMN,
    ARN_WELL_COLUMN,
    ARN_DATE_COLUMN,
    ARN_DAYS_COLUMN,
    ARN_VALUE_COLUMN,
    ARN_ERROR_COLUMN,
    ARN_NAMED_COLUMNS
} arn_named_column;

/* A column of values. Its key is NULL where each row has its own. */
typedef struct arn_value_column {
    const char *key;
    int place, error_place; /* the second may be -1 */
} arn_value_column;

typedef struct arn_table_layout {
    int place[ARN_NAMED_COLUMNS]; /* -1 for one that the table lacks */
    int value_count;
    arn_value_column *values;
} arn_table_layout;

/* Finds the header, and refuses one that is missing or unclear. */
arn_status arn_read_observation_table(arn_gatherer *in, const char *text, arn_csv_table *table,
                                      arn_table_layout *layout);

#endif
