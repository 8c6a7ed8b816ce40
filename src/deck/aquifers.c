/* AQUFETP, AQUCT and AQUTAB describe aquifers, and AQUANCON joins them to outer sides. */
#include "deck/geometry.h"
#include "deck/records.h"
#include "deck/tables.h"

#include <math.h>

enum {
    MOST_INFLUENCE_TABLES = 1000
};

typedef struct arn_aquifer_box {
    arn_place place;
    int number;
    arn_cell_box box;
    arn_side side;
    double coefficient, multiplier; /* the first is NAN for a side's area */
    bool takes_inner_sides;
} arn_aquifer_box;

#define NEEDED(name, dimension)                                   \
    {                                                             \
        name, ARN_REAL, dimension, ARN_POSITIVE, .required = true \
    }
#define AQUIFER_ITEM                                                    \
    {                                                                   \
        "aquifer", ARN_INTEGER, .range = ARN_POSITIVE, .required = true \
    }
#define DATUM_ITEMS                                                                 \
    AQUIFER_ITEM, {"datum depth", ARN_REAL, ARN_DIM_LENGTH, .required = true},      \
    {                                                                               \
        "pressure there, by default that of the cells", ARN_REAL, ARN_DIM_PRESSURE, \
            .fallback = NAN                                                         \
    }
#define TABLE_ITEM(name)                                        \
    {                                                           \
        name, ARN_INTEGER, .range = ARN_POSITIVE, .fallback = 1 \
    }
#define BRINE_ITEMS                       \
    {"salt", .type = ARN_UNSUPPORTED},    \
    {                                     \
        "temperature", .type = ARN_UNUSED \
    }

static const arn_item AQUFETP[] = {
    DATUM_ITEMS,
    NEEDED("volume of water", ARN_DIM_LIQUID_VOLUME),
    NEEDED("compressibility of water and rock", ARN_DIM_COMPRESSIBILITY),
    NEEDED("productivity index, in sm3/day/bar or stb/day/psi", ARN_DIM_NONE),
    TABLE_ITEM("PVT table"),
    BRINE_ITEMS,
    {0},
};

static const arn_item AQUCT[] = {
    DATUM_ITEMS,
    NEEDED("permeability", ARN_DIM_PERMEABILITY),
    {"porosity", ARN_REAL, .range = ARN_POSITIVE, .fallback = 1},
    NEEDED("compressibility of water and rock", ARN_DIM_COMPRESSIBILITY),
    NEEDED("inner radius", ARN_DIM_LENGTH),
    NEEDED("thickness", ARN_DIM_LENGTH),
    {"angle, in degrees", ARN_REAL, .range = ARN_POSITIVE, .fallback = 360},
    TABLE_ITEM("PVT table"),
    TABLE_ITEM("influence table"),
    BRINE_ITEMS,
    {0},
};

static void add_aquifer(arn_reader *reader, const arn_record *record, int pvt_item,
                        arn_aquifer aquifer)
{
    arn_model *model = reader->model;
    const arn_value *values = record->values;
    aquifer.number = values[0].integer;
    aquifer.datum_depth = values[1].number;
    aquifer.pressure = values[2].number > 0 ? values[2].number : NAN;
    aquifer.pvt_region = values[pvt_item].integer - 1;
    if (!ARN_HAS_PHASE(model->phases, ARN_WATER))
        arn_deck_error(reader, record->place, "%s needs water; expected WATER in RUNSPEC",
                       reader->keyword);
    else if (aquifer.pvt_region >= model->pvt_region_count)
        arn_deck_error(
            reader, record->place,
            "%s item %d (PVT table) is %d; expected at most %d, as set by TABDIMS item 2",
            reader->keyword, pvt_item + 1, aquifer.pvt_region + 1, model->pvt_region_count);
    else if (arn_find_aquifer(model, aquifer.number) >= 0)
        arn_deck_error(reader, record->place, "aquifer %d is described again; expected each once",
                       aquifer.number);
    else if (ARN_RESERVE(&model->arena, model->aquifers, model->aquifer_count))
        model->aquifers[model->aquifer_count++] = aquifer;
}

static void add_fetkovich(arn_reader *reader, const arn_record *record)
{
    const arn_value *values = record->values;
    const double capacity = values[3].number * values[4].number;
    const double index = values[5].number * arn_deck_unit(reader, ARN_DIM_LIQUID_RATE) /
                         arn_deck_unit(reader, ARN_DIM_PRESSURE);
    add_aquifer(reader, record, 6, (arn_aquifer){.capacity = capacity, .time = capacity / index});
}

static void add_carter_tracy(arn_reader *reader, const arn_record *record)
{
    const arn_value *values = record->values;
    const double storage =
        values[4].number * values[5].number * values[6].number * values[6].number;
    arn_aquifer aquifer = {
        .is_carter_tracy = true,
        .capacity = 2 * M_PI * values[8].number / 360 * values[7].number * storage,
        .time = storage / values[3].number,
    };
    const int table = values[10].integer - 2;
    if (table >= 0 && (table >= reader->influence_table_count || !reader->influence_tables)) {
        if (!(reader->damaged_sections & ARN_PROPS))
            arn_deck_error(reader, record->place,
                           "AQUCT item 11 (influence table) is %d; expected 1, or one of AQUTAB's, "
                           "which count from 2",
                           table + 2);
    } else if (table >= 0) {
        aquifer.row_count = reader->influence_tables[table].row_count;
        aquifer.times = reader->influence_tables[table].columns[0];
        aquifer.influences = reader->influence_tables[table].columns[1];
    }
    add_aquifer(reader, record, 9, aquifer);
}

static const arn_item AQUDIMS[] = {
    {"cells of numerical aquifers", .type = ARN_UNUSED},
    {"their connections", .type = ARN_UNUSED},
    {"influence tables, with the built-in one", ARN_INTEGER, .range = ARN_NOT_NEGATIVE,
     .fallback = 1},
    {"array sizes", .type = ARN_REST_UNUSED},
    {0},
};

static void set_table_count(arn_reader *reader, const arn_record *record)
{
    const int count = record->values[2].integer;
    if (count > MOST_INFLUENCE_TABLES)
        arn_deck_error(reader, record->place,
                       "AQUDIMS item 3 asks for %d tables; expected at most %d", count,
                       MOST_INFLUENCE_TABLES);
    else
        reader->influence_table_count = count > 0 ? count - 1 : 0;
}

static const arn_column AQUTAB[] = {
    {"dimensionless time", ARN_DIM_NONE, ARN_NOT_NEGATIVE, ARN_RISES},
    {"dimensionless pressure", ARN_DIM_NONE, ARN_NOT_NEGATIVE, ARN_RISES},
    {0},
};

static bool read_influence_tables(arn_reader *reader)
{
    if (reader->influence_table_count == 0) {
        arn_deck_error(reader, reader->keyword_place,
                       "AQUTAB has no room; expected 2 or more as item 3 of AQUDIMS");
        return false;
    }
    reader->influence_tables = arn_read_tables(reader, AQUTAB, 2, reader->influence_table_count);
    return reader->influence_tables != NULL;
}

static const arn_item AQUANCON[] = {
    AQUIFER_ITEM,
    ARN_BOX_ITEMS,
    {"face", ARN_CHOICE, .required = true, .choices = ARN_SIDE_CHOICES},
    {"coefficient, by default the area in m2 or ft2", ARN_REAL, .range = ARN_NOT_NEGATIVE,
     .fallback = NAN},
    {"multiplier on it", ARN_REAL, .range = ARN_NOT_NEGATIVE, .fallback = 1},
    {"also beside active cells", ARN_CHOICE, .choices = "NO YES"},
    {0},
};

static void add_box(arn_reader *reader, const arn_record *record)
{
    const arn_value *values = record->values;
    const double length = arn_deck_unit(reader, ARN_DIM_LENGTH);
    arn_aquifer_box entry = {
        .place = record->place,
        .number = values[0].integer,
        .side = (arn_side)values[7].integer,
        .coefficient = length * length * values[8].number,
        .multiplier = values[9].number,
        .takes_inner_sides = values[10].integer == 1,
    };
    if (arn_box_from_values(reader, record->place, &values[1], &entry.box) &&
        ARN_RESERVE(&reader->scratch, reader->aquifer_boxes, reader->aquifer_box_count))
        reader->aquifer_boxes[reader->aquifer_box_count++] = entry;
}

/* A cell has one connection, with all its sides' coefficients. `link_of` counts those from 1. */
static void connect_box(arn_reader *reader, const arn_aquifer_box *entry, int aquifer, int *link_of)
{
    arn_model *model = reader->model;
    const arn_grid *grid = &model->grid;
    for (int n = 0; n < arn_box_size(&entry->box); n++) {
        const int cell = arn_box_cell(grid, &entry->box, n);
        if (grid->active_of_cell[cell] < 0 ||
            !(entry->takes_inner_sides || arn_is_outer_side(grid, cell, entry->side)))
            continue;
        if (link_of[cell] == 0) {
            if (!ARN_RESERVE(&model->arena, model->aquifer_links, model->aquifer_link_count))
                return;
            model->aquifer_links[model->aquifer_link_count] = (arn_aquifer_link){cell, aquifer, 0};
            link_of[cell] = ++model->aquifer_link_count;
        }
        arn_aquifer_link *link = &model->aquifer_links[link_of[cell] - 1];
        if (link->aquifer != aquifer) {
            arn_deck_error(reader, entry->place,
                           "AQUANCON joins cell %s to a second aquifer; expected one for a cell",
                           arn_cell_label(grid, cell).text);
            return;
        }
        const arn_point area = arn_side_area(grid, cell, entry->side);
        link->share += entry->multiplier * (isnan(entry->coefficient)
                                                ? hypot(hypot(area.at[0], area.at[1]), area.at[2])
                                                : entry->coefficient);
    }
}

static void share_out(arn_reader *reader, int aquifer)
{
    const arn_model *model = reader->model;
    arn_aquifer_link *links = model->aquifer_links;
    double sum = 0;
    for (int k = 0; k < model->aquifer_link_count; k++)
        sum += links[k].aquifer == aquifer ? links[k].share : 0;
    for (int k = 0; k < model->aquifer_link_count && sum > 0; k++)
        links[k].share /= links[k].aquifer == aquifer ? sum : 1;
    if (sum == 0 && reader->error_count == 0)
        arn_deck_warning(reader, reader->section_place,
                         "aquifer %d has no effect: AQUANCON joins it to no outer side",
                         model->aquifers[aquifer].number);
}

void arn_finish_aquifers(arn_reader *reader)
{
    const arn_model *model = reader->model;
    if (!reader->grid_is_sound || reader->aquifer_box_count + model->aquifer_count == 0)
        return;
    int *link_of = ARN_NEW(&reader->scratch, int, model->grid.cell_count);
    for (int k = 0; link_of && k < reader->aquifer_box_count; k++) {
        const arn_aquifer_box *entry = &reader->aquifer_boxes[k];
        const int aquifer = arn_find_aquifer(model, entry->number);
        if (aquifer >= 0)
            connect_box(reader, entry, aquifer, link_of);
        else if (reader->error_count == 0)
            arn_deck_error(
                reader, entry->place,
                "AQUANCON names the unknown aquifer %d; expected one of AQUFETP or AQUCT",
                entry->number);
    }
    for (int aquifer = 0; aquifer < model->aquifer_count; aquifer++)
        share_out(reader, aquifer);
}

const arn_keyword arn_aquifer_keywords[] = {
    {"AQUDIMS", ARN_RUNSPEC, ARN_ONE_RECORD, AQUDIMS, .handle = set_table_count},
    {"AQUTAB", ARN_PROPS, ARN_OWN_SHAPE, .read = read_influence_tables, .columns = AQUTAB},
    {"AQUFETP", ARN_SOLUTION, ARN_RECORD_LIST, AQUFETP, .handle = add_fetkovich},
    {"AQUCT", ARN_GRID | ARN_PROPS | ARN_SOLUTION, ARN_RECORD_LIST, AQUCT,
     .handle = add_carter_tracy},
    {"AQUANCON", ARN_GRID | ARN_SOLUTION, ARN_RECORD_LIST, AQUANCON, .handle = add_box},
    {0},
};
