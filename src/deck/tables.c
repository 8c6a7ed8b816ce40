#include "deck/tables.h"

#include "deck/records.h"

#include <math.h>
#include <stdio.h>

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
    int width, least_rows;
    char name[64]; /* such as "SWOF table 2" */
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
                           "%s is too long; expected at most %d values", table->name, MAX_ENTRIES);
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
    if (trend == ARN_FALLS && value >= before)
        return "less than";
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
                           "%s row %d: %s is defaulted; expected a value, as it cannot be "
                           "interpolated",
                           table->name, row, rules->name);
        } else if (!isnan(value) && !arn_in_range(value, rules->range)) {
            arn_deck_error(reader, place, "%s row %d: %s is %g; expected %s", table->name, row,
                           rules->name, value, arn_range_text(rules->range));
        } else if (relation) {
            arn_deck_error(reader, place,
                           "%s row %d: %s %g is not monotone; expected %s the %g before it",
                           table->name, row, rules->name, value, relation, before);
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
    if (table->entry_count % table->width != 0 ||
        table->entry_count < table->least_rows * table->width) {
        arn_deck_error(reader, table->place, "%s has %d values; expected %s or more rows of %d",
                       table->name, table->entry_count, table->least_rows == 2 ? "two" : "one",
                       table->width);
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

static draft start_draft(const arn_column *columns, int least_rows)
{
    draft text = {.columns = columns, .width = 1, .least_rows = least_rows};
    while (columns[text.width].name)
        text.width++;
    return text;
}

arn_table *arn_read_tables(arn_reader *reader, const arn_column *columns, int least_rows, int count)
{
    draft text = start_draft(columns, least_rows);
    arn_table *tables = ARN_NEW(&reader->scratch, arn_table, count);
    for (int i = 0; tables && i < count; i++) {
        snprintf(text.name, sizeof text.name, "%.8s table %d", reader->keyword, i + 1);
        if (!read_entries(reader, &text))
            return NULL;
        if (text.entry_count == 0 && i > 0)
            tables[i] = tables[i - 1];
        else if (check_table(reader, &text))
            tables[i] = finish_table(reader, &text);
    }
    return tables;
}

/* Returns whether the record was sound. */
static bool add_branch(arn_reader *reader, const arn_column *outer, draft rows, arn_phase_pvt *pvt)
{
    const double unit = arn_deck_unit(reader, outer->dimension);
    const double value = rows.entries[0].value;
    const arn_pvt_branch *before =
        pvt->branch_count > 0 ? &pvt->branches[pvt->branch_count - 1] : NULL;
    if (!arn_in_range(value, outer->range) || (before && unit * value <= before->outer)) {
        arn_deck_error(reader, rows.place,
                       "%s: %s is %g; expected %s, and more than in the record before", rows.name,
                       outer->name, value, arn_range_text(outer->range));
        return false;
    }
    rows.entries++;
    rows.entry_count--;
    if (!check_table(reader, &rows))
        return false;
    const arn_table table = finish_table(reader, &rows);
    if (table.row_count == 0 || !table.columns[0])
        return false;
    if (before && rows.columns->trend == ARN_RISES && table.columns[0][0] <= before->inner[0]) {
        arn_deck_error(reader, rows.place,
                       "%s: the bubble point is %g; expected more than in the record before",
                       rows.name, rows.entries[0].value);
        return false;
    }
    if (!ARN_RESERVE(&reader->model->arena, pvt->branches, pvt->branch_count))
        return false;
    pvt->branches[pvt->branch_count++] = (arn_pvt_branch){
        unit * value, table.row_count, table.columns[0], table.columns[1], table.columns[2]};
    return true;
}

static bool read_branches(arn_reader *reader, const arn_column *columns, int region, int phase)
{
    arn_phase_pvt *pvt = &reader->model->pvt_regions[region].phase[phase];
    draft text = start_draft(columns + 1, 1);
    bool sound = true;
    int records = 0;
    pvt->branches = NULL;
    for (pvt->branch_count = 0;; records++) {
        snprintf(text.name, sizeof text.name, "%.8s table %d record %d", reader->keyword,
                 region + 1, records + 1);
        if (!read_entries(reader, &text))
            return false;
        if (text.entry_count == 0)
            break;
        sound = sound && add_branch(reader, columns, text, pvt);
    }

    if (records == 0 && region > 0) {
        const arn_phase_pvt *before = &reader->model->pvt_regions[region - 1].phase[phase];
        pvt->branches = before->branches;
        pvt->branch_count = before->branch_count;
    } else if (sound && (records < 2 || pvt->branches[records - 1].row_count < 2)) {
        arn_deck_error(reader, text.place,
                       "%s table %d ends too early; expected two or more records, and "
                       "undersaturated rows in the last",
                       reader->keyword, region + 1);
        sound = false;
    }
    if (!sound)
        pvt->branch_count = 0;
    return true;
}

bool arn_read_branched_tables(arn_reader *reader, const arn_column *columns, int phase)
{
    for (int region = 0; region < reader->model->pvt_region_count; region++)
        if (!read_branches(reader, columns, region, phase))
            return false;
    return true;
}

double arn_interpolate(int row_count, const double *x, const double *y, double at)
{
    if (at <= x[0])
        return y[0];
    for (int row = 1; row < row_count; row++)
        if (at < x[row])
            return on_line(x, y, row - 1, row, at);
    return y[row_count - 1];
}
