/* BOX, and the keywords that set or change arrays inside one. */
#include "deck/reader.h"

#include <math.h>

static const arn_item BOX[] = {ARN_BOX_ITEMS, {0}};

static void open_box(arn_reader *reader, const arn_record *record)
{
    arn_box_from_values(reader, record->place, record->values, &reader->box);
    reader->box_is_open = true;
}

static void close_box(arn_reader *reader, const arn_record *record)
{
    (void)record;
    reader->box = arn_whole_grid(&reader->model->grid);
    reader->box_is_open = false;
}

/* A record without a box uses that of the record before it; the first uses the current BOX. */
static const arn_box *box_of_record(arn_reader *reader, const arn_record *record)
{
    const arn_value *values = &record->values[2];
    if (record->index == 0)
        reader->record_box = reader->box;
    for (int i = 0; i < 6; i++) {
        if (values[i].given) {
            arn_box_from_values(reader, record->place, values, &reader->record_box);
            break;
        }
    }
    return &reader->record_box;
}

/* Returns the array that an item names, or -1. */
static int array_of_item(arn_reader *reader, const arn_record *record, int item)
{
    const char *name = record->values[item].text;
    const int id = arn_find_array(name);
    if (id >= 0 && (arn_array_kinds[id].keyword.sections & reader->section))
        return id;

    if (id < 0)
        arn_deck_error(reader, record->place,
                       "%s names the array %s, which is unknown or not supported; expected one "
                       "that docs/decks.md lists",
                       reader->keyword, name);
    else
        arn_deck_error(reader, record->place,
                       "%s of %s is not supported in %s; expected it in the %s section",
                       reader->keyword, name, arn_section_name(reader->section),
                       arn_section_name(arn_array_kinds[id].keyword.sections));
    reader->damaged_sections |= reader->section;
    return -1;
}

/* Returns an array whose values are needed, or NULL if it has none. */
static const arn_array *existing_array(arn_reader *reader, const arn_record *record, int id)
{
    reader->arrays_read |= 1U << id;
    if (reader->arrays[id].values)
        return &reader->arrays[id];
    if (!isnan(arn_array_kinds[id].fallback))
        return arn_open_array(reader, (arn_array_id)id);
    if (!reader->arrays[id].broken && !(reader->damaged_sections & reader->section))
        arn_deck_error(reader, record->place,
                       "%s uses %s before it has values; expected them first", reader->keyword,
                       arn_array_kinds[id].keyword.names);
    return NULL;
}

/* A value that is bad already is blamed on the line that made it so. */
static arn_place origin_of(const arn_reader *reader, int id, int cell, const arn_record *record)
{
    const arn_array *array = &reader->arrays[id];
    const double value = array->values[cell];
    const bool is_bad =
        array->origins && !isnan(value) && !arn_in_range(value, arn_array_kinds[id].range);
    return is_bad && array->origins[cell].file ? array->origins[cell] : record->place;
}

static const arn_item COPY[] = {
    {"source", ARN_WORD, .required = true},
    {"target", ARN_WORD, .required = true},
    ARN_BOX_ITEMS,
    {0},
};

static void copy_array(arn_reader *reader, const arn_record *record)
{
    const arn_box *box = box_of_record(reader, record);
    const int from = array_of_item(reader, record, 0);
    const int to = array_of_item(reader, record, 1);
    if (from < 0 || to < 0)
        return;
    const arn_array *source = existing_array(reader, record, from);
    reader->arrays[to].broken |= !source || source->broken;
    if (!source || !arn_open_array(reader, (arn_array_id)to))
        return;
    for (int n = 0; n < arn_box_size(box); n++) {
        const int cell = arn_box_cell(&reader->model->grid, box, n);
        arn_set_cell(reader, (arn_array_id)to, cell, source->values[cell],
                     origin_of(reader, from, cell, record));
    }
}

#define OPERATIONS "EQUALS ADD MULTIPLY MINVALUE MAXVALUE"

typedef enum operation {
    EQUALS,
    ADD,
    MULTIPLY,
    MINVALUE,
    MAXVALUE
} operation;

/* A cell without a value stays without one, except under EQUALS. */
static double operate(operation kind, double value, double operand)
{
    switch (kind) {
    case ADD:
        return value + operand;
    case MULTIPLY:
        return value * operand;
    case MINVALUE:
        return value < operand ? operand : value;
    case MAXVALUE:
        return value > operand ? operand : value;
    default:
        return operand;
    }
}

static const arn_item OPERATION[] = {
    {"array", ARN_WORD, .required = true},
    {"value", ARN_REAL, .required = true},
    ARN_BOX_ITEMS,
    {0},
};

static void change_array(arn_reader *reader, const arn_record *record)
{
    const operation kind = (operation)arn_find_word(OPERATIONS, reader->keyword);
    const arn_box *box = box_of_record(reader, record);
    const int id = array_of_item(reader, record, 0);
    if (id < 0 || (kind != EQUALS && !existing_array(reader, record, id)))
        return;
    const arn_array *array = arn_open_array(reader, (arn_array_id)id);
    for (int n = 0; array && n < arn_box_size(box); n++) {
        const int cell = arn_box_cell(&reader->model->grid, box, n);
        arn_set_cell(reader, (arn_array_id)id, cell,
                     operate(kind, array->values[cell], record->values[1].number),
                     kind == EQUALS ? record->place : origin_of(reader, id, cell, record));
    }
}

const arn_keyword arn_operation_keywords[] = {
    {"BOX", ARN_ARRAY_SECTIONS, ARN_ONE_RECORD, BOX, .handle = open_box},
    {"ENDBOX", ARN_ARRAY_SECTIONS, ARN_NO_DATA, .handle = close_box},
    {"COPY", ARN_ARRAY_SECTIONS, ARN_RECORD_LIST, COPY, .handle = copy_array},
    {OPERATIONS, ARN_ARRAY_SECTIONS, ARN_RECORD_LIST, OPERATION, .handle = change_array},
    {0},
};
