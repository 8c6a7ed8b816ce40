/* Reads a table as people and spreadsheets save it.
 *
 * Cells may be parted by commas, semicolons or tabs, and may be quoted or padded. A byte-order
 * mark, any line ends, empty rows, rows that start with '#' and lines above the header are fine. */
#ifndef ARN_IO_CSV_READER_H
#define ARN_IO_CSV_READER_H

#include "core/arena.h"

typedef struct arn_csv_row {
    int line;
    bool overflows;     /* it has text to the right of the header's last name */
    const char **cells; /* one for each column asked for; "" where the row ends early */
} arn_csv_row;

typedef struct arn_csv_table {
    char delimiter;
    int header_line;
    int row_count;
    arn_csv_row *rows;
} arn_csv_table;

/* The header is the first row that has all of `columns`, in any order and case. Other columns are
 * passed over. A file without such a row is ARN_BAD_INPUT. The arena owns the table. */
arn_status arn_csv_read(arn_arena *arena, const char *path, const char *const *columns,
                        int column_count, arn_csv_table *table);

#endif
