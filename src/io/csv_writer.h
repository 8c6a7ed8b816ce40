/* Writes a CSV file with commas and decimal points. It grows by whole rows. */
#ifndef ARN_IO_CSV_WRITER_H
#define ARN_IO_CSV_WRITER_H

#include "io/output.h"

typedef struct arn_csv_writer {
    arn_output output;
    bool row_has_cells;
} arn_csv_writer;

void arn_csv_open(arn_csv_writer *csv, arn_context *context, const char *folder, const char *name);

/* Accepts a zeroed struct that was never opened. */
arn_status arn_csv_close(arn_csv_writer *csv);

/* Text that a spreadsheet would run as a formula gets an apostrophe in front. */
void arn_csv_text(arn_csv_writer *csv, const char *text);
bool arn_csv_looks_like_formula(const char *text);

/* A cell for each of the words, which are parted by blanks. */
void arn_csv_words(arn_csv_writer *csv, const char *words);

/* With nine digits. A value that is not finite leaves the cell empty. */
void arn_csv_number(arn_csv_writer *csv, double value);

/* Reports any failure since opening. */
arn_status arn_csv_end_row(arn_csv_writer *csv);

#endif
