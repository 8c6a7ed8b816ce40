/* PROPS: relative permeability and capillary pressure. Both families of keywords become a table of
 * water against oil, and one of gas against oil at the connate water saturation. */
#include "deck/tables.h"

#include <math.h>

#define SATURATION(of)                                          \
    {                                                           \
        of " saturation", ARN_DIM_NONE, ARN_FRACTION, ARN_RISES \
    }
#define PERMEABILITY(of, trend)                                        \
    {                                                                  \
        of " relative permeability", ARN_DIM_NONE, ARN_FRACTION, trend \
    }
#define CAPILLARY(trend)                                              \
    {                                                                 \
        "capillary pressure", ARN_DIM_PRESSURE, ARN_ANY_NUMBER, trend \
    }

static const arn_column SWOF[] = {
    SATURATION("water"),
    PERMEABILITY("water", ARN_NEVER_FALLS),
    PERMEABILITY("oil", ARN_NEVER_RISES),
    CAPILLARY(ARN_NEVER_RISES),
    {0},
};

static const arn_column SGOF[] = {
    SATURATION("gas"),
    PERMEABILITY("gas", ARN_NEVER_FALLS),
    PERMEABILITY("oil", ARN_NEVER_RISES),
    CAPILLARY(ARN_NEVER_FALLS),
    {0},
};

static const arn_column SLGOF[] = {
    SATURATION("liquid"),
    PERMEABILITY("gas", ARN_NEVER_RISES),
    PERMEABILITY("oil", ARN_NEVER_FALLS),
    CAPILLARY(ARN_NEVER_RISES),
    {0},
};

static const arn_column SWFN[] = {
    SATURATION("water"), PERMEABILITY("water", ARN_NEVER_FALLS), CAPILLARY(ARN_NEVER_RISES), {0}};

static const arn_column SGFN[] = {
    SATURATION("gas"), PERMEABILITY("gas", ARN_NEVER_FALLS), CAPILLARY(ARN_NEVER_FALLS), {0}};

static const arn_column SOF2[] = {SATURATION("oil"), PERMEABILITY("oil", ARN_NEVER_FALLS), {0}};

static const arn_column SOF3[] = {
    SATURATION("oil"),
    PERMEABILITY("oil-in-water", ARN_NEVER_FALLS),
    PERMEABILITY("oil-in-gas", ARN_NEVER_FALLS),
    {0},
};

static bool read_tables(arn_reader *reader)
{
    const char letter = reader->keyword[1];
    const int phase = letter == 'O' ? ARN_OIL : letter == 'W' ? ARN_WATER : ARN_GAS;
    const arn_column *columns = arn_find_keyword(reader->keyword, ARN_PROPS)->columns;
    reader->saturation_tables[phase] =
        arn_read_tables(reader, columns, 2, reader->model->saturation_table_count);
    return reader->saturation_tables[phase] != NULL;
}

/* The functions from here on return tables with the columns of SWOF, and no rows if out
 * of memory. */
static arn_table new_table(arn_reader *reader, arn_place place, int row_count)
{
    arn_table table = {place, row_count, {NULL}};
    for (int column = 0; column < ARN_MAX_COLUMNS; column++)
        table.columns[column] = ARN_NEW(&reader->model->arena, double, row_count);
    return arn_out_of_memory(reader) ? (arn_table){0} : table;
}

static arn_table from_liquid_table(arn_reader *reader, const arn_table *liquid)
{
    const arn_table gas = new_table(reader, liquid->place, liquid->row_count);
    for (int row = 0; row < gas.row_count; row++) {
        for (int column = 0; column < ARN_MAX_COLUMNS; column++)
            gas.columns[column][row] = liquid->columns[column][gas.row_count - 1 - row];
        gas.columns[0][row] = 1 - gas.columns[0][row];
    }
    return gas;
}

/* Lists the saturations of both tables' rows, from the first of the phase's own on. The phase and
 * the oil share `room`. */
static int merge_saturations(const arn_table *own, const arn_table *oil, double room,
                             double *merged)
{
    int count = 1;
    merged[0] = own->columns[0][0];
    for (int row = 1, oil_row = oil->row_count - 1; row < own->row_count || oil_row >= 0;) {
        const double next = row < own->row_count ? own->columns[0][row] : INFINITY;
        const double other = oil_row >= 0 ? room - oil->columns[0][oil_row] : INFINITY;
        if (next < other + ARN_SAME_SATURATION) {
            merged[count++] = own->columns[0][row++];
            continue;
        }
        if (other > merged[count - 1] + ARN_SAME_SATURATION)
            merged[count++] = other;
        oil_row--;
    }
    return count;
}

static double value_at(const arn_table *table, int column, double saturation)
{
    return arn_interpolate(table->row_count, table->columns[0], table->columns[column], saturation);
}

/* Both functions are piecewise linear, so a table with the rows of both is exact. */
static arn_table from_second_family(arn_reader *reader, int phase, int index)
{
    const arn_table *own = &reader->saturation_tables[phase][index];
    const arn_table *oil = &reader->saturation_tables[ARN_OIL][index];
    const bool beside_water = phase == ARN_GAS && reader->model->phases == ARN_OIL_WATER_GAS;
    const double room =
        beside_water ? 1 - reader->saturation_tables[ARN_WATER][index].columns[0][0] : 1;
    const int oil_column = phase == ARN_GAS && oil->columns[2] ? 2 : 1;

    arn_table joint = new_table(reader, own->place, own->row_count + oil->row_count);
    if (joint.row_count > 0)
        joint.row_count = merge_saturations(own, oil, room, joint.columns[0]);
    for (int row = 0; row < joint.row_count; row++) {
        const double saturation = joint.columns[0][row];
        joint.columns[1][row] = value_at(own, 1, saturation);
        joint.columns[2][row] = value_at(oil, oil_column, room - saturation);
        joint.columns[3][row] = value_at(own, 2, saturation);
    }
    return joint;
}

static void set_table(arn_reader *reader, int phase, int index)
{
    const arn_table *given = &reader->saturation_tables[phase][index];
    const bool is_of_liquid = phase == ARN_GAS && arn_keyword_was_seen(reader, "SLGOF");
    const arn_table table = is_of_liquid        ? from_liquid_table(reader, given)
                            : given->columns[3] ? *given
                                                : from_second_family(reader, phase, index);
    if (table.row_count == 0)
        return;
    reader->model->saturation_tables[phase][index] = (arn_saturation_table){
        .row_count = table.row_count,
        .saturation = table.columns[0],
        .own_permeability = table.columns[1],
        .oil_permeability = table.columns[2],
        .capillary_pressure = table.columns[3],
        .highest = (is_of_liquid ? &table : given)->columns[0][given->row_count - 1],
    };
    if (table.columns[1][0] > 0)
        arn_deck_warning(reader, table.place,
                         "in saturation table %d %s still flows at its lowest saturation",
                         index + 1, phase == ARN_WATER ? "water" : "gas");
    if (table.columns[2][table.row_count - 1] > ARN_SAME_SATURATION)
        arn_deck_warning(reader, table.place,
                         "in saturation table %d oil still flows at its lowest saturation",
                         index + 1);
}

static void require_one_family(arn_reader *reader)
{
    const int phases = reader->model->phases;
    const bool has_water = ARN_HAS_PHASE(phases, ARN_WATER);
    if (has_water)
        arn_require_one(reader, "SWOF SWFN", "the water's saturation functions");
    if (ARN_HAS_PHASE(phases, ARN_GAS))
        arn_require_one(reader, "SGOF SLGOF SGFN", "the gas's saturation functions");

    const bool is_second = arn_keyword_was_seen(reader, has_water ? "SWFN" : "SGFN");
    if (is_second)
        arn_require_one(reader, phases == ARN_OIL_WATER_GAS ? "SOF3" : "SOF2 SOF3",
                        "the oil's relative permeability");
    const bool gas_differs =
        phases == ARN_OIL_WATER_GAS && is_second != arn_keyword_was_seen(reader, "SGFN");
    if (reader->error_count == 0 &&
        (gas_differs || (!is_second && reader->saturation_tables[ARN_OIL])))
        arn_deck_error(reader, reader->section_place,
                       "the PROPS section mixes SWOF, SGOF or SLGOF with SWFN, SGFN, SOF2 or SOF3; "
                       "expected one family");
    if (phases == ARN_OIL_WATER_GAS && is_second && arn_keyword_was_seen(reader, "SOF2"))
        arn_deck_error(reader, reader->section_place,
                       "the PROPS section has SOF2; expected SOF3 alone for three phases");
}

void arn_finish_saturation_tables(arn_reader *reader)
{
    const arn_model *model = reader->model;
    require_one_family(reader);
    for (int phase = ARN_WATER; phase < ARN_PHASES; phase++)
        for (int index = 0; index < model->saturation_table_count; index++)
            if (ARN_HAS_PHASE(model->phases, phase) && reader->error_count == 0 &&
                !arn_out_of_memory(reader))
                set_table(reader, phase, index);
}

const arn_keyword arn_saturation_keywords[] = {
    {"SWOF", ARN_PROPS, ARN_OWN_SHAPE, .read = read_tables, .columns = SWOF},
    {"SGOF", ARN_PROPS, ARN_OWN_SHAPE, .read = read_tables, .columns = SGOF},
    {"SLGOF", ARN_PROPS, ARN_OWN_SHAPE, .read = read_tables, .columns = SLGOF},
    {"SWFN", ARN_PROPS, ARN_OWN_SHAPE, .read = read_tables, .columns = SWFN},
    {"SGFN", ARN_PROPS, ARN_OWN_SHAPE, .read = read_tables, .columns = SGFN},
    {"SOF2", ARN_PROPS, ARN_OWN_SHAPE, .read = read_tables, .columns = SOF2},
    {"SOF3", ARN_PROPS, ARN_OWN_SHAPE, .read = read_tables, .columns = SOF3},
    {0},
};
