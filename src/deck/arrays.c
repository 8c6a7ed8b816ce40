#include "deck/arrays.h"

#include "deck/records.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* An end point without a value is the table's. One that was worked out from such a gap is this. */
static const double MADE_OF_NOTHING = -INFINITY;

static bool read_array(arn_reader *reader);

#define ROW(name, sections)                               \
    {                                                     \
        name, sections, ARN_OWN_SHAPE, .read = read_array \
    }
#define MULTIPLIER(name)                                                  \
    {                                                                     \
        ROW(name, ARN_GRID | ARN_EDIT), ARN_DIM_NONE, ARN_NOT_NEGATIVE, 1 \
    }
#define REGION(name, range)                                       \
    {                                                             \
        ROW(name, ARN_GRID | ARN_REGIONS), ARN_DIM_NONE, range, 1 \
    }

#define IN_PROPS(name, dimension, range)            \
    {                                               \
        ROW(name, ARN_PROPS), dimension, range, NAN \
    }
#define END_POINT(name)                                                      \
    [ARN_SCALED + ARN_##name] = IN_PROPS(#name, ARN_DIM_NONE, ARN_FRACTION), \
                  [ARN_SCALED + ARN_END_POINTS + ARN_##name] =               \
                      IN_PROPS("I" #name, ARN_DIM_NONE, ARN_FRACTION)

const arn_array_kind arn_array_kinds[ARN_ARRAY_COUNT] = {
    [ARN_DX] = {ROW("DX", ARN_GRID), ARN_DIM_LENGTH, ARN_POSITIVE, NAN},
    [ARN_DY] = {ROW("DY", ARN_GRID), ARN_DIM_LENGTH, ARN_POSITIVE, NAN},
    [ARN_DZ] = {ROW("DZ", ARN_GRID), ARN_DIM_LENGTH, ARN_NOT_NEGATIVE, NAN},
    [ARN_TOPS] = {ROW("TOPS", ARN_GRID), ARN_DIM_LENGTH, ARN_ANY_NUMBER, NAN},
    [ARN_PERMX] = {ROW("PERMX", ARN_GRID), ARN_DIM_PERMEABILITY, ARN_NOT_NEGATIVE, NAN},
    [ARN_PERMY] = {ROW("PERMY", ARN_GRID), ARN_DIM_PERMEABILITY, ARN_NOT_NEGATIVE, NAN},
    [ARN_PERMZ] = {ROW("PERMZ", ARN_GRID), ARN_DIM_PERMEABILITY, ARN_NOT_NEGATIVE, NAN},
    [ARN_PORO] = {ROW("PORO", ARN_GRID), ARN_DIM_NONE, ARN_FRACTION, NAN},
    [ARN_NTG] = {ROW("NTG", ARN_GRID), ARN_DIM_NONE, ARN_NOT_NEGATIVE, 1},
    [ARN_MULTPV] = MULTIPLIER("MULTPV"),
    [ARN_ACTNUM] = {ROW("ACTNUM", ARN_GRID), ARN_DIM_NONE, ARN_ZERO_OR_ONE, 1},
    [ARN_MULTIPLIERS + ARN_X_MINUS] = MULTIPLIER("MULTX-"),
    [ARN_MULTIPLIERS + ARN_X_PLUS] = MULTIPLIER("MULTX"),
    [ARN_MULTIPLIERS + ARN_Y_MINUS] = MULTIPLIER("MULTY-"),
    [ARN_MULTIPLIERS + ARN_Y_PLUS] = MULTIPLIER("MULTY"),
    [ARN_MULTIPLIERS + ARN_Z_MINUS] = MULTIPLIER("MULTZ-"),
    [ARN_MULTIPLIERS + ARN_Z_PLUS] = MULTIPLIER("MULTZ"),
    [ARN_PORV] = {ROW("PORV", ARN_EDIT), ARN_DIM_RESERVOIR_VOLUME, ARN_NOT_NEGATIVE, 0},
    [ARN_TRANX] = {ROW("TRANX", ARN_EDIT), ARN_DIM_TRANSMISSIBILITY, ARN_NOT_NEGATIVE, 0},
    [ARN_TRANY] = {ROW("TRANY", ARN_EDIT), ARN_DIM_TRANSMISSIBILITY, ARN_NOT_NEGATIVE, 0},
    [ARN_TRANZ] = {ROW("TRANZ", ARN_EDIT), ARN_DIM_TRANSMISSIBILITY, ARN_NOT_NEGATIVE, 0},
    [ARN_PVTNUM] = REGION("PVTNUM", ARN_COUNTING_NUMBER),
    [ARN_SATNUM] = REGION("SATNUM", ARN_COUNTING_NUMBER),
    [ARN_IMBNUM] = REGION("IMBNUM", ARN_COUNTING_NUMBER),
    [ARN_EQLNUM] = REGION("EQLNUM", ARN_COUNTING_NUMBER),
    [ARN_FIPNUM] = REGION("FIPNUM", ARN_WHOLE_NUMBER),
    [ARN_FLUXNUM] = REGION("FLUXNUM", ARN_WHOLE_NUMBER),
    [ARN_MULTNUM] = REGION("MULTNUM", ARN_WHOLE_NUMBER),
    [ARN_OPERNUM] = REGION("OPERNUM", ARN_WHOLE_NUMBER),
    [ARN_PRESSURE] = {ROW("PRESSURE", ARN_SOLUTION), ARN_DIM_PRESSURE, ARN_POSITIVE, NAN},
    [ARN_SWAT] = {ROW("SWAT", ARN_SOLUTION), ARN_DIM_NONE, ARN_FRACTION, NAN},
    [ARN_SGAS] = {ROW("SGAS", ARN_SOLUTION), ARN_DIM_NONE, ARN_FRACTION, NAN},
    [ARN_RS] = {ROW("RS", ARN_SOLUTION), ARN_DIM_GAS_PER_OIL, ARN_NOT_NEGATIVE, NAN},
    [ARN_RV] = {ROW("RV", ARN_SOLUTION), ARN_DIM_OIL_PER_GAS, ARN_NOT_NEGATIVE, NAN},
    [ARN_SWATINIT] = IN_PROPS("SWATINIT", ARN_DIM_NONE, ARN_FRACTION),
    END_POINT(SWL),
    END_POINT(SWCR),
    END_POINT(SWU),
    END_POINT(SGL),
    END_POINT(SGCR),
    END_POINT(SGU),
    END_POINT(SOWCR),
    END_POINT(SOGCR),
    END_POINT(KRW),
    END_POINT(KRWR),
    END_POINT(KRG),
    END_POINT(KRGR),
    END_POINT(KRO),
    END_POINT(KRORW),
    END_POINT(KRORG),
    [ARN_SCALED + ARN_PCW] = IN_PROPS("PCW", ARN_DIM_PRESSURE, ARN_ANY_NUMBER),
    [ARN_SCALED + ARN_PCG] = IN_PROPS("PCG", ARN_DIM_PRESSURE, ARN_ANY_NUMBER),
};

int arn_find_array(const char *name)
{
    for (int id = 0; id < ARN_ARRAY_COUNT; id++)
        if (strcmp(arn_array_kinds[id].keyword.names, name) == 0)
            return id;
    return -1;
}

static bool open_edits(arn_model *model, int axis)
{
    arn_grid *grid = &model->grid;
    if (grid->edits[axis])
        return true;
    grid->edits[axis] = ARN_NEW(&model->arena, arn_edit, grid->cell_count);
    for (int cell = 0; grid->edits[axis] && cell < grid->cell_count; cell++)
        grid->edits[axis][cell] = arn_no_edit();
    return grid->edits[axis] != NULL;
}

arn_array *arn_open_array(arn_reader *reader, arn_array_id id)
{
    arn_array *array = &reader->arrays[id];
    array->place = reader->keyword_place;
    reader->arrays_written |= ARN_ARRAY_BIT(id);
    if (arn_is_transmissibility(id))
        return open_edits(reader->model, (int)id - ARN_TRANX) ? array : NULL;
    if (array->values)
        return array;

    const arn_grid *grid = &reader->model->grid;
    const double *initial = id == ARN_PORV ? grid->pore_volume : NULL;
    const double unit = arn_deck_unit(reader, arn_array_kinds[id].dimension);
    array->values = ARN_NEW(&reader->model->arena, double, grid->cell_count);
    if (!array->values)
        return NULL;
    for (int cell = 0; cell < grid->cell_count; cell++)
        array->values[cell] = initial ? initial[cell] / unit : arn_array_kinds[id].fallback;
    return array;
}

static void edit_cell(arn_reader *reader, arn_array_id id, int cell, arn_operation operation,
                      double operand, arn_place origin)
{
    arn_array *array = &reader->arrays[id];
    const arn_grid *grid = &reader->model->grid;
    const double unit =
        operation == ARN_MULTIPLY ? 1 : arn_deck_unit(reader, ARN_DIM_TRANSMISSIBILITY);
    if (arn_in_range(operand, operation == ARN_ADD ? ARN_ANY_NUMBER : ARN_NOT_NEGATIVE)) {
        arn_edit_append(&grid->edits[id - ARN_TRANX][cell], operation, unit * operand);
    } else if (!array->broken && grid->active_of_cell && grid->active_of_cell[cell] >= 0) {
        arn_deck_error(reader, origin, "%s gets %g in active cell %s; expected zero or more",
                       arn_array_kinds[id].keyword.names, operand, arn_cell_label(grid, cell).text);
        array->broken = true;
    }
}

void arn_change_cell(arn_reader *reader, arn_array_id id, int cell, arn_operation operation,
                     double operand, arn_place origin)
{
    if (arn_is_transmissibility(id))
        edit_cell(reader, id, cell, operation, operand, origin);
    else
        arn_set_cell(reader, id, cell,
                     arn_operate(operation, reader->arrays[id].values[cell], operand), origin);
}

void arn_set_cell(arn_reader *reader, arn_array_id id, int cell, double value, arn_place origin)
{
    if (arn_is_transmissibility(id)) {
        edit_cell(reader, id, cell, ARN_EQUALS, value, origin);
        return;
    }
    arn_array *array = &reader->arrays[id];
    if (id >= ARN_SCALED && isnan(value))
        value = MADE_OF_NOTHING;
    array->values[cell] = value;
    if (arn_in_range(value, arn_array_kinds[id].range) || isnan(value))
        return;
    if (!array->origins && !reader->scratch.failed)
        array->origins = ARN_NEW(&reader->scratch, arn_place, reader->model->grid.cell_count);
    if (array->origins)
        array->origins[cell] = origin;
}

/* Sizes and tops may stop after any whole layer. */
static bool is_complete(const arn_reader *reader, arn_array_id id, int count)
{
    const arn_grid *grid = &reader->model->grid;
    if (count == arn_box_size(&reader->box))
        return true;
    return id <= ARN_TOPS && !reader->box_is_open && count > 0 &&
           count % (grid->shape[0] * grid->shape[1]) == 0;
}

static void report_excess(arn_reader *reader, const arn_token *token, int expected)
{
    const arn_place place = arn_place_of(reader, token);
    const char *where = reader->box_is_open ? " in the BOX" : "";
    if (token->repeat > expected)
        arn_deck_error(reader, place, "%s has a repeat count of %.*s; expected %d values in all%s",
                       reader->keyword, (int)strcspn(token->start, "*"), token->start, expected,
                       where);
    else
        arn_deck_error(reader, place, "%s has too many values; expected %d%s", reader->keyword,
                       expected, where);
}

static bool read_values(arn_reader *reader, arn_array_id id)
{
    const arn_grid *grid = &reader->model->grid;
    const int expected = arn_box_size(&reader->box);
    int count = 0;
    arn_token token;
    double value = 0;
    arn_outcome outcome;
    while ((outcome = arn_next_number(reader, &token, &value)) == ARN_GOT_DATA) {
        if (token.repeat > expected - count) {
            report_excess(reader, &token, expected);
            return false;
        }
        const int end = count + (int)token.repeat;
        for (; count < end && !isnan(value); count++) { /* a default leaves the cell as it is */
            const int cell = reader->box_is_open ? arn_box_cell(grid, &reader->box, count) : count;
            arn_set_cell(reader, id, cell, value, arn_place_of(reader, &token));
        }
        count = end;
    }
    if (outcome == ARN_GOT_SLASH && !is_complete(reader, id, count)) {
        arn_deck_error(reader, arn_place_of(reader, &token), "%s has %d values; expected %d%s",
                       reader->keyword, count, expected, reader->box_is_open ? " in the BOX" : "");
        reader->arrays[id].broken = true;
    }
    return outcome == ARN_GOT_SLASH;
}

static bool read_array(arn_reader *reader)
{
    const arn_array_id id = (arn_array_id)arn_find_array(reader->keyword);
    /* An empty box comes of a fault in DIMENS or BOX, which has been reported. */
    const bool complete =
        arn_box_size(&reader->box) > 0 && arn_open_array(reader, id) && read_values(reader, id);
    reader->arrays[id].broken |= !complete;
    return complete;
}

/* A bad value that was copied from an array whose check has failed is no news. */
static bool was_reported(const arn_reader *reader, int cell, arn_place origin)
{
    for (int id = 0; id < ARN_ARRAY_COUNT; id++) {
        const arn_array *other = &reader->arrays[id];
        if (other->broken && other->origins && other->origins[cell].file == origin.file &&
            other->origins[cell].line == origin.line)
            return true;
    }
    return false;
}

static void report_cell(arn_reader *reader, arn_array_id id, int cell, int count, bool active)
{
    const arn_array_kind *kind = &arn_array_kinds[id];
    const arn_array *array = &reader->arrays[id];
    const double value = array->values[cell];
    char where[128];
    const int used = snprintf(where, sizeof where, "%scell %s", active ? "active " : "",
                              arn_cell_label(&reader->model->grid, cell).text);
    if (count > 1)
        snprintf(where + used, sizeof where - (size_t)used, ", the first of %d such cells", count);

    if (isnan(value)) {
        if (!(reader->damaged_sections & reader->section))
            arn_deck_error(reader, array->place, "%s has no value in %s; expected %s",
                           kind->keyword.names, where, arn_range_text(kind->range));
        return;
    }
    const arn_place origin = array->origins ? array->origins[cell] : array->place;
    if (id >= ARN_SCALED && isinf(value))
        arn_deck_error(reader, origin,
                       "%s is worked out from an end point that has no value in %s; expected one "
                       "there first",
                       kind->keyword.names, where);
    else if (!was_reported(reader, cell, origin))
        arn_deck_error(reader, origin, "%s is %s (%g) in %s; expected %s", kind->keyword.names,
                       value < 0 ? "negative" : "out of range", value, where,
                       arn_range_text(kind->range));
}

static bool is_acceptable(arn_array_id id, double value)
{
    return arn_in_range(value, arn_array_kinds[id].range) || (id >= ARN_SCALED && isnan(value));
}

bool arn_check_array(arn_reader *reader, arn_array_id id, const int *wanted)
{
    const arn_array_kind *kind = &arn_array_kinds[id];
    arn_array *array = &reader->arrays[id];
    if (array->broken)
        return false;
    if (!array->values) {
        array->broken = isnan(kind->fallback);
        if (array->broken)
            arn_report_missing(reader, kind->keyword.names, "a value for each cell");
        return !array->broken;
    }

    int first = 0, count = 0;
    for (int cell = reader->model->grid.cell_count - 1; cell >= 0; cell--) {
        if ((!wanted || wanted[cell] >= 0) && !is_acceptable(id, array->values[cell])) {
            first = cell;
            count++;
        }
    }
    if (count > 0)
        report_cell(reader, id, first, count, wanted != NULL);
    array->broken = count > 0;
    return count == 0;
}

double *arn_take_array(arn_reader *reader, arn_array_id id)
{
    const arn_array_kind *kind = &arn_array_kinds[id];
    const double unit = arn_deck_unit(reader, kind->dimension);
    double *values = reader->arrays[id].values;
    for (int cell = 0; values && cell < reader->model->grid.cell_count; cell++)
        values[cell] = is_acceptable(id, values[cell]) ? unit * values[cell] : 0;
    reader->arrays[id].values = NULL;
    return values;
}

void arn_drop_array(arn_reader *reader, arn_array_id id)
{
    arn_arena_free(&reader->model->arena, reader->arrays[id].values);
    reader->arrays[id].values = NULL;
}
