/* PROPS: how the fluids and the rock respond to pressure. */
#include "deck/tables.h"

static const arn_item PVTW[] = {
    {"reference pressure", ARN_REAL, ARN_DIM_PRESSURE, ARN_NOT_NEGATIVE, .required = true},
    {"volume factor", ARN_REAL, ARN_DIM_NONE, ARN_POSITIVE, .fallback = 1},
    {"compressibility", ARN_REAL, ARN_DIM_COMPRESSIBILITY, ARN_NOT_NEGATIVE,
     .fallback = 4e-5 / ARN_BAR},
    {"viscosity", ARN_REAL, ARN_DIM_VISCOSITY, ARN_POSITIVE, .fallback = 0.5e-3},
    {"viscosibility", ARN_REAL, ARN_DIM_COMPRESSIBILITY, .fallback = 0},
    {0},
};

static const arn_item PVCDO[] = {
    {"reference pressure", ARN_REAL, ARN_DIM_PRESSURE, ARN_NOT_NEGATIVE, .required = true},
    {"volume factor", ARN_REAL, ARN_DIM_NONE, ARN_POSITIVE, .required = true},
    {"compressibility", ARN_REAL, ARN_DIM_COMPRESSIBILITY, ARN_NOT_NEGATIVE, .required = true},
    {"viscosity", ARN_REAL, ARN_DIM_VISCOSITY, ARN_POSITIVE, .required = true},
    {"viscosibility", ARN_REAL, ARN_DIM_COMPRESSIBILITY, .fallback = 0},
    {0},
};

static void set_constant_compressibility(arn_reader *reader, const arn_record *record, int phase)
{
    arn_phase_pvt *pvt = &reader->model->pvt_regions[record->index].phase[phase];
    pvt->reference_pressure = record->values[0].number;
    pvt->reference_volume_factor = record->values[1].number;
    pvt->compressibility = record->values[2].number;
    pvt->reference_viscosity = record->values[3].number;
    pvt->viscosibility = record->values[4].number;
}

static void set_water(arn_reader *reader, const arn_record *record)
{
    set_constant_compressibility(reader, record, ARN_WATER);
}

static void set_oil(arn_reader *reader, const arn_record *record)
{
    set_constant_compressibility(reader, record, ARN_OIL);
}

static const arn_column PVDO[] = {
    {"pressure", ARN_DIM_PRESSURE, ARN_NOT_NEGATIVE, ARN_RISES},
    {"volume factor", ARN_DIM_NONE, ARN_POSITIVE, ARN_NEVER_RISES},
    {"viscosity", ARN_DIM_VISCOSITY, ARN_POSITIVE, ARN_ANY_TREND},
    {0},
};

static const arn_column PVDG[] = {
    {"pressure", ARN_DIM_PRESSURE, ARN_NOT_NEGATIVE, ARN_RISES},
    {"volume factor", ARN_DIM_GAS_VOLUME_FACTOR, ARN_POSITIVE, ARN_NEVER_RISES},
    {"viscosity", ARN_DIM_VISCOSITY, ARN_POSITIVE, ARN_ANY_TREND},
    {0},
};

/* The last letter of PVDO, PVDG, PVTO and PVTG. */
static int phase_of_keyword(const arn_reader *reader)
{
    return reader->keyword[3] == 'O' ? ARN_OIL : ARN_GAS;
}

static bool read_dead_tables(arn_reader *reader)
{
    const arn_model *model = reader->model;
    const int phase = phase_of_keyword(reader);
    const arn_table *tables =
        arn_read_tables(reader, phase == ARN_OIL ? PVDO : PVDG, 2, model->pvt_region_count);
    for (int region = 0; tables && region < model->pvt_region_count; region++) {
        arn_phase_pvt *pvt = &model->pvt_regions[region].phase[phase];
        pvt->row_count = tables[region].row_count;
        pvt->pressure = tables[region].columns[0];
        pvt->volume_factor = tables[region].columns[1];
        pvt->viscosity = tables[region].columns[2];
    }
    return tables != NULL;
}

static const arn_column PVTO[] = {
    {"Rs", ARN_DIM_GAS_PER_OIL, ARN_NOT_NEGATIVE, ARN_RISES},
    {"pressure", ARN_DIM_PRESSURE, ARN_NOT_NEGATIVE, ARN_RISES},
    {"volume factor", ARN_DIM_NONE, ARN_POSITIVE, ARN_ANY_TREND},
    {"viscosity", ARN_DIM_VISCOSITY, ARN_POSITIVE, ARN_ANY_TREND},
    {0},
};

static const arn_column PVTG[] = {
    {"pressure", ARN_DIM_PRESSURE, ARN_NOT_NEGATIVE, ARN_RISES},
    {"Rv", ARN_DIM_OIL_PER_GAS, ARN_NOT_NEGATIVE, ARN_FALLS},
    {"volume factor", ARN_DIM_GAS_VOLUME_FACTOR, ARN_POSITIVE, ARN_ANY_TREND},
    {"viscosity", ARN_DIM_VISCOSITY, ARN_POSITIVE, ARN_ANY_TREND},
    {0},
};

/* A branch of one row leaves it by the same steps as `next`, and changes by the same factors. */
static bool extend_branch(arn_arena *arena, const arn_pvt_branch *next, arn_pvt_branch *branch)
{
    const int rows = next->row_count;
    double *inner = ARN_NEW(arena, double, 3 * (size_t)rows);
    if (!inner)
        return false;
    const arn_pvt_branch longer = {branch->outer, rows, inner, inner + rows, inner + 2 * rows};
    for (int row = 0; row < rows; row++) {
        inner[row] = branch->inner[0] + (next->inner[row] - next->inner[0]);
        longer.volume_factor[row] =
            branch->volume_factor[0] * (next->volume_factor[row] / next->volume_factor[0]);
        longer.viscosity[row] = branch->viscosity[0] * (next->viscosity[row] / next->viscosity[0]);
    }
    *branch = longer;
    return true;
}

static bool read_live_tables(arn_reader *reader)
{
    arn_model *model = reader->model;
    const int phase = phase_of_keyword(reader);
    if (!arn_read_branched_tables(reader, phase == ARN_OIL ? PVTO : PVTG, phase))
        return false;
    for (int region = 0; region < model->pvt_region_count; region++) {
        const arn_phase_pvt *pvt = &model->pvt_regions[region].phase[phase];
        for (int k = pvt->branch_count - 2; k >= 0; k--)
            if (pvt->branches[k].row_count == 1 &&
                !extend_branch(&model->arena, &pvt->branches[k + 1], &pvt->branches[k]))
                return false;
    }
    return true;
}

static const arn_item DENSITY[] = {
    {"oil", ARN_REAL, ARN_DIM_DENSITY, ARN_POSITIVE, .fallback = 600},
    {"water", ARN_REAL, ARN_DIM_DENSITY, ARN_NOT_NEGATIVE, .fallback = 999.014},
    {"gas", ARN_REAL, ARN_DIM_DENSITY, ARN_NOT_NEGATIVE, .fallback = 1},
    {0},
};

static void store_densities(arn_reader *reader, const arn_record *record, const double *density)
{
    for (int phase = 0; phase < ARN_PHASES; phase++) {
        reader->model->pvt_regions[record->index].phase[phase].surface_density = density[phase];
        if (density[phase] == 0 && ARN_HAS_PHASE(reader->model->phases, phase))
            arn_deck_error(reader, record->place,
                           "%s item %d (%s) is 0; expected a positive number", reader->keyword,
                           phase + 1, DENSITY[phase].name);
    }
}

static void set_densities(arn_reader *reader, const arn_record *record)
{
    const arn_value *values = record->values;
    store_densities(reader, record,
                    (double[]){values[0].number, values[1].number, values[2].number});
}

static const arn_item GRAVITY[] = {
    {"API gravity of the oil", ARN_REAL, .range = ARN_NOT_NEGATIVE, .fallback = 45.5},
    {"specific gravity of the water", ARN_REAL, .range = ARN_NOT_NEGATIVE, .fallback = 1},
    {"specific gravity of the gas", ARN_REAL, .range = ARN_NOT_NEGATIVE, .fallback = 0.7773},
    {0},
};

static void set_gravities(arn_reader *reader, const arn_record *record)
{
    const double water = 1000, air = 1.22; /* kg/m3 */
    const arn_value *values = record->values;
    store_densities(reader, record,
                    (double[]){water * 141.5 / (values[0].number + 131.5), water * values[1].number,
                               air * values[2].number});
}

static const arn_item ROCK[] = {
    {"reference pressure", ARN_REAL, ARN_DIM_PRESSURE, ARN_NOT_NEGATIVE,
     .fallback = 1.0132 * ARN_BAR},
    {"compressibility", ARN_REAL, ARN_DIM_COMPRESSIBILITY, ARN_NOT_NEGATIVE, .fallback = 0},
    {0},
};

static void set_rock(arn_reader *reader, const arn_record *record)
{
    arn_pvt_region *region = &reader->model->pvt_regions[record->index];
    region->rock_reference_pressure = record->values[0].number;
    region->rock_compressibility = record->values[1].number;
}

/* A phase takes its properties from one table. The live one goes with its word in RUNSPEC. */
static void choose_table(arn_reader *reader, int phase, const char *live, const char *word)
{
    const bool is_oil = phase == ARN_OIL;
    arn_require_one(reader, is_oil ? "PVDO PVCDO PVTO" : "PVDG PVTG",
                    is_oil ? "the oil's volume factor and viscosity"
                           : "the gas's volume factor and viscosity");
    const bool has_table = arn_keyword_was_seen(reader, live);
    if (has_table && !reader->model->is_live[phase] && !(reader->damaged_sections & ARN_RUNSPEC))
        arn_deck_error(reader, reader->section_place,
                       "the PROPS section has %s; expected GAS and %s in RUNSPEC with it", live,
                       word);
    if (!has_table && reader->model->is_live[phase] && reader->error_count == 0)
        arn_deck_warning(reader, reader->section_place, "%s has no effect without %s", word, live);
    reader->model->is_live[phase] &= has_table;
}

void arn_finish_pvt(arn_reader *reader)
{
    const int phases = reader->model->phases;
    choose_table(reader, ARN_OIL, "PVTO", "DISGAS");
    if (ARN_HAS_PHASE(phases, ARN_WATER))
        arn_require_one(reader, "PVTW", "the water's volume factor and viscosity");
    if (ARN_HAS_PHASE(phases, ARN_GAS))
        choose_table(reader, ARN_GAS, "PVTG", "VAPOIL");
    arn_require_one(reader, "DENSITY GRAVITY", "the densities at the surface");
}

const arn_keyword arn_pvt_keywords[] = {
    {"PVTW", ARN_PROPS, ARN_RECORD_PER_PVT, PVTW, .handle = set_water},
    {"PVCDO", ARN_PROPS, ARN_RECORD_PER_PVT, PVCDO, .handle = set_oil},
    {"PVDO", ARN_PROPS, ARN_OWN_SHAPE, .read = read_dead_tables, .columns = PVDO},
    {"PVDG", ARN_PROPS, ARN_OWN_SHAPE, .read = read_dead_tables, .columns = PVDG},
    {"PVTO", ARN_PROPS, ARN_OWN_SHAPE, .read = read_live_tables, .columns = PVTO},
    {"PVTG", ARN_PROPS, ARN_OWN_SHAPE, .read = read_live_tables, .columns = PVTG},
    {"DENSITY", ARN_PROPS, ARN_RECORD_PER_PVT, DENSITY, .handle = set_densities},
    {"GRAVITY", ARN_PROPS, ARN_RECORD_PER_PVT, GRAVITY, .handle = set_gravities},
    {"ROCK", ARN_PROPS, ARN_RECORD_PER_PVT, ROCK, .handle = set_rock},
    {0},
};
