#include "match/observed/header.h"

#include "deck/keywords.h"
#include "io/number_text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum {
    LONGEST_TITLE = 128
};

#define ERROR_WORDS "ERROR|ERRORS|ERR|STD|STDEV|SIGMA"

static const char NAMES[] =
    "KEYWORD|KEY|VECTOR WELL|NAME|GROUP DATE|DATES DAYS|DAY|TIME VALUE " ERROR_WORDS;

/* A header's cell: a name, perhaps a word for error before or after it, and a unit in brackets. */
typedef struct title {
    char name[LONGEST_TITLE], unit[LONGEST_TITLE];
    bool is_error;
} title;

static int find_in_any_case(const char *words, const char *text, size_t length)
{
    char word[LONGEST_TITLE] = "";
    for (size_t k = 0; k < length && k + 1 < sizeof word; k++)
        word[k] = (char)toupper((unsigned char)text[k]);
    return length > 0 ? arn_find_word(words, word) : -1;
}

static size_t without_end(const char *text, size_t length, const char *marks)
{
    while (length > 0 && strchr(marks, text[length - 1]))
        length--;
    return length;
}

static title read_title(const char *cell)
{
    static const char MARKS[] = " :_";
    title own = {.is_error = false};
    size_t length = strcspn(cell, "([");
    if (cell[length])
        arn_format(own.unit, sizeof own.unit, "%.*s", (int)strcspn(cell + length + 1, ")]"),
                   cell + length + 1);
    length = without_end(cell, length, " ");

    const size_t first = strcspn(cell, MARKS);
    size_t last = length;
    while (last > 0 && !strchr(MARKS, cell[last - 1]))
        last--;
    if (last > 0 && find_in_any_case(ERROR_WORDS, cell + last, length - last) >= 0) {
        own.is_error = true;
        length = without_end(cell, last, MARKS);
    } else if (first < length && find_in_any_case(ERROR_WORDS, cell, first) >= 0) {
        const size_t skipped = first + strspn(cell + first, MARKS);
        own.is_error = true;
        cell += skipped;
        length = length > skipped ? length - skipped : 0;
    }
    arn_format(own.name, sizeof own.name, "%.*s", (int)length, cell);
    return own;
}

static int named_column(const title *own)
{
    return own->is_error ? -1 : find_in_any_case(NAMES, own->name, strlen(own->name));
}

static bool names_observable(const title *own, arn_quantity *quantity)
{
    arn_split_key split;
    return arn_split_vector_key(own->name, &split) && arn_can_observe(split.keyword, quantity);
}

/* The row that came nearest to being a header. */
typedef struct search {
    int line, score;
    const char *lacks;
} search;

static bool is_header(void *user, const arn_csv_row *row)
{
    bool has[ARN_NAMED_COLUMNS] = {false}, has_vector = false;
    int score = 0;
    for (int k = 0; k < row->count; k++) {
        const title own = read_title(row->cells[k]);
        const int named = named_column(&own);
        if (named >= 0)
            has[named] = true;
        has_vector |= names_observable(&own, &(arn_quantity){0});
        score += named >= 0;
    }
    const char *lacks = !has[ARN_DATE_COLUMN] && !has[ARN_DAYS_COLUMN] ? "'date' or 'days'"
                        : has[ARN_VALUE_COLUMN] ? has[ARN_KEYWORD_COLUMN] ? NULL : "'keyword'"
                        : has_vector            ? NULL
                                                : "'value', or a vector such as 'WOPR:P1'";
    search *best = user;
    if (score > best->score)
        *best = (search){row->line, score, lacks};
    return !lacks;
}

/* Whether a unit as people write it is the deck's. */
static bool is_deck_unit(const char *unit, const char *deck_unit)
{
    static const char *const SAME[] = {"SM3/DAY|SM3/D|M3/DAY|M3/D|SM\xC2\xB3/D|M\xC2\xB3/D",
                                       "STB/DAY|STB/D|BBL/DAY|BBL/D|BPD",
                                       "MSCF/DAY|MSCF/D",
                                       "SM3|M3",
                                       "STB|BBL",
                                       "BARSA|BARA|BAR",
                                       "PSIA|PSI",
                                       "DAYS|DAY|D"};
    for (int k = 0; k < ARN_COUNT_OF(SAME); k++)
        if (arn_find_word(SAME[k], deck_unit) >= 0)
            return find_in_any_case(SAME[k], unit, strlen(unit)) >= 0;
    return strcasecmp(unit, deck_unit) == 0 || (!*deck_unit && strcmp(unit, "-") == 0);
}

static void check_unit(arn_gatherer *in, const title *own, arn_dimension dimension)
{
    const char *deck_unit = arn_unit_name(in->model->units, dimension);
    if (*own->unit && !is_deck_unit(own->unit, deck_unit))
        arn_gatherer_refuse(in, "the column '%s' is in '%s'; expected the deck's unit, '%s'",
                            own->name, own->unit, deck_unit);
}

static void place_named(arn_gatherer *in, const title *own, int named, int place,
                        arn_table_layout *layout)
{
    if (layout->place[named] >= 0)
        arn_gatherer_refuse(in, "two columns give the '%s'; expected one", own->name);
    layout->place[named] = place;
    if (named == ARN_DAYS_COLUMN)
        check_unit(in, own, ARN_DIM_TIME);
    else if (named >= ARN_VALUE_COLUMN && *own->unit)
        arn_gatherer_refuse(in, "the column '%s' is in '%s'; expected the deck's units, unnamed",
                            own->name, own->unit);
}

/* A column of errors goes with the vector that it names, or else with the one just before it. */
static void place_errors(arn_gatherer *in, const title *own, int place, arn_table_layout *layout)
{
    const bool is_bare = !own->is_error;
    for (arn_value_column *column = layout->values; column < layout->values + layout->value_count;
         column++)
        if ((is_bare ? column->place == place - 1 : strcasecmp(column->key, own->name) == 0) &&
            column->error_place < 0) {
            column->error_place = place;
            return;
        }
    arn_gatherer_refuse(in,
                        "column %d has errors of no vector; expected a title such as "
                        "'WOPR:P1 error', and a column 'WOPR:P1'",
                        place + 1);
}

static void place_vectors(arn_gatherer *in, const arn_csv_row *header, arn_table_layout *layout)
{
    char others[512] = "";
    for (int k = 0; k < header->count; k++) {
        const title own = read_title(header->cells[k]);
        arn_quantity quantity;
        const bool is_vector = names_observable(&own, &quantity);
        const size_t used = strlen(others);
        if (is_vector)
            check_unit(in, &own, quantity.dimension);
        if (is_vector && !own.is_error)
            layout->values[layout->value_count++] =
                (arn_value_column){arn_arena_print(&in->scratch, "%s", own.name), k, -1};
        else if (!is_vector && named_column(&own) < 0 && *own.name)
            arn_format(others + used, sizeof others - used, " '%s'", own.name);
    }
    for (int k = 0; k < header->count && !in->scratch.failed; k++) {
        const title own = read_title(header->cells[k]);
        if (named_column(&own) == ARN_ERROR_COLUMN ||
            (own.is_error && names_observable(&own, &(arn_quantity){0})))
            place_errors(in, &own, k, layout);
    }
    if (*others)
        arn_log(in->scratch.context, ARN_LOG_WARNING,
                "%s:%d: these columns name nothing that can be matched, and are passed over:%s",
                in->path, in->line, others);
}

static void lay_out(arn_gatherer *in, const arn_csv_row *header, arn_table_layout *layout)
{
    int error_place = -1, error_columns = 0;
    for (int named = 0; named < ARN_NAMED_COLUMNS; named++)
        layout->place[named] = -1;
    for (int k = 0; k < header->count; k++) {
        const title own = read_title(header->cells[k]);
        const int named = named_column(&own);
        if (named == ARN_ERROR_COLUMN) {
            error_place = k;
            error_columns++;
        } else if (named >= 0) {
            place_named(in, &own, named, k, layout);
        }
    }
    if (layout->place[ARN_VALUE_COLUMN] < 0) {
        place_vectors(in, header, layout);
        return;
    }
    if (error_columns > 1 || *read_title(arn_csv_cell(header, error_place)).unit)
        arn_gatherer_refuse(in, "expected one column of errors, in the deck's units");
    layout->values[layout->value_count++] =
        (arn_value_column){NULL, layout->place[ARN_VALUE_COLUMN], error_place};
}

arn_status arn_read_observation_table(arn_gatherer *in, const char *text, arn_csv_table *table,
                                      arn_table_layout *layout)
{
    search best = {.line = 1};
    ARN_TRY(arn_csv_parse(&in->scratch, in->path, text, is_header, &best, table));
    in->line = table->header.count > 0 ? table->header.line : best.line;
    if (table->header.count == 0 && best.lacks)
        arn_gatherer_refuse(in, "the header lacks %s", best.lacks);
    else if (table->header.count == 0)
        arn_gatherer_refuse(in, "no header found; expected a row that names keyword, well, date, "
                                "value and error, or date and vectors such as WOPR:P1");
    *layout =
        (arn_table_layout){.values = ARN_NEW(&in->scratch, arn_value_column, table->header.count)};
    if (layout->values && in->fault_count == 0)
        lay_out(in, &table->header, layout);
    ARN_TRY(arn_arena_status(&in->scratch));
    return in->fault_count > 0 ? ARN_BAD_INPUT : ARN_OK;
}
