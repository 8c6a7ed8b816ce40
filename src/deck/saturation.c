/* PROPS: relative permeability and capillary pressure, from SWOF or from SWFN with SOF2. */
#include "deck/tables.h"

/* Saturations of SWFN and SOF2 that are this close are the same row. */
static const double SAME_SATURATION = 1e-9;

static const arn_column SWOF[] = {
    {"water saturation", ARN_DIM_NONE, ARN_FRACTION, ARN_RISES},
    {"water relative permeability", ARN_DIM_NONE, ARN_FRACTION, ARN_NEVER_FALLS},
    {"oil relative permeability", ARN_DIM_NONE, ARN_FRACTION, ARN_NEVER_RISES},
    {"capillary pressure", ARN_DIM_PRESSURE, ARN_ANY_NUMBER, ARN_NEVER_RISES},
    {0},
};

static const arn_column SWFN[] = {
    {"water saturation", ARN_DIM_NONE, ARN_FRACTION, ARN_RISES},
    {"water relative permeability", ARN_DIM_NONE, ARN_FRACTION, ARN_NEVER_FALLS},
    {"capillary pressure", ARN_DIM_PRESSURE, ARN_ANY_NUMBER, ARN_NEVER_RISES},
    {0},
};

static const arn_column SOF2[] = {
    {"oil saturation", ARN_DIM_NONE, ARN_FRACTION, ARN_RISES},
    {"oil relative permeability", ARN_DIM_NONE, ARN_FRACTION, ARN_NEVER_FALLS},
    {0},
};

/* Takes a table with the columns of SWOF. */
static void set_table(arn_reader *reader, int index, const arn_table *table)
{
    if (table->row_count == 0)
        return;
    reader->model->saturation_tables[index] = (arn_saturation_table){
        .row_count = table->row_count,
        .water_saturation = table->columns[0],
        .relative_permeability = {[ARN_WATER] = table->columns[1], [ARN_OIL] = table->columns[2]},
        .capillary_pressure = table->columns[3],
    };
    if (table->columns[1][0] > 0)
        arn_deck_warning(reader, table->place,
                         "in saturation table %d water still flows at its lowest saturation",
                         index + 1);
    if (table->columns[2][table->row_count - 1] > SAME_SATURATION)
        arn_deck_warning(reader, table->place,
                         "in saturation table %d oil still flows at its lowest saturation",
                         index + 1);
}

static bool read_joint_tables(arn_reader *reader)
{
    const int count = reader->model->saturation_table_count;
    const arn_table *tables = arn_read_tables(reader, SWOF, count);
    for (int i = 0; tables && i < count; i++)
        set_table(reader, i, &tables[i]);
    return tables != NULL;
}

static bool read_water_tables(arn_reader *reader)
{
    reader->water_tables = arn_read_tables(reader, SWFN, reader->model->saturation_table_count);
    return reader->water_tables != NULL;
}

static bool read_oil_tables(arn_reader *reader)
{
    reader->oil_tables = arn_read_tables(reader, SOF2, reader->model->saturation_table_count);
    return reader->oil_tables != NULL;
}

/* Lists the water saturations of both tables' rows, from the first to the last of SWFN. */
static int merge_saturations(const arn_table *water, const arn_table *oil, double *merged)
{
    int count = 0;
    int oil_row = oil->row_count - 1;
    for (int row = 0; row < water->row_count; row++) {
        const double next = water->columns[0][row];
        for (; oil_row >= 0 && 1 - oil->columns[0][oil_row] < next + SAME_SATURATION; oil_row--) {
            const double between = 1 - oil->columns[0][oil_row];
            if (row > 0 && between < next - SAME_SATURATION)
                merged[count++] = between;
        }
        merged[count++] = next;
    }
    return count;
}

/* Both functions are piecewise linear, so a table with the rows of both is exact. */
static void merge_tables(arn_reader *reader, int index)
{
    const arn_table *water = &reader->water_tables[index];
    const arn_table *oil = &reader->oil_tables[index];
    if (water->row_count == 0 || oil->row_count == 0)
        return;
    arn_table joint = {.place = water->place};
    for (int column = 0; column < ARN_MAX_COLUMNS; column++) {
        joint.columns[column] =
            ARN_NEW(&reader->model->arena, double, water->row_count + oil->row_count);
        if (!joint.columns[column])
            return;
    }
    joint.row_count = merge_saturations(water, oil, joint.columns[0]);
    for (int row = 0; row < joint.row_count; row++) {
        const double saturation = joint.columns[0][row];

        joint.columns[1][row] = arn_table_value(water, 1, saturation);
        joint.columns[2][row] = arn_table_value(oil, 1, 1 - saturation);
        joint.columns[3][row] = arn_table_value(water, 2, saturation);
    }
    if (joint.columns[2][joint.row_count - 1] > oil->columns[1][0] + SAME_SATURATION)
        arn_deck_error(reader, water->place,
                       "SWFN table %d ends while the oil of SOF2 still flows; expected rows up to "
                       "the residual oil saturation",
                       index + 1);
    else
        set_table(reader, index, &joint);
}

void arn_finish_saturation_tables(arn_reader *reader)
{
    const bool has_water = arn_keyword_was_seen(reader, "SWFN");
    const bool has_oil = arn_keyword_was_seen(reader, "SOF2");
    if (arn_keyword_was_seen(reader, "SWOF")) {
        if (has_water || has_oil)
            arn_deck_error(reader, reader->section_place,
                           "the PROPS section has SWOF and also SWFN or SOF2; expected one family");
    } else if (!has_water || !has_oil) {
        arn_report_missing(reader, has_water ? "SOF2" : "SWOF", "SWOF, or SWFN with SOF2");
    } else if (reader->water_tables && reader->oil_tables) {
        for (int i = 0; i < reader->model->saturation_table_count; i++)
            merge_tables(reader, i);
    }
}

const arn_keyword arn_saturation_keywords[] = {
    {"SWOF", ARN_PROPS, ARN_OWN_SHAPE, .read = read_joint_tables},
    {"SWFN", ARN_PROPS, ARN_OWN_SHAPE, .read = read_water_tables},
    {"SOF2", ARN_PROPS, ARN_OWN_SHAPE, .read = read_oil_tables},
    {0},
};
