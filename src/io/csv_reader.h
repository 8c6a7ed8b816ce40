/* Reads a table as people and spreadsheets save it.
 *
 * Cells may be parted by commas, semicolons or tabs, and may be quoted or padded. Any line ends,
 * empty rows, rows that start with '#' and lines above the header are fine. */
#ifndef ARN_IO_CSV_READER_H
#define ARN_IO_CSV_READER_H

#include "core/arena.h"

typedef struct arn_csv_row {
    int line;
    int count; /* of its cells, without empty ones at its end */
    const char **cells;
} arn_csv_row;

/* "" for a column that the row lacks, and for column -1. */
static inline const char *arn_csv_cell(const arn_csv_row *row, int column)
{
    return column >= 0 && column < row->count ? row->cells[column] : "";
}

typedef struct arn_csv_table {
    char delimiter;
    arn_csv_row header; /* without cells if there is none */
    int row_count;
    arn_csv_row *rows;
} arn_csv_table;

/* The row lasts for the call only. */
typedef bool arn_header_test(void *user, const arn_csv_row *row);

/* The header is the first row that passes the test, with the first delimiter that gives one. The
 * arena owns the table, and `path` is for messages. */
arn_status arn_csv_parse(arn_arena *arena, const char *path, const char *text,
                         arn_header_test *is_header, void *user, arn_csv_table *table);

/* Of a file from csv_writer.h, with each text as it was given. */
arn_status arn_csv_read_back(arn_arena *arena, const char *path, const char *text,
                             arn_csv_table *table);

#endif
