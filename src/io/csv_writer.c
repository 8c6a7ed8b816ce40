#include "io/csv_writer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

void arn_csv_open(arn_csv_writer *csv, arn_context *context, const char *folder, const char *name)
{
    csv->row_has_cells = false;
    arn_output_open(&csv->output, context, folder, name, ARN_OUTPUT_GROWING);
}

arn_status arn_csv_close(arn_csv_writer *csv)
{
    return arn_output_close(&csv->output);
}

static void start_cell(arn_csv_writer *csv)
{
    if (csv->row_has_cells)
        arn_output_text(&csv->output, ",");
    csv->row_has_cells = true;
}

bool arn_csv_looks_like_formula(const char *text)
{
    const char first = text[strspn(text, " ")];
    return first != '\0' && strchr("=+-@\t\r\n", first);
}

void arn_csv_text(arn_csv_writer *csv, const char *text)
{
    /* Some spreadsheets split at semicolons and tabs as well. */
    const char *quote = strpbrk(text, ",;\t\"\r\n") ? "\"" : "";
    start_cell(csv);
    arn_output_text(&csv->output, quote);
    if (arn_csv_looks_like_formula(text))
        arn_output_text(&csv->output, "'");
    for (const char *at = text; *at; at++) {
        if (*at == '"')
            arn_output_text(&csv->output, "\"");
        arn_output_write(&csv->output, at, 1);
    }
    arn_output_text(&csv->output, quote);
}

void arn_csv_words(arn_csv_writer *csv, const char *words)
{
    for (; *words; words += strspn(words, " ")) {
        char word[64];
        const int length = (int)strcspn(words, " ");
        snprintf(word, sizeof word, "%.*s", length, words);
        arn_csv_text(csv, word);
        words += length;
    }
}

void arn_csv_number(arn_csv_writer *csv, double value)
{
    start_cell(csv);
    if (isfinite(value))
        arn_output_number(&csv->output, value);
}

arn_status arn_csv_end_row(arn_csv_writer *csv)
{
    arn_output_text(&csv->output, "\n");
    csv->row_has_cells = false;
    return arn_output_flush(&csv->output);
}
