#include "deck/records.h"

#include "deck/number.h"
#include "deck/schedule.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* A keyword of this section on a line of its own means that a slash was forgotten. */
static bool starts_keyword(arn_reader *reader, const arn_token *token, bool array_names)
{
    if (!arn_lexer_stands_alone(arn_current_lexer(reader), token))
        return false;
    char name[ARN_NAME_SIZE];
    arn_token_upper(token, name);
    if (array_names && (arn_find_array(name) >= 0 || strcmp(name, "WELSPECS") == 0))
        return false;
    const arn_keyword *keyword = arn_find_keyword(name, reader->section);
    return keyword && (keyword->sections & reader->section) &&
           !(array_names && keyword->shape == ARN_REFUSED);
}

static arn_outcome classify(arn_reader *reader, bool array_names, const arn_token *token)
{
    const arn_place place = arn_place_of(reader, token);
    if (token->kind == ARN_TOKEN_SLASH)
        return ARN_GOT_SLASH;
    if (token->kind == ARN_TOKEN_END) {
        arn_deck_error(reader, place, "the file ends inside a %s record; expected a closing slash",
                       reader->keyword);
        reader->damaged_sections |= reader->depth == 1 ? ARN_ANYWHERE : reader->section;
    } else if (token->kind == ARN_TOKEN_OPEN_QUOTE) {
        arn_deck_error(reader, place, "%s has an open quote; expected its end on the same line",
                       reader->keyword);
    } else if (token->kind == ARN_TOKEN_TOO_LONG) {
        arn_deck_error(reader, place, "%s has an overlong item; expected at most %d characters",
                       reader->keyword, ARN_MAX_TOKEN);
    } else if (token->repeat == 0) {
        arn_deck_error(reader, place, "%s has a repeat count of 0; expected 1 or more",
                       reader->keyword);
    } else if (arn_is_letter(*token->start) && starts_keyword(reader, token, array_names)) {
        arn_deck_error(reader, place, "%s of line %d runs into %.*s; expected a closing slash",
                       reader->keyword, reader->keyword_place.line, arn_shown(token), token->text);
        arn_lexer_unread(arn_current_lexer(reader), token);
    } else {
        return ARN_GOT_DATA;
    }
    return ARN_GOT_DERAILED;
}

arn_outcome arn_next_data(arn_reader *reader, bool array_names, arn_token *token)
{
    *token = arn_lexer_next(arn_current_lexer(reader));
    return classify(reader, array_names, token);
}

arn_outcome arn_next_number(arn_reader *reader, arn_token *token, double *value)
{
    const arn_outcome outcome = arn_next_data(reader, false, token);
    *value = NAN;
    if (outcome != ARN_GOT_DATA || token->kind == ARN_TOKEN_DEFAULT ||
        arn_parse_deck_number(token->text, token->length, value))
        return outcome;
    arn_deck_error(reader, arn_place_of(reader, token),
                   "%s has '%.*s' among its values; expected a number or a closing slash",
                   reader->keyword, arn_shown(token), token->text);
    return ARN_GOT_DERAILED;
}

bool arn_check_no_decimal_comma(arn_reader *reader, const arn_token *token)
{
    const char *after = token->text + token->length;
    if (token->kind != ARN_TOKEN_WORD || after[0] != ',' || !arn_is_digit(after[1]) ||
        strspn(token->text, "+-0123456789") < (size_t)token->length)
        return true;
    arn_deck_error(reader, arn_place_of(reader, token),
                   "%s has a comma between digits after '%.*s'; expected a decimal point, or a "
                   "blank between items",
                   reader->keyword, arn_shown(token), token->text);
    return false;
}

/* Reads the token as a number, and returns what was expected instead, or NULL if it is sound. */
static const char *parse_numeric_item(const arn_reader *reader, const arn_item *item,
                                      const arn_token *token, arn_value *value)
{
    double number = 0;
    if (!arn_parse_deck_number(token->text, token->length, &number))
        return item->type == ARN_INTEGER ? "a whole number" : "a number";
    if (item->type == ARN_INTEGER) {
        if (number != floor(number) || fabs(number) > INT_MAX)
            return "a whole number of at most nine digits";
        value->integer = (int)number;
    }
    value->number = number * arn_deck_unit(reader, item->dimension);
    return arn_in_range(value->number, item->range) ? NULL : arn_range_text(item->range);
}

/* Returns what was expected instead of the token, or NULL if it is sound. */
static const char *parse_item(const arn_reader *reader, const arn_item *item,
                              const arn_token *token, arn_value *value)
{
    switch (item->type) {
    case ARN_INTEGER:
    case ARN_REAL:
        return parse_numeric_item(reader, item, token, value);
    case ARN_NAME:
        snprintf(value->text, sizeof value->text, "%.*s", token->length, token->text);
        return token->length < ARN_NAME_SIZE ? NULL : "a name of at most 63 characters";
    case ARN_WORD:
        arn_token_upper(token, value->text);
        return NULL;
    case ARN_CHOICE:
        arn_token_upper(token, value->text);
        value->integer = arn_find_word(item->choices, value->text);
        return value->integer >= 0 ? NULL : item->choices;
    case ARN_UNSUPPORTED:
        if (arn_parse_deck_number(token->text, token->length, &value->number) && value->number == 0)
            return NULL;
        return "1* or 0, as this item is not supported";
    default:
        return NULL;
    }
}

/* Turns "OPEN SHUT|SH STOP" into "OPEN, SHUT or STOP, as no other is supported". */
static void spell_choices(const char *choices, char *text, size_t size)
{
    size_t used = 0;
    for (const char *word = choices; word && used < size;) {
        const char *blank = strchr(word, ' ');
        const char *joint = word == choices ? "" : blank ? ", " : " or ";
        used +=
            (size_t)snprintf(text + used, size - used, "%s%.*s%s", joint, (int)strcspn(word, " |"),
                             word, blank ? "" : ", as nothing else is supported");
        word = blank ? blank + 1 : NULL;
    }
}

/* Other simulators want options in upper case and without padding, so a transcript has them so. */
static void respell(arn_reader *reader, const arn_token *token, const char *word)
{
    char *file_text = reader->sources[reader->depth - 1].text;
    char *start = file_text + (token->start - file_text);
    const size_t width = (size_t)(arn_current_lexer(reader)->at - token->start);
    const size_t length = strlen(word);
    const bool quoted = token->kind == ARN_TOKEN_QUOTED;
    memset(start, ' ', width);
    for (size_t i = 0; i < length; i++)
        start[quoted + i] = word[i];
    if (quoted)
        start[0] = start[length + 1] = '\'';
}

static bool store_item(arn_reader *reader, const arn_item *items, int index, const arn_token *token,
                       arn_record *record)
{
    const arn_item *item = &items[index];
    /* An empty string is a default too, and so is a lone star where it cannot be a pattern. */
    if (token->length == 0 || (item->type != ARN_NAME && token->length == 1 && *token->text == '*'))
        return true;
    record->values[index].given = true;
    const char *expected = parse_item(reader, item, token, &record->values[index]);
    if (!expected) {
        const bool is_option = item->type == ARN_WORD || item->type == ARN_CHOICE;
        if (reader->keeps_transcript && is_option && token->repeat == 1)
            respell(reader, token, record->values[index].text);
        return true;
    }

    char choices[256];
    if (item->type == ARN_CHOICE) {
        spell_choices(item->choices, choices, sizeof choices);
        expected = choices;
    }
    arn_deck_error(reader, arn_place_of(reader, token), "%s item %d (%s) is '%.*s'; expected %s",
                   reader->keyword, index + 1, item->name, arn_shown(token), token->text, expected);
    return false;
}

/* Stores a token, as often as it is repeated, from item *index on. */
static bool store_token(arn_reader *reader, const arn_item *items, int item_count,
                        const arn_token *token, int *index, arn_record *record)
{
    if (!arn_check_no_decimal_comma(reader, token))
        return false;
    const bool has_room =
        token->repeat <= item_count - *index || items[item_count - 1].type == ARN_REST_UNUSED;
    if (!has_room && token->kind != ARN_TOKEN_DEFAULT) {
        arn_deck_error(reader, arn_place_of(reader, token),
                       "%s has too many items at '%.*s'; expected a slash after at most %d",
                       reader->keyword, arn_shown(token), token->text, item_count);
        return false;
    }
    for (long long n = 0; n < token->repeat && *index < item_count; n++)
        if (!store_item(reader, items, (*index)++, token, record))
            return false;
    return true;
}

static bool has_required_items(arn_reader *reader, const arn_item *items, const arn_record *record)
{
    for (int i = 0; items && items[i].name; i++) {
        if (items[i].required && !record->values[i].given) {
            arn_deck_error(reader, record->place,
                           "%s item %d (%s) is missing; expected a value, as it has no default",
                           reader->keyword, i + 1, items[i].name);
            return false;
        }
    }
    return true;
}

/* Returns the number of items. */
static int fill_defaults(const arn_item *items, arn_record *record)
{
    int count = 0;
    for (; items && items[count].name; count++) {
        const arn_item *item = &items[count];
        record->values[count] = (arn_value){
            .number = item->fallback,
            .integer = item->type == ARN_INTEGER ? (int)item->fallback : 0,
        };
    }
    return count;
}

arn_outcome arn_read_record(arn_reader *reader, const arn_item *items, arn_record *record)
{
    const int item_count = fill_defaults(items, record);
    int index = 0;
    bool sound = true;
    for (bool first = true;; first = false) {
        const bool array_names = index < item_count && items[index].type == ARN_WORD;
        arn_token token;
        const arn_outcome outcome = arn_next_data(reader, array_names, &token);
        if (first)
            record->place = arn_place_of(reader, &token);
        if (outcome == ARN_GOT_DERAILED || (outcome == ARN_GOT_SLASH && first))
            return outcome;
        if (outcome == ARN_GOT_SLASH)
            break;
        /* After one fault the other items may only be out of step. */
        if (items && sound)
            sound = store_token(reader, items, item_count, &token, &index, record);
    }
    return sound && has_required_items(reader, items, record) ? ARN_GOT_DATA : ARN_GOT_FAULT;
}

static void hand_over(arn_reader *reader, const arn_keyword *keyword, const arn_record *record,
                      bool sound)
{
    if (arn_out_of_memory(reader))
        return;
    if (keyword->handle && !sound)
        reader->damaged_sections |= reader->section;
    else if (keyword->handle)
        keyword->handle(reader, record);
    else if (keyword->handle_well && sound)
        arn_for_each_well(reader, record, keyword->handle_well);
}

static bool read_record_list(arn_reader *reader, const arn_keyword *keyword)
{
    arn_record record;
    for (record.index = 0; !arn_must_give_up(reader); record.index++) {
        const arn_outcome outcome = arn_read_record(reader, keyword->items, &record);
        if (outcome == ARN_GOT_SLASH || outcome == ARN_GOT_DERAILED)
            return outcome == ARN_GOT_SLASH;
        hand_over(reader, keyword, &record, outcome == ARN_GOT_DATA);
    }
    return false;
}

static bool read_counted_records(arn_reader *reader, const arn_keyword *keyword, int count)
{
    arn_record record, next;
    bool sound = false;
    for (int index = 0; index < count; index++) {
        const arn_outcome outcome = arn_read_record(reader, keyword->items, &next);
        if (outcome == ARN_GOT_DERAILED)
            return false;
        const bool repeats =
            outcome == ARN_GOT_SLASH && index > 0 && keyword->shape == ARN_RECORD_PER_PVT;
        if (!repeats) {
            record = next;
            sound = outcome != ARN_GOT_FAULT && has_required_items(reader, keyword->items, &record);
        }
        record.index = index;
        hand_over(reader, keyword, &record, sound);
    }
    return true;
}

bool arn_read_keyword_data(arn_reader *reader, const arn_keyword *keyword)
{
    switch (keyword->shape) {
    case ARN_NO_DATA:
        hand_over(reader, keyword, &(arn_record){.place = reader->keyword_place}, true);
        return true;
    case ARN_ONE_RECORD:
        return read_counted_records(reader, keyword, 1);
    case ARN_RECORD_LIST:
        return read_record_list(reader, keyword);
    case ARN_RECORD_PER_PVT:
        return read_counted_records(reader, keyword, reader->model->pvt_region_count);
    case ARN_RECORD_PER_EQUIL:
        return read_counted_records(reader, keyword, reader->equil_region_count);
    default:
        return keyword->read(reader);
    }
}
