/* ENDSCALE and its arrays, and SWATINIT. */
#include "deck/reader.h"

#include <math.h>

static const double ROUNDING = 1e-6; /* of saturations in a deck */

/* The last saturation at which the table's own phase stands still. */
static double critical_saturation(const arn_saturation_table *table)
{
    int row = 0;
    while (row + 1 < table->row_count && table->own_permeability[row + 1] == 0)
        row++;
    return table->saturation[row];
}

/* The first at which the oil does. */
static double residual_saturation(const arn_saturation_table *table)
{
    int row = table->row_count - 1;
    while (row > 0 && table->oil_permeability[row - 1] == 0)
        row--;
    return table->saturation[row];
}

static double column_at(const arn_saturation_table *table, const double *column, double saturation)
{
    return arn_interpolate(table->row_count, table->saturation, column, saturation);
}

void arn_table_end_points(const arn_model *model, arn_saturation_table *const *tables, int region,
                          double ends[ARN_END_POINTS])
{
    for (int point = 0; point < ARN_END_POINTS; point++)
        ends[point] = 0;
    for (int phase = ARN_WATER; phase < ARN_PHASES; phase++) {
        if (!ARN_HAS_PHASE(model->phases, phase))
            continue;
        const arn_saturation_table *table = &tables[phase][region];
        const int gas = phase == ARN_GAS;
        const double critical = critical_saturation(table), residual = residual_saturation(table);
        ends[gas ? ARN_SGL : ARN_SWL] = table->saturation[0];
        ends[gas ? ARN_SGCR : ARN_SWCR] = critical;
        ends[gas ? ARN_SGU : ARN_SWU] = table->highest;
        ends[gas ? ARN_SOGCR : ARN_SOWCR] = 1 - residual - (gas ? ends[ARN_SWL] : 0);
        ends[gas ? ARN_KRG : ARN_KRW] = column_at(table, table->own_permeability, table->highest);
        ends[gas ? ARN_KRGR : ARN_KRWR] = column_at(table, table->own_permeability, residual);
        ends[ARN_KRO] = ends[ARN_KRO] > 0 ? ends[ARN_KRO] : table->oil_permeability[0];
        ends[gas ? ARN_KRORG : ARN_KRORW] = column_at(table, table->oil_permeability, critical);
        ends[gas ? ARN_PCG : ARN_PCW] =
            column_at(table, table->capillary_pressure, gas ? table->highest : 0);
    }
}

int arn_cell_end_points(const arn_model *model, arn_saturation_table *const *tables, int cell,
                        arn_process process, double of_table[ARN_END_POINTS],
                        double of_cell[ARN_END_POINTS])
{
    const arn_grid *grid = &model->grid;
    const int *regions =
        process == ARN_DRAINAGE ? grid->saturation_region : grid->imbibition_region;
    const int region = regions ? regions[cell] : 0;
    arn_table_end_points(model, tables, region, of_table);
    for (int point = 0; point < ARN_END_POINTS; point++) {
        const double *given = model->scaling.given[process][point];
        of_cell[point] = given && !isnan(given[cell]) ? given[cell] : of_table[point];
    }
    return region;
}

/* ---- Reading ---- */

static const arn_item ENDSCALE[] = {
    {"directions", ARN_CHOICE, .choices = "NODIR"},
    {"reversibility", ARN_CHOICE, .choices = "REVERS"},
    {"array sizes", .type = ARN_REST_UNUSED},
    {0},
};

static void switch_on(arn_reader *reader, const arn_record *record)
{
    (void)record;
    reader->model->scaling.is_on = true;
}

static const arn_item SCALECRS[] = {{"three points", ARN_CHOICE, .choices = "NO|N YES|Y"}, {0}};

static void choose_points(arn_reader *reader, const arn_record *record)
{
    reader->model->scaling.has_three_points = record->values[0].integer == 1;
}

static bool has_phase_of(const arn_model *model, int point)
{
    const bool of_water = point <= ARN_SWU || point == ARN_SOWCR || point == ARN_KRW ||
                          point == ARN_KRWR || point == ARN_KRORW || point == ARN_PCW;
    return point == ARN_KRO || ARN_HAS_PHASE(model->phases, of_water ? ARN_WATER : ARN_GAS);
}

static double *take_if_sound(arn_reader *reader, arn_array_id id, bool is_needed)
{
    const arn_array *array = &reader->arrays[id];
    if (array->values && !reader->model->scaling.is_on)
        arn_deck_error(reader, array->place,
                       "%s needs end-point scaling; expected ENDSCALE in RUNSPEC",
                       arn_array_kinds[id].keyword.names);
    if (array->values && is_needed &&
        arn_check_array(reader, id, reader->model->grid.active_of_cell))
        return arn_take_array(reader, id);
    arn_drop_array(reader, id);
    return NULL;
}

/* Returns what is amiss, or NULL. */
static const char *find_disorder(int phases, const double *ends)
{
    if (ARN_HAS_PHASE(phases, ARN_WATER)) {
        if (ends[ARN_SWL] > ends[ARN_SWCR] + ROUNDING || ends[ARN_SWCR] >= ends[ARN_SWU])
            return "SWL <= SWCR < SWU";
        if (ends[ARN_SWCR] + ends[ARN_SOWCR] >= 1)
            return "SWCR + SOWCR < 1";
    }
    if (ARN_HAS_PHASE(phases, ARN_GAS)) {
        if (ends[ARN_SGL] > ends[ARN_SGCR] + ROUNDING || ends[ARN_SGCR] >= ends[ARN_SGU])
            return "SGL <= SGCR < SGU";
        if (ends[ARN_SWL] + ends[ARN_SGCR] + ends[ARN_SOGCR] >= 1)
            return "SWL + SGCR + SOGCR < 1";
    }
    return NULL;
}

static void check_order(arn_reader *reader, arn_process process, arn_place place)
{
    const arn_model *model = reader->model;
    for (int active = 0; active < model->grid.active_count; active++) {
        const int cell = model->grid.cell_of_active[active];
        double of_table[ARN_END_POINTS], ends[ARN_END_POINTS];
        arn_cell_end_points(model, model->saturation_tables, cell, process, of_table, ends);
        const char *expected = find_disorder(model->phases, ends);
        if (expected) {
            arn_deck_error(reader, place,
                           "the %s end points of cell %s are out of order; expected %s, with the "
                           "table's values for those not given",
                           process == ARN_DRAINAGE ? "drainage" : "imbibition",
                           arn_cell_label(&model->grid, cell).text, expected);
            return;
        }
    }
}

void arn_finish_end_points(arn_reader *reader)
{
    arn_model *model = reader->model;
    model->scaling.is_on |= reader->arrays[ARN_SWATINIT].values != NULL;
    model->scaling.initial_water =
        take_if_sound(reader, ARN_SWATINIT, ARN_HAS_PHASE(model->phases, ARN_WATER));
    for (arn_process process = 0; process < ARN_PROCESSES; process++) {
        arn_place place = {0};
        for (int point = 0; point < (process == ARN_DRAINAGE ? ARN_END_POINTS : ARN_PCW); point++) {
            const arn_array_id id = ARN_SCALED + process * ARN_END_POINTS + point;
            double **given = &model->scaling.given[process][point];
            *given = take_if_sound(reader, id,
                                   has_phase_of(model, point) &&
                                       (process == ARN_DRAINAGE || model->hysteresis.is_on));
            place = *given && !place.file ? reader->arrays[id].place : place;
        }
        if (place.file && reader->error_count == 0 && !arn_out_of_memory(reader))
            check_order(reader, process, place);
    }
}

const arn_keyword arn_end_point_keywords[] = {
    {"ENDSCALE", ARN_RUNSPEC, ARN_ONE_RECORD, ENDSCALE, .handle = switch_on},
    {"SCALECRS", ARN_PROPS, ARN_ONE_RECORD, SCALECRS, .handle = choose_points},
    {0},
};
