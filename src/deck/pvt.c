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

static bool read_oil_tables(arn_reader *reader)
{
    const arn_model *model = reader->model;
    const arn_table *tables = arn_read_tables(reader, PVDO, model->pvt_region_count);
    for (int region = 0; tables && region < model->pvt_region_count; region++) {
        arn_phase_pvt *oil = &model->pvt_regions[region].phase[ARN_OIL];
        oil->row_count = tables[region].row_count;
        oil->pressure = tables[region].columns[0];
        oil->volume_factor = tables[region].columns[1];
        oil->viscosity = tables[region].columns[2];
    }
    return tables != NULL;
}

static const arn_item DENSITY[] = {
    {"oil", ARN_REAL, ARN_DIM_DENSITY, ARN_POSITIVE, .fallback = 600},
    {"water", ARN_REAL, ARN_DIM_DENSITY, ARN_POSITIVE, .fallback = 999.014},
    {"gas", .type = ARN_REAL},
    {0},
};

static void set_densities(arn_reader *reader, const arn_record *record)
{
    arn_pvt_region *region = &reader->model->pvt_regions[record->index];
    region->phase[ARN_OIL].surface_density = record->values[0].number;
    region->phase[ARN_WATER].surface_density = record->values[1].number;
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

void arn_finish_pvt(arn_reader *reader)
{
    const bool has_table = arn_keyword_was_seen(reader, "PVDO");
    const bool has_constants = arn_keyword_was_seen(reader, "PVCDO");
    if (has_table && has_constants)
        arn_deck_error(reader, reader->section_place,
                       "the PROPS section has both PVDO and PVCDO; expected only one");
    if (!has_table && !has_constants)
        arn_report_missing(reader, "PVDO or PVCDO", "the oil's volume factor and viscosity");
    if (!arn_keyword_was_seen(reader, "PVTW"))
        arn_report_missing(reader, "PVTW", "the water's volume factor and viscosity");
    if (!arn_keyword_was_seen(reader, "DENSITY"))
        arn_report_missing(reader, "DENSITY", "the surface densities of oil and water");
}

const arn_keyword arn_pvt_keywords[] = {
    {"PVTW", ARN_PROPS, ARN_RECORD_PER_PVT, PVTW, .handle = set_water},
    {"PVCDO", ARN_PROPS, ARN_RECORD_PER_PVT, PVCDO, .handle = set_oil},
    {"PVDO", ARN_PROPS, ARN_OWN_SHAPE, .read = read_oil_tables},
    {"DENSITY", ARN_PROPS, ARN_RECORD_PER_PVT, DENSITY, .handle = set_densities},
    {"ROCK", ARN_PROPS, ARN_RECORD_PER_PVT, ROCK, .handle = set_rock},
    {0},
};
