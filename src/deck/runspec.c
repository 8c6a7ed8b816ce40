/* RUNSPEC: the grid's shape, phases, units, table counts and the start date. */
#include "deck/schedule.h"

#include <string.h>

#define MAX_CELLS 1e8

enum {
    MAX_REGIONS = 10000
};

static bool read_title(arn_reader *reader)
{
    arn_token line;
    do
        line = arn_lexer_rest_of_line(arn_current_lexer(reader));
    while (line.length == 0 && line.kind != ARN_TOKEN_END);

    /* An empty title must not swallow the keyword after it, least of all FIELD. */
    char name[ARN_NAME_SIZE];
    arn_token_upper(&line, name);
    const arn_keyword *keyword = arn_find_keyword(name, ARN_RUNSPEC);
    const bool in_capitals = strncmp(line.start, name, strlen(name)) == 0;
    if (keyword && (keyword->sections & ARN_RUNSPEC) && in_capitals) {
        arn_lexer_unread(arn_current_lexer(reader), &line);
        return true;
    }
    reader->model->title = arn_arena_print(&reader->model->arena, "%.*s", line.length, line.text);
    return true;
}

static const arn_item DIMENS[] = {
    {"NX", ARN_INTEGER, .range = ARN_POSITIVE, .required = true},
    {"NY", ARN_INTEGER, .range = ARN_POSITIVE, .required = true},
    {"NZ", ARN_INTEGER, .range = ARN_POSITIVE, .required = true},
    {0},
};

static void set_shape(arn_reader *reader, const arn_record *record)
{
    const arn_value *values = record->values;
    const double cell_count = values[0].number * values[1].number * values[2].number;
    if (cell_count > MAX_CELLS) {
        arn_deck_error(reader, record->place, "DIMENS asks for %.0f cells; expected at most %.0f",
                       cell_count, MAX_CELLS);
        return;
    }
    arn_grid *grid = &reader->model->grid;
    for (int axis = 0; axis < 3; axis++)
        grid->shape[axis] = values[axis].integer;
    grid->cell_count = (int)cell_count;
}

static void set_units(arn_reader *reader, const arn_record *record)
{
    if (arn_keyword_was_seen(reader, "FIELD") && arn_keyword_was_seen(reader, "METRIC"))
        arn_deck_error(reader, record->place, "the deck has METRIC and FIELD; expected only one");
    reader->model->units = arn_keyword_was_seen(reader, "FIELD") ? ARN_FIELD : ARN_METRIC;
}

static const arn_item GRIDUNIT[] = {
    {"unit", ARN_CHOICE, .choices = "METRES FEET"},
    {"origin", .type = ARN_UNUSED},
    {0},
};

static const arn_item FILEUNIT[] = {
    {"units", ARN_CHOICE, .required = true, .choices = "METRIC FIELD"},
    {0},
};

/* GRIDUNIT and FILEUNIT may only repeat the deck's units, as nothing is converted. */
static void check_units(arn_reader *reader, const arn_record *record)
{
    const bool says_field = record->values[0].integer == 1;
    if (says_field != (reader->model->units == ARN_FIELD))
        arn_deck_error(reader, record->place,
                       "%s gives %s units, which is not supported in a %s deck; expected the "
                       "deck's own units",
                       reader->keyword, says_field ? "FIELD" : "METRIC",
                       says_field ? "METRIC" : "FIELD");
}

static void set_start(arn_reader *reader, const arn_record *record)
{
    arn_date_from_record(reader, record, &reader->model->start);
}

static int region_count(arn_reader *reader, const arn_record *record, int item)
{
    const int count = record->values[item].integer;
    if (count <= MAX_REGIONS)
        return count;
    arn_deck_error(reader, record->place, "%s item %d asks for %d regions; expected at most %d",
                   reader->keyword, item + 1, count, MAX_REGIONS);
    return 1;
}

static const arn_item TABDIMS[] = {
    {"saturation tables", ARN_INTEGER, .range = ARN_POSITIVE, .fallback = 1},
    {"PVT tables", ARN_INTEGER, .range = ARN_POSITIVE, .fallback = 1},
    {"array sizes", .type = ARN_REST_UNUSED},
    {0},
};

static void set_table_counts(arn_reader *reader, const arn_record *record)
{
    reader->model->saturation_table_count = region_count(reader, record, 0);
    reader->model->pvt_region_count = region_count(reader, record, 1);
}

static const arn_item EQLDIMS[] = {
    {"equilibration regions", ARN_INTEGER, .range = ARN_POSITIVE, .fallback = 1},
    {"depths of pressure tables", .type = ARN_UNUSED},
    {"depths of other tables", .type = ARN_UNUSED},
    {"tables of tracers", ARN_INTEGER, .range = ARN_NOT_NEGATIVE, .fallback = 1},
    {"array sizes", .type = ARN_REST_UNUSED},
    {0},
};

static void set_equil_count(arn_reader *reader, const arn_record *record)
{
    reader->equil_region_count = region_count(reader, record, 0);
    reader->tracer_table_count = region_count(reader, record, 3);
}

static const arn_item GRIDOPTS[] = {
    {"multipliers on minus sides", .type = ARN_UNUSED},
    {"MULTNUM regions", ARN_INTEGER, .range = ARN_NOT_NEGATIVE},
    {"pinch-out regions", .type = ARN_UNUSED},
    {0},
};

static void set_grid_options(arn_reader *reader, const arn_record *record)
{
    reader->prefers_multnum = record->values[1].integer > 0;
}

void arn_finish_runspec(arn_reader *reader)
{
    if (!arn_keyword_was_seen(reader, "DIMENS"))
        arn_report_missing(reader, "DIMENS", "the number of cells along each axis");

    arn_model *model = reader->model;
    const bool has_gas = arn_keyword_was_seen(reader, "GAS");
    const bool has_water = arn_keyword_was_seen(reader, "WATER");
    arn_require_one(reader, "OIL", "OIL, with WATER, GAS or both");
    if (!has_gas)
        arn_require_one(reader, "WATER", "OIL, with WATER, GAS or both");
    model->phases = !has_gas ? ARN_OIL_WATER : has_water ? ARN_OIL_WATER_GAS : ARN_OIL_GAS;
    model->is_live[ARN_OIL] = has_gas && arn_keyword_was_seen(reader, "DISGAS");
    model->is_live[ARN_GAS] = has_gas && arn_keyword_was_seen(reader, "VAPOIL");

    model->pvt_regions = ARN_NEW(&model->arena, arn_pvt_region, model->pvt_region_count);
    for (int phase = ARN_WATER; phase < ARN_PHASES; phase++)
        model->saturation_tables[phase] =
            ARN_NEW(&model->arena, arn_saturation_table, model->saturation_table_count);
}

const arn_keyword arn_runspec_keywords[] = {
    {"TITLE", ARN_RUNSPEC, ARN_OWN_SHAPE, .read = read_title},
    {"DIMENS", ARN_RUNSPEC, ARN_ONE_RECORD, DIMENS, .handle = set_shape},
    {"OIL WATER GAS DISGAS VAPOIL", ARN_RUNSPEC, .shape = ARN_NO_DATA},
    {"METRIC FIELD", ARN_RUNSPEC, ARN_NO_DATA, .handle = set_units},
    {"GRIDUNIT", ARN_GRID, ARN_ONE_RECORD, GRIDUNIT, .handle = check_units},
    {"FILEUNIT", ARN_ARRAY_SECTIONS | ARN_SUMMARY | ARN_SCHEDULE, ARN_ONE_RECORD, FILEUNIT,
     .handle = check_units},
    {"START", ARN_RUNSPEC, ARN_ONE_RECORD, arn_date_items, .handle = set_start},
    {"TABDIMS", ARN_RUNSPEC, ARN_ONE_RECORD, TABDIMS, .handle = set_table_counts},
    {"GRIDOPTS", ARN_RUNSPEC, ARN_ONE_RECORD, GRIDOPTS, .handle = set_grid_options},
    {"EQLDIMS", ARN_RUNSPEC, ARN_ONE_RECORD, EQLDIMS, .handle = set_equil_count},
    {0},
};
