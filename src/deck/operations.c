/* BOX, and the keywords that set or change arrays inside one, or inside a region. */
#include "deck/operate.h"
#include "deck/reader.h"

#include <math.h>
#include <string.h>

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

/* The cells of a box, or those that have a number in an array of regions. */
typedef struct selection {
    arn_cell_box box;
    const double *regions; /* may be NULL */
    int region;
} selection;

/* The nth cell of the box, or -1 if it is not selected. */
static int selected_cell(const arn_reader *reader, const selection *cells, int n)
{
    const int cell = arn_box_cell(&reader->model->grid, &cells->box, n);
    return !cells->regions || cells->regions[cell] == cells->region ? cell : -1;
}

/* A record without a box uses that of the record before it; the first uses the current BOX. */
static selection select_box(arn_reader *reader, const arn_record *record, int item)
{
    const arn_value *values = &record->values[item];
    for (int i = 0; i < 6; i++) {
        if (values[i].given) {
            arn_box_from_values(reader, record->place, values, &reader->record_box);
            break;
        }
    }
    return (selection){.box = reader->record_box};
}

/* A region is the whole of it, whatever BOX is open. */
static selection select_region(arn_reader *reader, const arn_record *record, int id, int region)
{
    const double *regions = id >= 0 ? reader->arrays[id].values : NULL;
    if (regions)
        return (selection){arn_whole_grid(&reader->model->grid), regions, region};
    if (id >= 0 && !(reader->damaged_sections & (reader->section | ARN_GRID)))
        arn_deck_error(reader, record->place,
                       "%s goes by %s, which has no values; expected them first", reader->keyword,
                       arn_array_kinds[id].keyword.names);
    reader->damaged_sections |= reader->section;
    return (selection){.box.high = {-1, -1, -1}};
}

#define REGION_ITEMS                                                               \
    {"region", ARN_INTEGER, .range = ARN_POSITIVE, .required = true},              \
    {                                                                              \
        "array of regions", ARN_CHOICE, .choices = "F|FLUXNUM M|MULTNUM O|OPERNUM" \
    }

/* Items 3 on are a box or REGION_ITEMS, as the keyword's name says. */
static selection select_cells(arn_reader *reader, const arn_record *record)
{
    if (!strstr(reader->keyword, "REG"))
        return select_box(reader, record, 2);
    const arn_value *kind = &record->values[3];
    return select_region(reader, record,
                         ARN_FLUXNUM + (kind->given ? kind->integer : reader->prefers_multnum),
                         record->values[2].integer);
}

/* Returns the array that an item names, or -1. One that is only read may be of an earlier section,
 * if it is still there. */
static int array_of_item(arn_reader *reader, const arn_record *record, int item, bool is_source)
{
    const char *name = record->values[item].text;
    const int id = arn_find_array(name);
    const bool lasts = is_source && id >= ARN_FLUXNUM && id <= ARN_OPERNUM;
    if (id < 0 && !is_source && strncmp(name, "FIP", 3) == 0)
        return -1; /* further regions for reports, which are passed over */
    if (id < 0)
        arn_deck_error(reader, record->place,
                       "%s names the array %s, which is unknown or not supported; expected one "
                       "that 'arenite keywords' lists",
                       reader->keyword, name);
    else if (!lasts && !(arn_array_kinds[id].keyword.sections & reader->section))
        arn_deck_error(reader, record->place,
                       "%s of %s is not supported in %s; expected it in the %s section",
                       reader->keyword, name, arn_section_name(reader->section),
                       arn_section_name(arn_array_kinds[id].keyword.sections));
    else if (is_source && arn_is_transmissibility(id))
        arn_deck_error(reader, record->place,
                       "%s reads %s, which is not supported; expected EQUALS, ADD, MULTIPLY, "
                       "MINVALUE or MAXVALUE on it",
                       reader->keyword, name);
    else
        return id;
    reader->damaged_sections |= reader->section;
    return -1;
}

/* Returns an array whose values are needed, or NULL if it has none. */
static const arn_array *existing_array(arn_reader *reader, const arn_record *record, int id)
{
    reader->arrays_read |= ARN_ARRAY_BIT(id);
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
    const bool is_bad = array->origins && !isnan(array->values[cell]) &&
                        !arn_in_range(array->values[cell], arn_array_kinds[id].range);
    return is_bad && array->origins[cell].file ? array->origins[cell] : record->place;
}

/* Opens the target, and returns the source's values, or NULL. */
static const double *open_pair(arn_reader *reader, const arn_record *record, int from, int to)
{
    if (from < 0 || to < 0)
        return NULL;
    const arn_array *source = existing_array(reader, record, from);
    reader->arrays[to].broken |= !source || source->broken;
    return source && arn_open_array(reader, (arn_array_id)to) ? source->values : NULL;
}

#define ARRAY_ITEM(name)                 \
    {                                    \
        name, ARN_WORD, .required = true \
    }

static const arn_item COPY[] = {ARRAY_ITEM("source"), ARRAY_ITEM("target"), ARN_BOX_ITEMS, {0}};
static const arn_item COPYREG[] = {ARRAY_ITEM("source"), ARRAY_ITEM("target"), REGION_ITEMS, {0}};

static void copy_array(arn_reader *reader, const arn_record *record)
{
    const selection cells = select_cells(reader, record);
    const int from = array_of_item(reader, record, 0, true);
    const int to = array_of_item(reader, record, 1, false);
    const double *source = open_pair(reader, record, from, to);
    for (int n = 0; source && n < arn_box_size(&cells.box); n++) {
        const int cell = selected_cell(reader, &cells, n);
        if (cell >= 0)
            arn_set_cell(reader, (arn_array_id)to, cell, source[cell],
                         origin_of(reader, from, cell, record));
    }
}

static const arn_item COPYBOX[] = {ARRAY_ITEM("array"), ARN_BOX_ITEMS, ARN_BOX_ITEMS, {0}};

static void copy_box(arn_reader *reader, const arn_record *record)
{
    const arn_grid *grid = &reader->model->grid;
    const int id = array_of_item(reader, record, 0, true);
    const double *values = open_pair(reader, record, id, id);
    arn_cell_box from, to;
    if (!values || !arn_box_from_values(reader, record->place, &record->values[1], &from) ||
        !arn_box_from_values(reader, record->place, &record->values[7], &to))
        return;
    for (int axis = 0; axis < 3; axis++)
        if (from.high[axis] - from.low[axis] != to.high[axis] - to.low[axis]) {
            arn_deck_error(reader, record->place,
                           "COPYBOX has boxes that differ along %c; expected the same shape",
                           'I' + axis);
            return;
        }

    /* In this order, boxes that overlap are read before they are written. */
    const int count = arn_box_size(&from),
              shift = arn_box_cell(grid, &to, 0) - arn_box_cell(grid, &from, 0);
    for (int n = 0; n < count; n++) {
        const int cell = arn_box_cell(grid, &from, shift > 0 ? count - 1 - n : n);
        arn_set_cell(reader, (arn_array_id)id, cell + shift, values[cell],
                     origin_of(reader, id, cell, record));
    }
}

#define VALUE_ITEM                          \
    {                                       \
        "value", ARN_REAL, .required = true \
    }

static const arn_item IN_BOX[] = {ARRAY_ITEM("array"), VALUE_ITEM, ARN_BOX_ITEMS, {0}};
static const arn_item IN_REGION[] = {ARRAY_ITEM("array"), VALUE_ITEM, REGION_ITEMS, {0}};

#define REGION_OPERATIONS "EQUALREG ADDREG MULTIREG"

static void change_array(arn_reader *reader, const arn_record *record)
{
    const arn_operation operation = (arn_operation)arn_find_word(
        strstr(reader->keyword, "REG") ? REGION_OPERATIONS : ARN_OPERATIONS, reader->keyword);
    const selection cells = select_cells(reader, record);
    const int id = array_of_item(reader, record, 0, false);
    if (id < 0 || (operation != ARN_EQUALS && !existing_array(reader, record, id)) ||
        !arn_open_array(reader, (arn_array_id)id))
        return;
    for (int n = 0; n < arn_box_size(&cells.box); n++) {
        const int cell = selected_cell(reader, &cells, n);
        if (cell >= 0)
            arn_change_cell(reader, (arn_array_id)id, cell, operation, record->values[1].number,
                            operation == ARN_EQUALS ? record->place
                                                    : origin_of(reader, id, cell, record));
    }
}

#define FUNCTION_ITEMS                                                                          \
    {"function", ARN_CHOICE, .required = true, .choices = ARN_FUNCTIONS}, ARRAY_ITEM("source"), \
        {"a", .type = ARN_REAL},                                                                \
    {                                                                                           \
        "b", .type = ARN_REAL                                                                   \
    }

static const arn_item OPERATE[] = {ARRAY_ITEM("target"), ARN_BOX_ITEMS, FUNCTION_ITEMS, {0}};

static const arn_item OPERATER[] = {
    ARRAY_ITEM("target"),
    {"region", ARN_INTEGER, .range = ARN_POSITIVE, .required = true},
    FUNCTION_ITEMS,
    {"array of regions", .type = ARN_WORD},
    {0},
};

/* FUNCTION_ITEMS begin at `item`. */
static void apply_function(arn_reader *reader, const arn_record *record, int item, selection cells)
{
    const arn_value *values = &record->values[item];
    const int function = values[0].integer;
    const bool reads_target = arn_function_reads_target(function);
    for (int k = 0; k < arn_function_parameters(function); k++)
        if (!values[2 + k].given)
            arn_deck_error(reader, record->place,
                           "%s item %d (%c) is missing; expected a value for %s", reader->keyword,
                           item + 3 + k, 'a' + k, values[0].text);

    const int to = array_of_item(reader, record, 0, reads_target);
    if (to >= 0 && reads_target && !existing_array(reader, record, to))
        return;
    const double *source =
        open_pair(reader, record, array_of_item(reader, record, item + 1, true), to);
    for (int n = 0; source && n < arn_box_size(&cells.box); n++) {
        const int cell = selected_cell(reader, &cells, n);
        if (cell >= 0)
            arn_set_cell(reader, (arn_array_id)to, cell,
                         arn_apply_function(function,
                                            reads_target ? reader->arrays[to].values[cell] : 0,
                                            source[cell], values[2].number, values[3].number),
                         record->place);
    }
}

static void operate_in_box(arn_reader *reader, const arn_record *record)
{
    apply_function(reader, record, 7, select_box(reader, record, 1));
}

static void operate_in_region(arn_reader *reader, const arn_record *record)
{
    const int regions =
        record->values[6].given ? array_of_item(reader, record, 6, true) : ARN_OPERNUM;
    apply_function(reader, record, 2,
                   select_region(reader, record, regions, record->values[1].integer));
}

const arn_keyword arn_operation_keywords[] = {
    {"BOX", ARN_ARRAY_SECTIONS, ARN_ONE_RECORD, BOX, .handle = open_box},
    {"ENDBOX", ARN_ARRAY_SECTIONS, ARN_NO_DATA, .handle = close_box},
    {ARN_OPERATIONS, ARN_ARRAY_SECTIONS, ARN_RECORD_LIST, IN_BOX, .handle = change_array},
    {REGION_OPERATIONS, ARN_ARRAY_SECTIONS, ARN_RECORD_LIST, IN_REGION, .handle = change_array},
    {"COPY", ARN_ARRAY_SECTIONS, ARN_RECORD_LIST, COPY, .handle = copy_array},
    {"COPYREG", ARN_ARRAY_SECTIONS, ARN_RECORD_LIST, COPYREG, .handle = copy_array},
    {"COPYBOX", ARN_ARRAY_SECTIONS, ARN_RECORD_LIST, COPYBOX, .handle = copy_box},
    {"OPERATE", ARN_ARRAY_SECTIONS, ARN_RECORD_LIST, OPERATE, .handle = operate_in_box},
    {"OPERATER", ARN_ARRAY_SECTIONS, ARN_RECORD_LIST, OPERATER, .handle = operate_in_region},
    {0},
};
