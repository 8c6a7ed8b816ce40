/* SATOPTS and EHYSTR. */
#include "deck/reader.h"

#include <math.h>

static const arn_item SATOPTS[] = {{"option", ARN_CHOICE, .choices = "HYSTER"}, {0}};

static void set_options(arn_reader *reader, const arn_record *record)
{
    reader->model->hysteresis.is_on = record->values[0].given;
}

static const arn_item EHYSTR[] = {
    {"curvature of capillary scanning curves", .type = ARN_UNUSED},
    {"model", ARN_CHOICE, .choices = "0 1 2 3"},
    {"curvature of the wetting phase's curves", .type = ARN_UNUSED},
    {"correction to the trapped saturation", ARN_REAL, .range = ARN_NOT_NEGATIVE, .fallback = 0.1},
    {"curves", ARN_CHOICE, .choices = "BOTH KR"},
    {"shape of capillary scanning curves", .type = ARN_UNUSED},
    {"initial mobility", ARN_CHOICE, .choices = "DRAIN"},
    {"wetting phase beside gas", ARN_CHOICE, .choices = "OIL|DEFAULT"},
    {"rule for oil", ARN_CHOICE, .choices = "NO"},
    {"rule for gas", ARN_CHOICE, .choices = "NO"},
    {"rule for water", ARN_CHOICE, .choices = "NO"},
    {"least reversal", .type = ARN_UNSUPPORTED},
    {"Killough's option", .type = ARN_UNSUPPORTED},
    {0},
};

static void set_model(arn_reader *reader, const arn_record *record)
{
    arn_hysteresis *hysteresis = &reader->model->hysteresis;
    hysteresis->follows_killough = record->values[1].integer >= 2;
    hysteresis->wetting_imbibes = record->values[1].integer % 2 == 1;
    hysteresis->trapping_correction = record->values[3].number;
    reader->capillary_hysteresis = record->values[4].integer == 0 ? record->place : (arn_place){0};
    if (!hysteresis->is_on)
        arn_deck_warning(reader, record->place, "EHYSTR has no effect without HYSTER in SATOPTS");
}

/* Whether `other` has the same capillary pressure at each row of `table`. */
static bool lies_on(const arn_saturation_table *table, const arn_saturation_table *other)
{
    for (int row = 0; row < table->row_count; row++)
        if (fabs(table->capillary_pressure[row] -
                 arn_interpolate(other->row_count, other->saturation, other->capillary_pressure,
                                 table->saturation[row])) > 1e-6)
            return false;
    return true;
}

static bool has_two_capillary_curves(const arn_model *model, int cell, int phase)
{
    double of_table[ARN_END_POINTS], ends[ARN_PROCESSES][ARN_END_POINTS];
    const arn_saturation_table *tables[ARN_PROCESSES];
    for (arn_process process = 0; process < ARN_PROCESSES; process++)
        tables[process] = &model->saturation_tables[phase][arn_cell_end_points(
            model, model->saturation_tables, cell, process, of_table, ends[process])];
    if (!lies_on(tables[0], tables[1]) || !lies_on(tables[1], tables[0]))
        return true;

    const int lowest = phase == ARN_GAS ? ARN_SGL : ARN_SWL;
    const int highest = phase == ARN_GAS ? ARN_SGU : ARN_SWU;
    const int largest = phase == ARN_GAS ? ARN_PCG : ARN_PCW;
    return of_table[largest] != 0 &&
           (ends[0][lowest] != ends[1][lowest] || ends[0][highest] != ends[1][highest] ||
            ends[0][largest] != ends[1][largest] ||
            (phase == ARN_WATER && model->scaling.initial_water));
}

void arn_finish_hysteresis(arn_reader *reader)
{
    const arn_model *model = reader->model;
    if (model->hysteresis.is_on && !arn_keyword_was_seen(reader, "EHYSTR"))
        arn_report_missing(reader, "EHYSTR", "it in PROPS, as SATOPTS has HYSTER");
    if (!model->hysteresis.is_on || !reader->capillary_hysteresis.file || reader->error_count > 0 ||
        arn_out_of_memory(reader))
        return;
    for (int active = 0; active < model->grid.active_count; active++)
        for (int phase = ARN_WATER; phase < ARN_PHASES; phase++) {
            const int cell = model->grid.cell_of_active[active];
            if (!ARN_HAS_PHASE(model->phases, phase) ||
                !has_two_capillary_curves(model, cell, phase))
                continue;
            arn_deck_error(reader, reader->capillary_hysteresis,
                           "hysteresis of capillary pressure is not supported, and cell %s has two "
                           "such curves; expected KR as item 5 of EHYSTR",
                           arn_cell_label(&model->grid, cell).text);
            return;
        }
}

const arn_keyword arn_hysteresis_keywords[] = {
    {"SATOPTS", ARN_RUNSPEC, ARN_ONE_RECORD, SATOPTS, .handle = set_options},
    {"EHYSTR", ARN_PROPS, ARN_ONE_RECORD, EHYSTR, .handle = set_model},
    {0},
};
