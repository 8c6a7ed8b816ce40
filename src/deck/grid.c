/* GRID: from the arrays to depths, pore volumes and the list of active cells. */
#include "deck/records.h"

#include <math.h>

/* Lengths that differ by less than this share of a cell's size count as equal. */
static const double SIZE_TOLERANCE = 1e-6;
static const double DEPTH_TOLERANCE = 1e-2;

static const arn_item SPECGRID[] = {
    {"NX", ARN_INTEGER, .fallback = 1},     {"NY", ARN_INTEGER, .fallback = 1},
    {"NZ", ARN_INTEGER, .fallback = 1},     {"reservoirs", ARN_CHOICE, .choices = "1"},
    {"radial", ARN_CHOICE, .choices = "F"}, {0},
};

static void check_shape(arn_reader *reader, const arn_record *record)
{
    const arn_grid *grid = &reader->model->grid;
    const arn_value *values = record->values;
    if (grid->cell_count > 0 &&
        (values[0].integer != grid->shape[0] || values[1].integer != grid->shape[1] ||
         values[2].integer != grid->shape[2]))
        arn_deck_error(reader, record->place,
                       "SPECGRID says %d %d %d; expected %d %d %d as in DIMENS", values[0].integer,
                       values[1].integer, values[2].integer, grid->shape[0], grid->shape[1],
                       grid->shape[2]);
}

static const arn_item MINPV[] = {
    {"pore volume", ARN_REAL, ARN_DIM_RESERVOIR_VOLUME, ARN_NOT_NEGATIVE, .fallback = 1e-6},
    {0},
};

static void set_min_pore_volume(arn_reader *reader, const arn_record *record)
{
    reader->min_pore_volume = record->values[0].number;
}

static void note_level_grid_option(arn_reader *reader, const arn_record *record)
{
    reader->level_grid_option = record->place;
}

static void set_slab(arn_reader *reader, int axis, int index, double size, arn_place origin)
{
    const arn_grid *grid = &reader->model->grid;
    arn_box slab = arn_whole_grid(grid);
    slab.low[axis] = slab.high[axis] = index;
    for (int n = 0; n < arn_box_size(&slab); n++)
        arn_set_cell(reader, ARN_DX + axis, arn_box_cell(grid, &slab, n), size, origin);
}

/* DXV, DYV and DZV give one size for each slab of cells across their axis. */
static bool read_size_vector(arn_reader *reader)
{
    const int axis = reader->keyword[1] - 'X';
    const int expected = reader->model->grid.shape[axis];
    if (expected == 0 || !arn_open_array(reader, ARN_DX + axis))
        return false;

    int count = 0;
    arn_token token;
    double size = 0;
    arn_outcome outcome;
    while ((outcome = arn_next_number(reader, &token, &size)) == ARN_GOT_DATA &&
           token.repeat <= expected - count)
        for (long long n = 0; n < token.repeat; n++)
            set_slab(reader, axis, count++, size, arn_place_of(reader, &token));

    if (outcome == ARN_GOT_SLASH && count == expected)
        return true;
    if (outcome != ARN_GOT_DERAILED)
        arn_deck_error(reader, arn_place_of(reader, &token), "%s has too %s values; expected %d",
                       reader->keyword, outcome == ARN_GOT_SLASH ? "few" : "many", expected);
    reader->arrays[ARN_DX + axis].broken = true;
    return outcome == ARN_GOT_SLASH;
}

/* A cell without a size has that of the cell above it. */
static bool complete_sizes(arn_reader *reader, int axis)
{
    const arn_grid *grid = &reader->model->grid;
    const arn_array *array = &reader->arrays[ARN_DX + axis];
    const int layer = arn_cell_stride(grid, 2);
    for (int cell = layer; array->values && cell < grid->cell_count; cell++)
        if (isnan(array->values[cell]))
            array->values[cell] = array->values[cell - layer];
    return arn_check_array(reader, ARN_DX + axis, NULL);
}

/* Cells are boxes that fit together only if DX depends on i alone, and DY on j. */
static bool check_rectilinear(arn_reader *reader, int axis)
{
    const arn_grid *grid = &reader->model->grid;
    const arn_array *array = &reader->arrays[ARN_DX + axis];
    const int stride = arn_cell_stride(grid, axis);
    for (int cell = 0; cell < grid->cell_count; cell++) {
        const int first = cell / stride % grid->shape[axis] * stride;
        const double size = array->values[first];
        if (fabs(array->values[cell] - size) > SIZE_TOLERANCE * size) {
            arn_deck_error(reader, array->place,
                           "D%c is %g in cell %s; expected %g as in cell %s, since it may vary "
                           "only with %c",
                           'X' + axis, array->values[cell], arn_cell_label(grid, cell).text, size,
                           arn_cell_label(grid, first).text, 'I' + axis);
            return false;
        }
    }
    return true;
}

/* Each cell lies directly under the one above it, as in Flow, whatever TOPS says of it. */
static void stack_layers(arn_reader *reader)
{
    const arn_grid *grid = &reader->model->grid;
    const arn_array *tops = &reader->arrays[ARN_TOPS];
    const double *thickness = reader->arrays[ARN_DZ].values;
    const int layer = arn_cell_stride(grid, 2);
    bool warned = false;
    for (int cell = layer; cell < grid->cell_count; cell++) {
        const double top = tops->values[cell - layer] + thickness[cell - layer];
        if (!warned && fabs(tops->values[cell] - top) > DEPTH_TOLERANCE * thickness[cell]) {
            arn_deck_warning(reader, tops->place,
                             "TOPS is %g in cell %s, but the cell above ends at %g; layers are "
                             "stacked without gaps, so only the top layer's TOPS counts",
                             tops->values[cell], arn_cell_label(grid, cell).text, top);
            warned = true;
        }
        tops->values[cell] = top;
    }
}

static void check_level_grid_option(arn_reader *reader)
{
    const arn_grid *grid = &reader->model->grid;
    const int layer = arn_cell_stride(grid, 2);
    for (int cell = 0; reader->level_grid_option.file && cell < grid->cell_count; cell++) {
        if (fabs(grid->depth[cell] - grid->depth[cell - cell % layer]) > SIZE_TOLERANCE) {
            arn_deck_warning(reader, reader->level_grid_option,
                             "NONNC and OLDTRAN have no effect, as in Flow: the layers are not "
                             "level, and cells connect wherever their sides overlap");
            return;
        }
    }
}

static bool build_geometry(arn_reader *reader)
{
    bool sound = true;
    for (int axis = 0; axis < 3; axis++)
        sound &= complete_sizes(reader, axis) && (axis == 2 || check_rectilinear(reader, axis));
    if (sound && reader->arrays[ARN_TOPS].values)
        stack_layers(reader);
    if (!sound && reader->arrays[ARN_TOPS].values)
        return false;
    if (!arn_check_array(reader, ARN_TOPS, NULL))
        return false;

    arn_grid *grid = &reader->model->grid;
    for (int axis = 0; axis < 3; axis++)
        grid->size[axis] = arn_take_array(reader, ARN_DX + axis);
    grid->depth = arn_take_array(reader, ARN_TOPS);
    for (int cell = 0; cell < grid->cell_count; cell++)
        grid->depth[cell] += grid->size[2][cell] / 2;
    check_level_grid_option(reader);
    return true;
}

/* Until the cells are numbered, active_of_cell is 0 for a cell that may be active. */
static bool apply_actnum(arn_reader *reader)
{
    arn_grid *grid = &reader->model->grid;
    const bool sound = arn_check_array(reader, ARN_ACTNUM, NULL);
    const double *flags = reader->arrays[ARN_ACTNUM].values;
    for (int cell = 0; flags && cell < grid->cell_count; cell++)
        grid->active_of_cell[cell] = sound && flags[cell] == 1 ? 0 : -1;
    arn_drop_array(reader, ARN_ACTNUM);
    return sound;
}

static void pinch_out(arn_reader *reader, int cell)
{
    arn_model *model = reader->model;
    if (!model->grid.pinched_out && !model->arena.failed)
        model->grid.pinched_out = ARN_NEW(&model->arena, bool, model->grid.cell_count);
    if (model->grid.pinched_out)
        model->grid.pinched_out[cell] = true;
}

static void compute_pore_volumes(arn_reader *reader)
{
    arn_grid *grid = &reader->model->grid;
    const double *multiplier = reader->arrays[ARN_MULTPV].values;
    for (int cell = 0; cell < grid->cell_count; cell++) {
        if (grid->active_of_cell[cell] < 0)
            continue;
        const double bulk = grid->size[0][cell] * grid->size[1][cell] * grid->size[2][cell];
        const double volume = bulk * grid->porosity[cell] * grid->net_to_gross[cell] *
                              (multiplier ? multiplier[cell] : 1);
        if (volume > 0 && volume >= reader->min_pore_volume)
            grid->pore_volume[cell] = volume;
        else
            grid->active_of_cell[cell] = -1;
        if (volume > 0 && volume < reader->min_pore_volume)
            pinch_out(reader, cell);
        if (!isfinite(volume)) {
            arn_deck_error(reader, reader->section_place,
                           "the pore volume of cell %s overflows; expected smaller sizes",
                           arn_cell_label(grid, cell).text);
            return;
        }
    }
    arn_drop_array(reader, ARN_MULTPV);
}

static bool build_pore_volumes(arn_reader *reader, bool has_geometry)
{
    arn_model *model = reader->model;
    arn_grid *grid = &model->grid;
    bool sound = apply_actnum(reader) && has_geometry;
    for (arn_array_id id = ARN_PORO; id <= ARN_MULTPV; id++)
        sound &= arn_check_array(reader, id, grid->active_of_cell);
    if (!sound || !arn_open_array(reader, ARN_NTG))
        return false;

    grid->porosity = arn_take_array(reader, ARN_PORO);
    grid->net_to_gross = arn_take_array(reader, ARN_NTG);
    grid->pore_volume = ARN_NEW(&model->arena, double, grid->cell_count);
    if (grid->pore_volume)
        compute_pore_volumes(reader);
    return grid->pore_volume != NULL;
}

static bool number_active_cells(arn_reader *reader)
{
    arn_grid *grid = &reader->model->grid;
    for (int cell = 0; cell < grid->cell_count; cell++)
        if (grid->active_of_cell[cell] >= 0)
            grid->active_of_cell[cell] = grid->active_count++;
    if (grid->active_count == 0) {
        arn_deck_error(reader, reader->section_place,
                       "the grid has no active cells; expected one with ACTNUM 1 and a pore "
                       "volume above zero and MINPV");
        return false;
    }
    grid->cell_of_active = ARN_NEW(&reader->model->arena, int, grid->active_count);
    for (int cell = 0; grid->cell_of_active && cell < grid->cell_count; cell++)
        if (grid->active_of_cell[cell] >= 0)
            grid->cell_of_active[grid->active_of_cell[cell]] = cell;
    return grid->cell_of_active != NULL;
}

static bool take_flow_properties(arn_reader *reader)
{
    arn_grid *grid = &reader->model->grid;
    bool sound = true;
    for (int axis = 0; axis < 3; axis++) {
        sound &= arn_check_array(reader, ARN_PERMX + axis, grid->active_of_cell);
        grid->permeability[axis] = arn_take_array(reader, ARN_PERMX + axis);
    }
    for (int side = 0; side < ARN_SIDES; side++) {
        sound &= arn_check_array(reader, ARN_MULTIPLIERS + side, grid->active_of_cell);
        grid->multiplier[side] = arn_take_array(reader, ARN_MULTIPLIERS + side);
    }
    return sound;
}

void arn_finish_grid(arn_reader *reader)
{
    arn_grid *grid = &reader->model->grid;
    if (grid->cell_count == 0)
        return;
    grid->active_of_cell = ARN_NEW(&reader->model->arena, int, grid->cell_count);
    if (!grid->active_of_cell)
        return;

    const bool has_cells =
        build_pore_volumes(reader, build_geometry(reader)) && number_active_cells(reader);
    reader->grid_is_sound = take_flow_properties(reader) && has_cells;
    if (reader->grid_is_sound)
        arn_apply_faults(reader);
    arn_finish_boundaries(reader);
}

const arn_keyword arn_grid_keywords[] = {
    {"SPECGRID", ARN_GRID, ARN_ONE_RECORD, SPECGRID, .handle = check_shape},
    {"DXV DYV DZV", ARN_GRID, ARN_OWN_SHAPE, .read = read_size_vector},
    {"MINPV MINPORV", ARN_GRID, ARN_ONE_RECORD, MINPV, .handle = set_min_pore_volume},
    {"NONNC OLDTRAN", ARN_RUNSPEC | ARN_GRID, ARN_NO_DATA, .handle = note_level_grid_option},
    {0},
};
