#include "deck/table_changes.h"

#include <math.h>

/* Three shifts together must leave some saturations at which both phases flow. */
static const double MOST_OF_MOBILE_RANGE = 0.3;
static const double MOST_OF_GAP = 0.9; /* between two rows that must stay apart */

/* The rows at which a table's own phase starts to flow, and the oil has stopped. */
typedef struct end_rows {
    int critical, residual, last;
} end_rows;

static end_rows find_end_rows(const arn_saturation_table *table)
{
    end_rows rows = {0, table->row_count - 1, table->row_count - 1};
    while (rows.residual > 1 && table->oil_permeability[rows.residual - 1] == 0)
        rows.residual--;
    while (rows.critical + 1 < rows.residual && table->own_permeability[rows.critical + 1] == 0)
        rows.critical++;
    return rows;
}

static int own_end_row(const arn_saturation_table *table, int phase)
{
    return phase == ARN_WATER ? find_end_rows(table).residual : table->row_count - 1;
}

/* Above its end point a curve is stretched so that 1 stays 1. */
static double change_permeability(double value, double end_point, double log_multiplier,
                                  double log_power)
{
    const double new_end_point = end_point * exp(log_multiplier);
    if (value > end_point)
        return new_end_point + (value - end_point) * (1 - new_end_point) / (1 - end_point);
    return value > 0 ? new_end_point * pow(value / end_point, exp(log_power)) : 0;
}

/* How far the end rows move. The others follow in proportion. */
typedef struct shifts {
    int count;
    double at[4], by[4];
} shifts;

static void add_shift(shifts *knots, double at, double by)
{
    if (knots->count > 0 && at == knots->at[knots->count - 1])
        return;
    knots->at[knots->count] = at;
    knots->by[knots->count++] = by;
}

/* The gas has the pores that the connate water leaves. */
static shifts find_shifts(const arn_saturation_table *table, int phase, const double *own)
{
    const end_rows rows = find_end_rows(table);
    const double *saturation = table->saturation, connate = own[ARN_CHANGE_CONNATE_WATER];
    shifts knots = {0};
    add_shift(&knots, saturation[0], phase == ARN_WATER ? connate : 0);
    if (phase == ARN_GAS)
        add_shift(&knots, saturation[rows.critical], own[ARN_CHANGE_CRITICAL_GAS]);
    add_shift(&knots, saturation[rows.residual],
              phase == ARN_WATER ? -own[ARN_CHANGE_RESIDUAL_OIL]
                                 : -own[ARN_CHANGE_RESIDUAL_OIL_IN_GAS] - connate);
    add_shift(&knots, saturation[rows.last], phase == ARN_WATER ? 0 : -connate);
    return knots;
}

static double shifted(const shifts *knots, double saturation)
{
    return saturation + arn_interpolate(knots->count, knots->at, knots->by, saturation);
}

/* `own` has the table's changes, by kind. */
static void change_table(const arn_saturation_table *old, int phase, const double *own,
                         arn_saturation_table *table)
{
    const bool is_water = phase == ARN_WATER;
    const shifts knots = find_shifts(old, phase, own);
    const double own_end_point = old->own_permeability[own_end_row(old, phase)];
    table->highest = shifted(&knots, old->highest);
    for (int row = 0; row < old->row_count; row++) {
        table->saturation[row] = shifted(&knots, old->saturation[row]);
        table->own_permeability[row] = change_permeability(
            old->own_permeability[row], own_end_point, own[ARN_CHANGE_OIL_END_POINT + phase],
            own[ARN_CHANGE_OIL_EXPONENT + phase]);
        table->oil_permeability[row] = change_permeability(
            old->oil_permeability[row], old->oil_permeability[0], own[ARN_CHANGE_OIL_END_POINT],
            own[is_water ? ARN_CHANGE_OIL_EXPONENT : ARN_CHANGE_OIL_IN_GAS_EXPONENT]);
    }
}

arn_status arn_change_tables(arn_arena *arena, const arn_model *model, const double *changes,
                             arn_saturation_table *tables[ARN_PHASES])
{
    const int count = model->saturation_table_count;
    for (int phase = ARN_WATER; phase < ARN_PHASES; phase++) {
        if (!ARN_HAS_PHASE(model->phases, phase))
            continue;
        const arn_saturation_table *old = model->saturation_tables[phase];
        tables[phase] = arn_arena_copy(arena, old, count, sizeof *old);
        ARN_TRY(arn_arena_status(arena));
        for (int index = 0; index < count; index++) {
            arn_saturation_table *table = &tables[phase][index];
            table->saturation = ARN_NEW(arena, double, table->row_count);
            table->own_permeability = ARN_NEW(arena, double, table->row_count);
            table->oil_permeability = ARN_NEW(arena, double, table->row_count);
            ARN_TRY(arn_arena_status(arena));

            double own[ARN_CHANGE_KINDS] = {0};
            for (arn_change_kind kind = ARN_CHANGE_TABLES; kind < ARN_CHANGE_KINDS; kind++)
                own[kind] = changes[arn_change_index(model, kind, index)];
            change_table(&old[index], phase, own, table);
        }
    }
    return ARN_OK;
}

/* ---- Bases and room ---- */

/* The phase whose table a kind belongs to. The oil's end point is in both. */
static int phase_of(const arn_model *model, arn_change_kind kind)
{
    switch (kind) {
    case ARN_CHANGE_OIL_END_POINT:
        return ARN_HAS_PHASE(model->phases, ARN_WATER) ? ARN_WATER : ARN_GAS;
    case ARN_CHANGE_GAS_END_POINT:
    case ARN_CHANGE_GAS_EXPONENT:
    case ARN_CHANGE_OIL_IN_GAS_EXPONENT:
    case ARN_CHANGE_CRITICAL_GAS:
    case ARN_CHANGE_RESIDUAL_OIL_IN_GAS:
        return ARN_GAS;
    default:
        return ARN_WATER;
    }
}

static double connate_water(const arn_model *model, int index)
{
    return ARN_HAS_PHASE(model->phases, ARN_WATER)
               ? model->saturation_tables[ARN_WATER][index].saturation[0]
               : 0;
}

double arn_table_change_base(const arn_model *model, arn_change_kind kind, int index)
{
    const int phase = phase_of(model, kind);
    if (!ARN_HAS_PHASE(model->phases, phase))
        return 0;
    const arn_saturation_table *table = &model->saturation_tables[phase][index];
    const end_rows rows = find_end_rows(table);
    switch (kind) {
    case ARN_CHANGE_OIL_END_POINT:
        return table->oil_permeability[0];
    case ARN_CHANGE_WATER_END_POINT:
    case ARN_CHANGE_GAS_END_POINT:
        return table->own_permeability[own_end_row(table, phase)];
    case ARN_CHANGE_CONNATE_WATER:
        return table->saturation[0];
    case ARN_CHANGE_RESIDUAL_OIL:
        return 1 - table->saturation[rows.residual];
    case ARN_CHANGE_CRITICAL_GAS:
        return table->saturation[rows.critical];
    case ARN_CHANGE_RESIDUAL_OIL_IN_GAS:
        return 1 - connate_water(model, index) - table->saturation[rows.residual];
    default:
        return 1;
    }
}

static double narrowest_mobile_range(const arn_model *model, int index)
{
    double range = 1;
    for (int phase = ARN_WATER; phase < ARN_PHASES; phase++)
        if (ARN_HAS_PHASE(model->phases, phase)) {
            const arn_saturation_table *table = &model->saturation_tables[phase][index];
            const end_rows rows = find_end_rows(table);
            range =
                fmin(range, table->saturation[rows.residual] - table->saturation[rows.critical]);
        }
    return range;
}

static double highest_oil_end_point(const arn_model *model, int index)
{
    double highest = 0;
    for (int phase = ARN_WATER; phase < ARN_PHASES; phase++)
        if (ARN_HAS_PHASE(model->phases, phase))
            highest = fmax(highest, model->saturation_tables[phase][index].oil_permeability[0]);
    return highest;
}

arn_interval arn_table_change_room(const arn_model *model, arn_change_kind kind, int index)
{
    const int phase = phase_of(model, kind);
    if (!ARN_HAS_PHASE(model->phases, phase))
        return (arn_interval){0, 0};
    const double base = kind == ARN_CHANGE_OIL_END_POINT
                            ? highest_oil_end_point(model, index)
                            : arn_table_change_base(model, kind, index);
    if (kind < ARN_CHANGE_OIL_EXPONENT)
        return base > 0 ? (arn_interval){-INFINITY, fabs(log(base))} : (arn_interval){0, 0};
    if (kind < ARN_CHANGE_SATURATIONS)
        return (arn_interval){-INFINITY, INFINITY};

    const arn_saturation_table *table = &model->saturation_tables[phase][index];
    const double *saturation = table->saturation;
    const end_rows rows = find_end_rows(table);
    const double rise = MOST_OF_MOBILE_RANGE * narrowest_mobile_range(model, index);
    if (kind == ARN_CHANGE_CRITICAL_GAS) /* the first row must stay, for cells without gas */
        return (arn_interval){-MOST_OF_GAP * (base - saturation[0]), rows.critical > 0 ? rise : 0};
    if (kind == ARN_CHANGE_CONNATE_WATER || rows.residual == rows.last)
        return (arn_interval){-MOST_OF_GAP * fmax(base, 0), rise};
    return (arn_interval){-MOST_OF_GAP * (saturation[rows.last] - saturation[rows.residual]), rise};
}
