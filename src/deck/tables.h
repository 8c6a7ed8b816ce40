/* Tables of numbers, such as SWOF and PVDO: reading, defaults and checks. */
#ifndef ARN_DECK_TABLES_H
#define ARN_DECK_TABLES_H

#include "deck/reader.h"

enum {
    ARN_MAX_COLUMNS = 4
};

typedef enum arn_trend {
    ARN_ANY_TREND,
    ARN_RISES,
    ARN_FALLS,
    ARN_NEVER_FALLS,
    ARN_NEVER_RISES
} arn_trend;

/* A list of columns ends with one that has no name. */
typedef struct arn_column {
    const char *name;
    arn_dimension dimension;
    arn_range range;
    arn_trend trend;
} arn_column;

/* In SI units and in the model's arena. */
typedef struct arn_table {
    arn_place place;
    int row_count;
    double *columns[ARN_MAX_COLUMNS];
} arn_table;

/* Reads `count` tables, each ended by a slash. A lone slash repeats the table before it, and
 * defaulted entries are interpolated in the first column. Returns an array in the scratch arena,
 * in which a faulty table has no rows, or NULL if it stopped short of the keyword's end. */
arn_table *arn_read_tables(arn_reader *reader, const arn_column *columns, int least_rows,
                           int count);

/* Reads the tables of PVTO or PVTG into the model's PVT regions. A record holds a value of
 * the first column, and then rows of the others. A branch may be left with a single row. */
bool arn_read_branched_tables(arn_reader *reader, const arn_column *columns, int phase);

#endif
