/* Observations from a spreadsheet, with a row for each datum or a column for each vector. */
#include "match/observed/header.h"

#include "deck/keywords.h"
#include "io/number_text.h"

#include <math.h>
#include <string.h>

/* What spreadsheets and data frames put in a cell that has no value. */
#define NO_VALUE "- NA N/A n/a #N/A"

typedef struct reader {
    arn_gatherer *in;
    arn_csv_table table;
    arn_table_layout layout;
    char decimal_mark;
    bool has_unique_reading[2]; /* some date can be read in this arn_date_order alone */
    const arn_csv_row *row;
} reader;

static const char *named_cell(const reader *r, const arn_csv_row *row, arn_named_column column)
{
    return arn_csv_cell(row, r->layout.place[column]);
}

/* Whether `text` is a number that has `mark` as its decimal mark and can be nothing else. In
 * "12,345" the comma may part thousands, unlike in "0,345" or "12,34". */
static bool shows_decimal_mark(const char *text, char mark)
{
    double value;
    if (!strchr(text, mark) || !arn_parse_grouped_number(text, mark, &value))
        return false;
    const char *digits = text + strspn(text, "+-");
    const size_t before = strspn(digits, "0123456789");
    return before < 1 || before > 3 || digits[0] == '0' || strlen(digits + before + 1) != 3;
}

static int count_marks(const reader *r, int place, char mark)
{
    int count = 0;
    for (int row = 0; row < r->table.row_count; row++)
        count += shows_decimal_mark(arn_csv_cell(&r->table.rows[row], place), mark);
    return count;
}

static int count_all_marks(const reader *r, char mark)
{
    int count = count_marks(r, r->layout.place[ARN_DAYS_COLUMN], mark);
    for (int k = 0; k < r->layout.value_count; k++)
        count += count_marks(r, r->layout.values[k].place, mark) +
                 count_marks(r, r->layout.values[k].error_place, mark);
    return count;
}

/* A file has one decimal mark. Spreadsheets part cells by semicolons where it is the comma. */
static char find_decimal_mark(const reader *r)
{
    const int points = count_all_marks(r, '.');
    return count_all_marks(r, ',') > points || (points == 0 && r->table.delimiter == ';') ? ','
                                                                                          : '.';
}

/* 13/09/2011 shows that the file's 01/02/2012 is in February. */
static void find_date_order(reader *r)
{
    for (int row = 0; row < r->table.row_count; row++) {
        const char *text = named_cell(r, &r->table.rows[row], ARN_DATE_COLUMN);
        arn_date date;
        const bool day_first = arn_parse_date(text, ARN_DAY_FIRST, &date);
        const bool month_first = arn_parse_date(text, ARN_MONTH_FIRST, &date);
        if (day_first != month_first)
            r->has_unique_reading[day_first ? ARN_DAY_FIRST : ARN_MONTH_FIRST] = true;
    }
}

static bool read_number(reader *r, int place, const char *what, double *value)
{
    const char *text = arn_csv_cell(r->row, place);
    if (arn_parse_grouped_number(text, r->decimal_mark, value))
        return true;
    if (!*text)
        arn_gatherer_refuse(r->in, "the %s is missing", what);
    else if (strchr(text, r->decimal_mark == '.' ? ',' : '.'))
        arn_gatherer_refuse(r->in,
                            "the %s '%.60s' is unclear; write it with a decimal '%c' and no mark "
                            "between thousands",
                            what, text, r->decimal_mark);
    else
        arn_gatherer_refuse(r->in, "the %s '%.60s' is not a finite number", what, text);
    return false;
}

/* Gives seconds since 1970, or NAN. */
static double read_date(reader *r, const char *text)
{
    const arn_observation_rules *rules = r->in->rules;
    double reading[2];
    for (arn_date_order order = ARN_DAY_FIRST; order <= ARN_MONTH_FIRST; order++) {
        arn_date date;
        const bool is_allowed = !rules->knows_date_order || order == rules->date_order;
        reading[order] =
            is_allowed && arn_parse_date(text, order, &date) ? arn_date_to_seconds(date) : NAN;
    }
    const double day_first = reading[ARN_DAY_FIRST], month_first = reading[ARN_MONTH_FIRST];
    if (isnan(day_first) && isnan(month_first))
        arn_gatherer_refuse(
            r->in, "'%.60s' is not a date; expected one like 2021-03-02 or 2 Mar 2021", text);
    if (isnan(day_first) || isnan(month_first) || day_first == month_first)
        return isnan(day_first) ? month_first : day_first;
    if (r->has_unique_reading[ARN_DAY_FIRST] != r->has_unique_reading[ARN_MONTH_FIRST])
        return r->has_unique_reading[ARN_DAY_FIRST] ? day_first : month_first;
    arn_gatherer_refuse(r->in,
                        "the date '%.60s' is ambiguous; write it as %s or as %s, or add --set "
                        "observations.date_order=day_first or month_first",
                        text, arn_format_date(day_first).text, arn_format_date(month_first).text);
    return NAN;
}

/* Beside a date, a column 'time' counts only if it holds a time of day. */
static bool read_time(reader *r, arn_observation *item)
{
    const char *date = named_cell(r, r->row, ARN_DATE_COLUMN);
    const char *time = named_cell(r, r->row, ARN_DAYS_COLUMN);
    if (!*date && r->layout.place[ARN_DAYS_COLUMN] >= 0) {
        double days;
        return read_number(r, r->layout.place[ARN_DAYS_COLUMN], "number of days", &days) &&
               arn_gather_time(r->in, days * ARN_DAY, item);
    }
    if (!*date) {
        arn_gatherer_refuse(r->in, "the date is missing");
        return false;
    }
    char text[160];
    const bool has_time = strchr(time, ':');
    arn_format(text, sizeof text, "%s%s%s", date, has_time ? " " : "", has_time ? time : "");
    const double seconds = read_date(r, text);
    return !isnan(seconds) &&
           arn_gather_time(r->in, seconds - arn_date_to_seconds(r->in->model->start), item);
}

static bool has_value(const reader *r, const arn_value_column *column)
{
    const char *text = arn_csv_cell(r->row, column->place);
    return *text && arn_find_word(NO_VALUE, text) < 0;
}

static bool read_vector(reader *r, const arn_value_column *column, arn_observation *item)
{
    const char *key = column->key ? column->key : named_cell(r, r->row, ARN_KEYWORD_COLUMN);
    arn_split_key split;
    arn_split_vector_key(key, &split);
    const bool is_complete = column->key && (*split.subject || split.keyword[0] == 'F');
    return arn_gather_vector(r->in, key, is_complete ? "" : named_cell(r, r->row, ARN_WELL_COLUMN),
                             item);
}

static void read_row(reader *r)
{
    const arn_value_column *end = r->layout.values + r->layout.value_count;
    bool has_any = false;
    for (const arn_value_column *column = r->layout.values; column < end; column++)
        has_any |= has_value(r, column);
    if (r->row->count > r->table.header.count) {
        arn_gatherer_refuse(
            r->in, "the row has more cells than the header; is there a '%c' inside a value?",
            r->table.delimiter);
        return;
    }

    arn_observation item = {0};
    const bool has_time = has_any && read_time(r, &item);
    for (const arn_value_column *column = r->layout.values; column < end; column++) {
        if (!has_value(r, column))
            continue;
        item.error = NAN;
        bool is_sound = read_vector(r, column, &item);
        is_sound &= read_number(r, column->place, "value", &item.value);
        if (column->error_place >= 0)
            is_sound &= read_number(r, column->error_place, "error", &item.error);
        if (is_sound && has_time)
            arn_gather(r->in, item);
    }
}

arn_status arn_gather_table(arn_gatherer *in, const char *text)
{
    reader r = {.in = in};
    ARN_TRY(arn_read_observation_table(in, text, &r.table, &r.layout));

    /* A title's fault is told once, and not in every row. */
    r.row = &r.table.header;
    for (int k = 0; k < r.layout.value_count; k++)
        if (r.layout.values[k].key && r.layout.place[ARN_WELL_COLUMN] < 0)
            read_vector(&r, &r.layout.values[k], &(arn_observation){0});
    if (in->fault_count > 0)
        return ARN_OK;

    r.decimal_mark = find_decimal_mark(&r);
    find_date_order(&r);
    for (int row = 0; row < r.table.row_count; row++) {
        r.row = &r.table.rows[row];
        in->line = r.row->line;
        read_row(&r);
    }
    in->line = r.table.header.line;
    return ARN_OK;
}
