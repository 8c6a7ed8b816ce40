#include "match/observations.h"

#include "io/csv_reader.h"
#include "io/date_text.h"
#include "io/number_text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    KEYWORD,
    WELL,
    DATE,
    VALUE,
    ERROR,
    COLUMNS
};

static const char *const COLUMN_NAMES[COLUMNS] = {"keyword", "well", "date", "value", "error"};

enum {
    MOST_FAULTS_LISTED = 50
};

/* A date this close to a report time means that time: decks give times in rounded days. */
static const double NEAR_SECONDS = 1;

typedef struct reader {
    arn_observations *result;
    arn_csv_table table;
    char decimal_mark;
    bool has_unique_reading[2]; /* some date can be read in this arn_date_order alone */
    const arn_csv_row *row;
    int fault_count;
} reader;

/* Notes a fault of the current row. */
ARN_PRINTF(2) static void refuse(reader *in, const char *format, ...)
{
    if (++in->fault_count > MOST_FAULTS_LISTED)
        return;
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    arn_format_list(cause, sizeof cause, format, arguments);
    va_end(arguments);
    for (char *line_end = cause; (line_end = strpbrk(line_end, "\r\n"));)
        *line_end = ' '; /* from a quoted cell */
    arn_add_message(in->result->arena.context, "%s:%d: %s", in->result->path, in->row->line, cause);
}

/* Returns NULL after refusing an empty cell. */
static const char *required_cell(reader *in, int column)
{
    const char *text = in->row->cells[column];
    if (*text)
        return text;
    refuse(in, "the %s is missing", COLUMN_NAMES[column]);
    return NULL;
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

/* A file has one decimal mark. Spreadsheets part cells by semicolons where it is the comma. */
static char find_decimal_mark(const arn_csv_table *table)
{
    int points = 0, commas = 0;
    for (int row = 0; row < table->row_count; row++) {
        for (int column = VALUE; column <= ERROR; column++) {
            points += shows_decimal_mark(table->rows[row].cells[column], '.');
            commas += shows_decimal_mark(table->rows[row].cells[column], ',');
        }
    }
    return commas > points || (points == 0 && table->delimiter == ';') ? ',' : '.';
}

/* 13/09/2011 shows that the file's 01/02/2012 is in February. */
static void find_date_order(reader *in)
{
    for (int row = 0; row < in->table.row_count; row++) {
        const char *text = in->table.rows[row].cells[DATE];
        arn_date date;
        const bool day_first = arn_parse_date(text, ARN_DAY_FIRST, &date);
        const bool month_first = arn_parse_date(text, ARN_MONTH_FIRST, &date);
        if (day_first != month_first)
            in->has_unique_reading[day_first ? ARN_DAY_FIRST : ARN_MONTH_FIRST] = true;
    }
}

static bool read_number(reader *in, int column, double *value)
{
    const char *text = required_cell(in, column);
    if (!text)
        return false;
    if (arn_parse_grouped_number(text, in->decimal_mark, value))
        return true;
    if (strchr(text, in->decimal_mark == '.' ? ',' : '.'))
        refuse(in,
               "the %s '%.60s' is unclear; write it with a decimal '%c' and no mark between "
               "thousands",
               COLUMN_NAMES[column], text, in->decimal_mark);
    else
        refuse(in, "the %s '%.60s' is not a finite number", COLUMN_NAMES[column], text);
    return false;
}

/* Gives seconds since 1970. */
static bool read_date(reader *in, double *seconds)
{
    const char *text = required_cell(in, DATE);
    if (!text)
        return false;
    double reading[2];
    for (arn_date_order order = ARN_DAY_FIRST; order <= ARN_MONTH_FIRST; order++) {
        arn_date date;
        reading[order] = arn_parse_date(text, order, &date) ? arn_date_to_seconds(date) : NAN;
    }
    const double day_first = reading[ARN_DAY_FIRST], month_first = reading[ARN_MONTH_FIRST];
    if (isnan(day_first) && isnan(month_first)) {
        refuse(in, "'%.60s' is not a date; expected one like 2021-03-02 or 2 Mar 2021", text);
        return false;
    }
    if (isnan(day_first) || isnan(month_first) || day_first == month_first) {
        *seconds = isnan(day_first) ? month_first : day_first;
        return true;
    }
    if (in->has_unique_reading[ARN_DAY_FIRST] == in->has_unique_reading[ARN_MONTH_FIRST]) {
        refuse(in, "the date '%.60s' is ambiguous; write it as %s or as %s", text,
               arn_format_date(day_first).text, arn_format_date(month_first).text);
        return false;
    }
    *seconds = in->has_unique_reading[ARN_DAY_FIRST] ? day_first : month_first;
    return true;
}

static double snap_to_report_time(const arn_model *model, double time)
{
    double snapped = time, gap = NEAR_SECONDS;
    for (int step = 0; step < model->report_step_count; step++) {
        const double report_time = model->report_steps[step].end_time;
        if (fabs(report_time - time) <= gap) {
            gap = fabs(report_time - time);
            snapped = report_time;
        }
    }
    return snapped;
}

static void read_time(reader *in, arn_observation *item)
{
    double seconds;
    if (!read_date(in, &seconds))
        return;
    const arn_model *model = in->result->model;
    const double start = arn_date_to_seconds(model->start);
    const int steps = model->report_step_count;
    const double duration = steps > 0 ? model->report_steps[steps - 1].end_time : 0;
    item->time = snap_to_report_time(model, seconds - start);
    if (item->time <= 0 || item->time > duration)
        refuse(in, "the date %s is %s the run; expected one after %s and up to %s",
               arn_format_date(seconds).text, item->time == 0 ? "the very start of" : "outside",
               arn_format_date(start).text, arn_format_date(start + duration).text);
}

/* The exact spelling wins over one in another case. */
static int find_well(const arn_model *model, const char *name)
{
    int found = -1;
    for (int well = 0; well < model->well_count; well++) {
        if (strcmp(model->wells[well].name, name) == 0)
            return well;
        if (found < 0 && strcasecmp(model->wells[well].name, name) == 0)
            found = well;
    }
    return found;
}

static void read_well(reader *in, arn_observation *item)
{
    const char *name = in->row->cells[WELL];
    if (item->keyword[0] == 'F') {
        if (*name && strcasecmp(name, "FIELD") != 0)
            refuse(in, "%s is of the whole field, not of '%.60s'; leave the well empty",
                   item->keyword, name);
        return;
    }
    if (!required_cell(in, WELL))
        return;
    item->quantity.of.well = find_well(in->result->model, name);
    if (item->quantity.of.well < 0)
        refuse(in, "unknown well '%.60s'; expected a name from the deck's WELSPECS", name);
}

static bool can_be_observed(const arn_quantity *quantity)
{
    return quantity->kind <= ARN_QUANTITY_MEAN_PRESSURE && !quantity->from_history &&
           !(quantity->counts >> ARN_VOIDAGE);
}

static void read_quantity(reader *in, arn_observation *item)
{
    const char *text = required_cell(in, KEYWORD);
    char *keyword = text ? arn_arena_print(&in->result->arena, "%s", text) : NULL;
    if (!keyword)
        return;
    for (char *letter = keyword; *letter; letter++)
        if (*letter >= 'a' && *letter <= 'z')
            *letter = (char)(*letter - 'a' + 'A');
    item->keyword = keyword;

    if (arn_quantity_from_keyword(keyword, ARN_WHOLE_FIELD, &item->quantity) &&
        strchr("FW", keyword[0]) && can_be_observed(&item->quantity))
        read_well(in, item);
    else
        refuse(in,
               "cannot match the keyword '%.60s'; expected a surface rate or total of a well or "
               "the field (WOPR, FWIT, ...), a ratio (WWCT, FGOR, ...), WBHP or FPR",
               text);
}

static void read_measurement(reader *in, arn_observation *item)
{
    const double unit = arn_unit_in_si(in->result->model->units, item->quantity.dimension);
    if (read_number(in, VALUE, &item->value)) {
        item->value *= unit;
        if (!isfinite(item->value))
            refuse(in, "the value %s is too large", in->row->cells[VALUE]);
    }
    if (read_number(in, ERROR, &item->error)) {
        item->error *= unit;
        if (item->error <= 0 || !isnormal(item->error))
            refuse(in, "the error is %s; expected a standard deviation above zero",
                   in->row->cells[ERROR]);
    }
}

static void read_row(reader *in, arn_observation *item)
{
    item->line = in->row->line;
    if (in->row->overflows) {
        refuse(in, "the row has more cells than the header; is there a '%c' inside a value?",
               in->table.delimiter);
        return;
    }
    read_quantity(in, item);
    read_time(in, item);
    read_measurement(in, item);
}

static int compare_by_time(const void *left, const void *right)
{
    const arn_observation *a = left, *b = right;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return a->line - b->line;
}

static arn_status read_rows(reader *in)
{
    arn_observations *result = in->result;
    arn_context *context = result->arena.context;
    result->count = in->table.row_count;
    if (result->count == 0)
        return ARN_FAIL(context, ARN_BAD_INPUT, "%s:%d: no observations follow the header",
                        result->path, in->table.header_line);
    result->items = ARN_NEW(&result->arena, arn_observation, result->count);
    if (!result->items)
        return ARN_NO_MEMORY;

    in->decimal_mark = find_decimal_mark(&in->table);
    find_date_order(in);
    arn_clear_message(context);
    for (int row = 0; row < result->count; row++) {
        in->row = &in->table.rows[row];
        read_row(in, &result->items[row]);
        ARN_TRY(arn_arena_status(&result->arena));
    }
    if (in->fault_count > MOST_FAULTS_LISTED)
        arn_add_message(context, "%s: and %d more faults", result->path,
                        in->fault_count - MOST_FAULTS_LISTED);
    if (in->fault_count > 0)
        return ARN_BAD_INPUT;
    qsort(result->items, result->count, sizeof *result->items, compare_by_time);
    return ARN_OK;
}

static arn_status read_file(arn_observations *result, const char *path)
{
    result->path = arn_arena_print(&result->arena, "%s", path);
    ARN_TRY(arn_arena_status(&result->arena));

    arn_arena cells = {.context = result->arena.context};
    reader in = {.result = result};
    arn_status status = arn_csv_read(&cells, path, COLUMN_NAMES, COLUMNS, &in.table);
    if (status == ARN_OK)
        status = read_rows(&in);
    arn_arena_release(&cells);
    return status;
}

arn_status arn_observations_read(arn_context *context, const arn_model *model, const char *path,
                                 arn_observations **observations)
{
    *observations = NULL;
    if (!model || !path)
        return ARN_FAIL(context, ARN_BAD_INPUT, "observations need a model and a path");
    arn_arena arena = {.context = context};
    arn_observations *result = ARN_NEW(&arena, arn_observations, 1);
    if (!result)
        return ARN_NO_MEMORY;
    *result = (arn_observations){.arena = arena, .model = model};

    const arn_status status = read_file(result, path);
    if (status == ARN_OK)
        *observations = result;
    else
        arn_observations_destroy(result);
    return status;
}

void arn_observations_destroy(arn_observations *observations)
{
    if (observations)
        arn_arena_release(&observations->arena);
}
