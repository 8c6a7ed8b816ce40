/* REGIONS and SOLUTION: which tables each cell uses, and the initial state. */
#include "deck/reader.h"

#include <stdlib.h>

enum {
    MAX_HALF_SLICES = 100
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

void arn_finish_regions(arn_reader *reader)
{
    arn_model *model = reader->model;
    if (reader->grid_is_sound) {
        model->grid.saturation_region =
            take_regions(reader, ARN_SATNUM, model->saturation_table_count, "TABDIMS item 1");
        model->grid.pvt_region =
            take_regions(reader, ARN_PVTNUM, model->pvt_region_count, "TABDIMS item 2");
        model->grid.equil_region =
            take_regions(reader, ARN_EQLNUM, reader->equil_region_count, "EQLDIMS item 1");
    }
    for (arn_array_id id = ARN_PVTNUM; id <= ARN_OPERNUM; id++)
        arn_drop_array(reader, id);
}

static const arn_item EQUIL[] = {
    {"datum depth", ARN_REAL, ARN_DIM_LENGTH, .fallback = 0},
    {"datum pressure", ARN_REAL, ARN_DIM_PRESSURE, ARN_POSITIVE, .required = true},
    {"water contact", ARN_REAL, ARN_DIM_LENGTH, .fallback = 0},
    {"capillary pressure at the water contact", ARN_REAL, ARN_DIM_PRESSURE, .fallback = 0},
    {"gas contact", .type = ARN_REAL},
    {"capillary pressure at the gas contact", .type = ARN_REAL},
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
    if (!model->equil_regions)
        model->equil_regions = ARN_NEW(&model->arena, arn_equil_region, reader->equil_region_count);
    if (!model->equil_regions || half_slices > MAX_HALF_SLICES)
        return;
    model->equil_region_count = reader->equil_region_count;
    model->equil_regions[record->index] = (arn_equil_region){
        .datum_depth = values[0].number,
        .datum_pressure = values[1].number,
        .contact_depth = values[2].number,
        .contact_capillary_pressure = values[3].number,
        .slices = half_slices == 0 ? 1 : 2 * half_slices,
    };
}

static double *take_initial_values(arn_reader *reader, arn_array_id id)
{
    arn_check_array(reader, id, reader->model->grid.active_of_cell);
    return arn_take_array(reader, id);
}

void arn_finish_solution(arn_reader *reader)
{
    const arn_array *given = &reader->arrays[ARN_PRESSURE];
    if (!given->values)
        given = &reader->arrays[ARN_SWAT];

    if (arn_keyword_was_seen(reader, "EQUIL")) {
        if (given->values)
            arn_deck_error(reader, given->place,
                           "the initial state is given by cell and by EQUIL; expected only one");
    } else if (!given->values) {
        arn_report_missing(reader, "EQUIL", "EQUIL, or PRESSURE and SWAT");
    } else if (reader->grid_is_sound) {
        reader->model->initial_pressure = take_initial_values(reader, ARN_PRESSURE);
        reader->model->initial_water_saturation = take_initial_values(reader, ARN_SWAT);
    }
}

const arn_keyword arn_solution_keywords[] = {
    {"EQUIL", ARN_SOLUTION, ARN_RECORD_PER_EQUIL, EQUIL, .handle = set_equilibrium},
    {0},
};
