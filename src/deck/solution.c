/* REGIONS and SOLUTION: which tables each cell uses, and the initial state. */
#include "deck/tables.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_HALF_SLICES = 100,
    MAX_REPORT_REGIONS = 1000000
};

/* Returns the regions counted from 0, or NULL if all are 0. `sizer` sets their count. */
static int *take_regions(arn_reader *reader, arn_array_id id, int count, const char *sizer)
{
    const arn_grid *grid = &reader->model->grid;
    const arn_array *array = &reader->arrays[id];
    if (!array->values || !arn_check_array(reader, id, grid->active_of_cell))
        return NULL;
    int *regions = count > 1 ? ARN_NEW(&reader->model->arena, int, grid->cell_count) : NULL;
    for (int active = 0; active < grid->active_count; active++) {
        const int cell = grid->cell_of_active[active];
        const int number = (int)array->values[cell];
        if (number > count) {
            arn_deck_error(reader, array->place,
                           "%s is %d in active cell %s; expected at most %d, as set by %s",
                           arn_array_kinds[id].keyword.names, number,
                           arn_cell_label(grid, cell).text, count, sizer);
            break;
        }
        if (regions)
            regions[cell] = number - 1;
    }
    return regions;
}

static void take_report_regions(arn_reader *reader)
{
    arn_model *model = reader->model;
    arn_grid *grid = &model->grid;
    grid->report_region = take_regions(reader, ARN_FIPNUM, MAX_REPORT_REGIONS, "Arenite");
    for (int cell = 0; grid->report_region && cell < grid->cell_count; cell++)
        if (grid->report_region[cell] >= model->report_region_count)
            model->report_region_count = grid->report_region[cell] + 1;
}

/* A cell without a usable number is in no region. */
static void take_user_regions(arn_reader *reader, arn_array_id id)
{
    arn_grid *grid = &reader->model->grid;
    const double *numbers = reader->arrays[id].values;
    int *regions = numbers ? ARN_NEW(&reader->model->arena, int, grid->cell_count) : NULL;
    for (int cell = 0; regions && cell < grid->cell_count; cell++)
        regions[cell] =
            numbers[cell] >= 1 && numbers[cell] <= MAX_REPORT_REGIONS ? (int)numbers[cell] - 1 : -1;
    grid->user_region[id - ARN_FLUXNUM] = regions;
    arn_drop_array(reader, id);
}

void arn_finish_regions(arn_reader *reader)
{
    arn_model *model = reader->model;
    if (reader->grid_is_sound) {
        model->grid.saturation_region =
            take_regions(reader, ARN_SATNUM, model->saturation_table_count, "TABDIMS item 1");
        model->grid.imbibition_region =
            model->hysteresis.is_on && reader->arrays[ARN_IMBNUM].values
                ? take_regions(reader, ARN_IMBNUM, model->saturation_table_count, "TABDIMS item 1")
                : model->grid.saturation_region;
        model->grid.pvt_region =
            take_regions(reader, ARN_PVTNUM, model->pvt_region_count, "TABDIMS item 2");
        model->grid.equil_region =
            take_regions(reader, ARN_EQLNUM, reader->equil_region_count, "EQLDIMS item 1");
        take_report_regions(reader);
    }
    for (arn_array_id id = ARN_PVTNUM; id <= ARN_FIPNUM; id++)
        arn_drop_array(reader, id);
}

/* What a record of EQUIL says about the tables against depth. */
typedef struct arn_equil_option {
    arn_place place;
    bool uses_table[ARN_PHASES];
} arn_equil_option;

static const arn_item EQUIL[] = {
    {"datum depth", ARN_REAL, ARN_DIM_LENGTH, .fallback = 0},
    {"datum pressure", ARN_REAL, ARN_DIM_PRESSURE, ARN_POSITIVE, .required = true},
    {"water contact", ARN_REAL, ARN_DIM_LENGTH, .fallback = 0},
    {"capillary pressure at the water contact", ARN_REAL, ARN_DIM_PRESSURE, .fallback = 0},
    {"gas contact", ARN_REAL, ARN_DIM_LENGTH, .fallback = 0},
    {"capillary pressure at the gas contact", ARN_REAL, ARN_DIM_PRESSURE, .fallback = 0},
    {"dissolved gas option", .type = ARN_INTEGER},
    {"vaporised oil option", .type = ARN_INTEGER},
    {"accuracy", ARN_INTEGER, .fallback = -5},
    {"compositional options", .type = ARN_REST_UNUSED},
    {0},
};

static void set_equilibrium(arn_reader *reader, const arn_record *record)
{
    arn_model *model = reader->model;
    const arn_value *values = record->values;
    const int half_slices = abs(values[8].integer);
    if (half_slices > MAX_HALF_SLICES)
        arn_deck_error(reader, record->place, "EQUIL item 9 (accuracy) is %d; expected -%d to %d",
                       values[8].integer, MAX_HALF_SLICES, MAX_HALF_SLICES);
    if (!model->equil_regions) {
        model->equil_regions = ARN_NEW(&model->arena, arn_equil_region, reader->equil_region_count);
        reader->equil_options =
            ARN_NEW(&reader->scratch, arn_equil_option, reader->equil_region_count);
    }
    if (arn_out_of_memory(reader) || half_slices > MAX_HALF_SLICES)
        return;
    model->equil_region_count = reader->equil_region_count;
    model->equil_regions[record->index] = (arn_equil_region){
        .datum_depth = values[0].number,
        .datum_pressure = values[1].number,
        .contact_depth = {[ARN_WATER] = values[2].number, [ARN_GAS] = values[4].number},
        .contact_capillary_pressure =
            {[ARN_WATER] = values[3].number, [ARN_GAS] = values[5].number},
        .slices = half_slices == 0 ? 1 : 2 * half_slices,
    };
    reader->equil_options[record->index] = (arn_equil_option){
        record->place, {[ARN_OIL] = values[6].integer > 0, [ARN_GAS] = values[7].integer > 0}};
}

#define AGAINST_DEPTH(name, dimension)                          \
    {                                                           \
        {"depth", ARN_DIM_LENGTH, ARN_ANY_NUMBER, ARN_RISES},   \
            {name, dimension, ARN_NOT_NEGATIVE, ARN_ANY_TREND}, \
        {                                                       \
            0                                                   \
        }                                                       \
    }

static const arn_column RSVD[] = AGAINST_DEPTH("Rs", ARN_DIM_GAS_PER_OIL);
static const arn_column RVVD[] = AGAINST_DEPTH("Rv", ARN_DIM_OIL_PER_GAS);
static const arn_column PBVD[] = AGAINST_DEPTH("bubble point", ARN_DIM_PRESSURE);
static const arn_column PDVD[] = AGAINST_DEPTH("dew point", ARN_DIM_PRESSURE);

static bool read_solute_tables(arn_reader *reader)
{
    const int phase = arn_find_word("RSVD PBVD", reader->keyword) >= 0 ? ARN_OIL : ARN_GAS;
    const arn_column *columns = arn_find_keyword(reader->keyword, ARN_SOLUTION)->columns;
    reader->solute_tables[phase] = arn_read_tables(reader, columns, 1, reader->equil_region_count);
    return reader->solute_tables[phase] != NULL;
}

static void choose_solutes(arn_reader *reader, int phase)
{
    const bool is_oil = phase == ARN_OIL;
    const arn_table *tables = reader->solute_tables[phase];
    bool has_checked = false;
    for (int index = 0; index < reader->model->equil_region_count; index++) {
        arn_equil_region *region = &reader->model->equil_regions[index];
        const arn_equil_option *option = &reader->equil_options[index];
        if (!option->uses_table[phase]) {
            if (region->datum_depth != region->contact_depth[ARN_GAS])
                arn_deck_error(reader, option->place,
                               "EQUIL item %d asks for no table of %s against depth; expected 1 "
                               "there, or the datum at the gas contact",
                               is_oil ? 7 : 8, is_oil ? "Rs" : "Rv");
            continue;
        }
        if (!has_checked)
            arn_require_one(reader, is_oil ? "RSVD PBVD" : "RVVD PDVD",
                            "the table that EQUIL asks for");
        has_checked = true;
        if (tables)
            region->solute[phase] = (arn_solute_table){
                tables[index].row_count, tables[index].columns[0], tables[index].columns[1],
                arn_keyword_was_seen(reader, is_oil ? "PBVD" : "PDVD")};
    }
}

/* Returns NULL for an array that the model does not need. */
static double *take_initial_values(arn_reader *reader, arn_array_id id, bool is_needed)
{
    if (is_needed && arn_check_array(reader, id, reader->model->grid.active_of_cell))
        return arn_take_array(reader, id);
    arn_drop_array(reader, id);
    return NULL;
}

/* Numbers that were rounded for the deck may add up to a little more than 1. */
static void check_saturations(arn_reader *reader, const double *water, double *gas)
{
    const arn_grid *grid = &reader->model->grid;
    for (int active = 0; active < grid->active_count; active++) {
        const int cell = grid->cell_of_active[active];
        if (water[cell] + gas[cell] > 1 + 1e-4) {
            arn_deck_error(reader, reader->arrays[ARN_SGAS].place,
                           "SWAT and SGAS add up to %g in cell %s; expected at most 1",
                           water[cell] + gas[cell], arn_cell_label(grid, cell).text);
            return;
        }
        gas[cell] = fmin(gas[cell], 1 - water[cell]);
    }
}

static void take_initial_state(arn_reader *reader)
{
    arn_model *model = reader->model;
    double **saturation = model->initial_saturation;
    model->initial_pressure = take_initial_values(reader, ARN_PRESSURE, true);
    if (model->initial_pressure && model->grid.active_count > 0)
        model->first_pressure = model->initial_pressure[model->grid.cell_of_active[0]];
    saturation[ARN_WATER] =
        take_initial_values(reader, ARN_SWAT, ARN_HAS_PHASE(model->phases, ARN_WATER));
    saturation[ARN_GAS] =
        take_initial_values(reader, ARN_SGAS, ARN_HAS_PHASE(model->phases, ARN_GAS));
    model->initial_solute[ARN_OIL] = take_initial_values(reader, ARN_RS, model->is_live[ARN_OIL]);
    model->initial_solute[ARN_GAS] = take_initial_values(reader, ARN_RV, model->is_live[ARN_GAS]);
    if (saturation[ARN_WATER] && saturation[ARN_GAS])
        check_saturations(reader, saturation[ARN_WATER], saturation[ARN_GAS]);
}

void arn_finish_solution(arn_reader *reader)
{
    const arn_array *given = NULL;
    for (arn_array_id id = ARN_PRESSURE; id <= ARN_RV && !given; id++)
        given = reader->arrays[id].values ? &reader->arrays[id] : NULL;

    if (arn_keyword_was_seen(reader, "EQUIL")) {
        if (given)
            arn_deck_error(reader, given->place,
                           "the initial state is given by cell and by EQUIL; expected only one");
        for (int phase = 0; phase < ARN_PHASES && !arn_out_of_memory(reader); phase++)
            if (reader->model->is_live[phase])
                choose_solutes(reader, phase);
    } else if (!given) {
        arn_report_missing(reader, "EQUIL", "EQUIL, or PRESSURE with the saturations");
    } else if (reader->model->scaling.initial_water) {
        arn_deck_error(reader, reader->arrays[ARN_SWATINIT].place,
                       "SWATINIT goes with EQUIL; expected that, or SWAT alone");
    } else if (reader->grid_is_sound) {
        take_initial_state(reader);
    }
    for (arn_array_id id = ARN_FLUXNUM; id <= ARN_OPERNUM; id++)
        take_user_regions(reader, id);
}

const arn_keyword arn_solution_keywords[] = {
    {"EQUIL", ARN_SOLUTION, ARN_RECORD_PER_EQUIL, EQUIL, .handle = set_equilibrium},
    {"RSVD", ARN_SOLUTION, ARN_OWN_SHAPE, .read = read_solute_tables, .columns = RSVD},
    {"RVVD", ARN_SOLUTION, ARN_OWN_SHAPE, .read = read_solute_tables, .columns = RVVD},
    {"PBVD", ARN_SOLUTION, ARN_OWN_SHAPE, .read = read_solute_tables, .columns = PBVD},
    {"PDVD", ARN_SOLUTION, ARN_OWN_SHAPE, .read = read_solute_tables, .columns = PDVD},
    {0},
};
