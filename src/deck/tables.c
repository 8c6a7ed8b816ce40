#include "deck/tables.h"

#include "deck/records.h"

#include <math.h>

enum {
    MAX_ENTRIES = 400000
};

typedef struct entry {
    double value; /* in the deck's units; NAN for a default */
    int line;
} entry;

/* One table as it is written, row by row. */
typedef struct draft {
    const arn_column *columns;
    int width;
    int number; /* from 1 */
    arn_place place;
    entry *entries;
    int entry_count;
} draft;

static bool read_entries(arn_reader *reader, draft *table)
{
    table->entry_count = 0;
    for (;;) {
        arn_token token;
        double value = 0;
        const arn_outcome outcome = arn_next_number(reader, &token, &value);
        if (table->entry_count == 0)
            table->place = arn_place_of(reader, &token);
        if (outcome != ARN_GOT_DATA)
            return outcome == ARN_GOT_SLASH;
        if (!arn_check_no_decimal_comma(reader, &token))
            return false;
        if (token.repeat > MAX_ENTRIES - table->entry_count) {
            arn_deck_error(reader, arn_place_of(reader, &token),
                           "%s table %d is too long; expected at most %d values", reader->keyword,
                           table->number, MAX_ENTRIES);
            return false;
        }
        for (long long n = 0; n < token.repeat; n++) {
            if (!ARN_RESERVE(&reader->scratch, table->entries, table->entry_count))
                return false;
            table->entries[table->entry_count++] = (entry){value, token.line};
        }
    }
}

/* Returns what the value should have been, compared with the one before it, or NULL. */
static const char *broken_trend(arn_trend trend, double before, double value)
{
    if (trend == ARN_RISES && value <= before)
        return "more than";
    if (trend == ARN_NEVER_FALLS && value < before)
        return "at least";
    return trend == ARN_NEVER_RISES && value > before ? "at most" : NULL;
}

static bool check_column(arn_reader *reader, const draft *table, int column)
{
    const arn_column *rules = &table->columns[column];
    double before = NAN;
    for (int i = column; i < table->entry_count; i += table->width) {
        const double value = table->entries[i].value;
        const arn_place place = {table->place.file, table->entries[i].line};
        const int row = i / table->width + 1;
        const char *relation = broken_trend(rules->trend, before, value);
        if (isnan(value) && (column == 0 || row == 1 || i + table->width >= table->entry_count)) {
            arn_deck_error(reader, place,
                           "%s table %d row %d: %s is defaulted; expected a value, as it cannot be "
                           "interpolated",
                           reader->keyword, table->number, row, rules->name);
        } else if (!isnan(value) && !arn_in_range(value, rules->range)) {
            arn_deck_error(reader, place, "%s table %d row %d: %s is %g; expected %s",
                           reader->keyword, table->number, row, rules->name, value,
                           arn_range_text(rules->range));
        } else if (relation) {
            arn_deck_error(
                reader, place,
                "%s table %d row %d: %s %g is not monotone; expected %s the %g before it",
                reader->keyword, table->number, row, rules->name, value, relation, before);
        } else {
            before = isnan(value) ? before : value;
            continue;
        }
        return false;
    }
    return true;
}

static bool check_table(arn_reader *reader, const draft *table)
{
    if (table->entry_count % table->width != 0 || table->entry_count < 2 * table->width) {
        arn_deck_error(reader, table->place,
                       "%s table %d has %d values; expected two or more rows of %d",
                       reader->keyword, table->number, table->entry_count, table->width);
        return false;
    }
    bool sound = true;
    for (int column = 0; column < table->width; column++)
        sound &= check_column(reader, table, column);
    return sound;
}

static double on_line(const double *x, const double *y, int low, int high, double at)
{
    return y[low] + (y[high] - y[low]) * (at - x[low]) / (x[high] - x[low]);
}

static void interpolate_defaults(const double *x, double *y, int row_count)
{
    int known = 0;
    for (int row = 1; row < row_count; row++) {
        if (isnan(y[row]))
            continue;
        for (int gap = known + 1; gap < row; gap++)
            y[gap] = on_line(x, y, known, row, x[gap]);
        known = row;
    }
}

static arn_table finish_table(arn_reader *reader, const draft *text)
{
    arn_table table = {.place = text->place, .row_count = text->entry_count / text->width};
    for (int column = 0; column < text->width; column++) {
        double *values = ARN_NEW(&reader->model->arena, double, table.row_count);
        if (!values)
            return (arn_table){0};
        const double unit = arn_deck_unit(reader, text->columns[column].dimension);
        for (int row = 0; row < table.row_count; row++)
            values[row] = unit * text->entries[row * text->width + column].value;
        table.columns[column] = values;
        interpolate_defaults(table.columns[0], values, table.row_count);
    }
    return table;
}

arn_table *arn_read_tables(arn_reader *reader, const arn_column *columns, int count)
{
    draft text = {.columns = columns, .width = 1};
    while (columns[text.width].name)
        text.width++;
    arn_table *tables = ARN_NEW(&reader->scratch, arn_table, count);
    for (int i = 0; tables && i < count; i++) {
        text.number = i + 1;
        if (!read_entries(reader, &text))
            return NULL;
        if (text.entry_count == 0 && i > 0)
            tables[i] = tables[i - 1];
        else if (check_table(reader, &text))
            tables[i] = finish_table(reader, &text);
    }
    return tables;
}

double arn_table_value(const arn_table *table, int column, double x)
{
    const double *keys = table->columns[0];
    const double *values = table->columns[column];
    if (x <= keys[0])
        return values[0];
    for (int row = 1; row < table->row_count; row++)
        if (x < keys[row])
            return on_line(keys, values, row - 1, row, x);
    return values[table->row_count - 1];
}
