/* VFPPROD and VFPINJ: the bottom-hole pressure that a tubing-head pressure and the rates
 * call for. */
#include "deck/records.h"
#include "deck/schedule.h"

#include <math.h>

enum {
    OIL = 1 << ARN_OIL,
    WATER = 1 << ARN_WATER,
    GAS = 1 << ARN_GAS,
    MOST_POINTS = 1000,
    MOST_PRESSURES = 10000000
};

#define TABLE_ITEMS                                                  \
    {"table", ARN_INTEGER, .range = ARN_POSITIVE, .required = true}, \
    {                                                                \
        "datum depth", ARN_REAL, ARN_DIM_LENGTH, .required = true    \
    }
#define PRESSURE_ITEM                                  \
    {                                                  \
        "fixed pressure", ARN_CHOICE, .choices = "THP" \
    }
#define BODY_ITEMS                                    \
    {"units", ARN_CHOICE, .choices = "METRIC FIELD"}, \
    {                                                 \
        "body", ARN_CHOICE, .choices = "BHP"          \
    }

static const arn_item VFPPROD[] = {
    TABLE_ITEMS,
    {"rate", ARN_CHOICE, .required = true, .choices = "OIL LIQ GAS"},
    {"water fraction", ARN_CHOICE, .required = true, .choices = "WOR WCT WGR"},
    {"gas fraction", ARN_CHOICE, .required = true, .choices = "GOR GLR OGR"},
    PRESSURE_ITEM,
    {"meaning of the artificial lift", .type = ARN_UNUSED},
    BODY_ITEMS,
    {0},
};

static const arn_item VFPINJ[] = {
    TABLE_ITEMS,   {"rate", ARN_CHOICE, .required = true, .choices = "OIL WAT|WATER GAS"},
    PRESSURE_ITEM, BODY_ITEMS,
    {0},
};

static void set_fractions(const arn_value *values, arn_lift_table *table)
{
    static const unsigned RATES[] = {OIL, OIL | WATER, GAS};
    table->axes[ARN_LIFT_RATE].counts = RATES[values[2].integer];
    table->axes[ARN_LIFT_WATER].counts = WATER;
    table->axes[ARN_LIFT_WATER].per = RATES[values[3].integer];
    table->axes[ARN_LIFT_GAS].per = RATES[values[4].integer];
    table->axes[ARN_LIFT_GAS].counts = RATES[values[4].integer] == GAS ? OIL : GAS;
}

static double rate_unit(const arn_reader *reader, unsigned phases)
{
    if (phases == 0)
        return 1;
    return arn_deck_unit(reader, arn_surface_dimension(phases == GAS ? ARN_GAS : ARN_OIL, true));
}

/* Reads up to a slash, into room for `most` numbers. Returns their count, or -1. */
static int read_numbers(arn_reader *reader, int most, double *numbers, arn_place *place)
{
    arn_token token;
    double value = 0;
    for (int count = 0;;) {
        const arn_outcome outcome = arn_next_number(reader, &token, &value);
        *place = arn_place_of(reader, &token);
        if (outcome != ARN_GOT_DATA)
            return outcome == ARN_GOT_SLASH ? count : -1;
        if (!arn_check_no_decimal_comma(reader, &token))
            return -1;
        if (isnan(value) || token.repeat > most - count) {
            arn_deck_error(reader, *place, "%s has %s; expected up to %d numbers in this record",
                           reader->keyword, isnan(value) ? "a default" : "too many values", most);
            return -1;
        }
        for (long long n = 0; n < token.repeat; n++)
            numbers[count++] = value;
    }
}

static bool read_axis(arn_reader *reader, double unit, arn_lift_axis *axis)
{
    double points[MOST_POINTS];
    arn_place place;
    const int count = read_numbers(reader, MOST_POINTS, points, &place);
    bool rises = count > 0;
    for (int k = 0; k < count; k++) {
        points[k] *= unit;
        rises &= k == 0 || points[k] > points[k - 1];
    }
    if (count >= 0 && !rises)
        arn_deck_error(reader, place, "%s has a faulty axis; expected one or more rising values",
                       reader->keyword);
    axis->count = count;
    axis->points =
        rises ? arn_arena_copy(&reader->model->arena, points, count, sizeof *points) : NULL;
    return axis->points != NULL;
}

/* A row begins with its place on each axis but the rate's. Returns its number, or -1. */
static int locate_row(const arn_lift_table *table, int axis_count, const double *indices)
{
    int row = 0;
    for (int axis = axis_count - 1; axis > ARN_LIFT_RATE; axis--) {
        const double index = indices[axis - 1];
        if (!arn_in_range(index, ARN_COUNTING_NUMBER) || index > table->axes[axis].count)
            return -1;
        row = row * table->axes[axis].count + (int)index - 1;
    }
    return row;
}

static bool read_body(arn_reader *reader, int axis_count, int rows, arn_lift_table *table)
{
    const int rates = table->axes[ARN_LIFT_RATE].count, expected = axis_count - 1 + rates;
    table->pressures = ARN_NEW(&reader->model->arena, double, ((size_t)rows * rates));
    bool *is_given = ARN_NEW(&reader->scratch, bool, rows);
    for (int done = 0; done < rows && !arn_out_of_memory(reader); done++) {
        double numbers[ARN_LIFT_AXES + MOST_POINTS] = {0};
        arn_place place;
        const int count = read_numbers(reader, expected, numbers, &place);
        const int row = count == expected ? locate_row(table, axis_count, numbers) : -1;
        if (count >= 0 && (row < 0 || is_given[row]))
            arn_deck_error(
                reader, place,
                "%s table %d has a faulty row; expected %d indices within the axes, in a "
                "new combination, and %d pressures",
                reader->keyword, table->number, axis_count - 1, rates);
        if (row < 0 || is_given[row])
            return false;
        is_given[row] = true;
        for (int k = 0; k < rates; k++)
            table->pressures[row * rates + k] =
                arn_deck_unit(reader, ARN_DIM_PRESSURE) * numbers[axis_count - 1 + k];
    }
    return !arn_out_of_memory(reader);
}

static bool read_table(arn_reader *reader)
{
    static const double ORIGIN[] = {0};
    arn_model *model = reader->model;
    const bool of_injector = reader->keyword[3] == 'I';
    arn_record record;
    const arn_outcome outcome = arn_read_record(reader, of_injector ? VFPINJ : VFPPROD, &record);
    const arn_value *values = record.values, *units = &values[of_injector ? 4 : 7];
    if (outcome == ARN_GOT_SLASH ||
        (outcome == ARN_GOT_DATA && units->given && units->integer != (int)model->units))
        arn_deck_error(reader, record.place,
                       "%s has a faulty first record; expected a table in the deck's own units",
                       reader->keyword);
    if (outcome != ARN_GOT_DATA)
        return false;

    arn_lift_table table = {values[0].integer, of_injector, .datum_depth = values[1].number};
    if (of_injector)
        table.axes[ARN_LIFT_RATE].counts = 1 << values[2].integer;
    else
        set_fractions(values, &table);
    const int axis_count = of_injector ? ARN_LIFT_HEAD + 1 : ARN_LIFT_AXES;
    double size = 1;
    for (int k = 0; k < ARN_LIFT_AXES; k++) {
        arn_lift_axis *axis = &table.axes[k];
        const double unit = k == ARN_LIFT_HEAD
                                ? arn_deck_unit(reader, ARN_DIM_PRESSURE)
                                : rate_unit(reader, axis->counts) / rate_unit(reader, axis->per);
        if (k >= axis_count)
            *axis = (arn_lift_axis){.count = 1, .points = ORIGIN};
        else if (!read_axis(reader, unit, axis))
            return false;
        size *= axis->count;
    }
    if (size > MOST_PRESSURES) {
        arn_deck_error(reader, record.place, "%s table %d has %.0f pressures; expected at most %d",
                       reader->keyword, table.number, size, MOST_PRESSURES);
        return false;
    }
    if (!read_body(reader, axis_count, (int)size / table.axes[ARN_LIFT_RATE].count, &table) ||
        !ARN_RESERVE(&model->arena, model->lift_tables, model->lift_table_count))
        return false;
    model->lift_tables[model->lift_table_count++] = table;
    reader->schedule->wells_changed = true;
    return true;
}

int arn_find_lift_table(arn_reader *reader, arn_well_state *well)
{
    const arn_model *model = reader->model;
    const bool injector = well->setting.injector;
    for (int index = model->lift_table_count - 1; index >= 0; index--)
        if (model->lift_tables[index].number == well->lift_number &&
            model->lift_tables[index].of_injector == injector)
            return index;

    const bool has_limit = isfinite(well->setting.limit[ARN_HEAD_PRESSURE]);
    if (well->setting.status != ARN_WELL_OPEN || (well->lift_number == 0 && !has_limit))
        return -1;
    if (!(reader->damaged_sections & ARN_SCHEDULE))
        arn_deck_error(reader, well->opened_at,
                       "well %s has lift table %d%s; expected the number of a %s table",
                       arn_well_name(reader, well), well->lift_number,
                       has_limit ? " and a THP limit" : "", injector ? "VFPINJ" : "VFPPROD");
    well->lift_number = 0;
    well->setting.limit[ARN_HEAD_PRESSURE] = INFINITY;
    return -1;
}

const arn_keyword arn_lift_keywords[] = {
    {"VFPPROD", ARN_SCHEDULE, ARN_OWN_SHAPE, VFPPROD, .read = read_table},
    {"VFPINJ", ARN_SCHEDULE, ARN_OWN_SHAPE, VFPINJ, .read = read_table},
    {0},
};
