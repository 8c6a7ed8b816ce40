/* GRID and EDIT: from the arrays to pore volumes, multipliers and the list of active cells. */
#include "deck/records.h"

#include <math.h>

static const arn_item MINPV[] = {
    {"pore volume", ARN_REAL, ARN_DIM_RESERVOIR_VOLUME, ARN_NOT_NEGATIVE, .fallback = 1e-6},
    {0},
};

static void set_min_pore_volume(arn_reader *reader, const arn_record *record)
{
    reader->model->grid.min_pore_volume = record->values[0].number;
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

/* Multiplies `*product`, for which NULL means 1, by an array. The next section starts it afresh. */
static bool take_factor(arn_reader *reader, arn_array_id id, double **product)
{
    const arn_grid *grid = &reader->model->grid;
    const bool sound = arn_check_array(reader, id, grid->active_of_cell);
    double *factor = arn_take_array(reader, id);
    if (!*product) {
        *product = factor;
        return sound;
    }
    for (int cell = 0; factor && cell < grid->cell_count; cell++)
        (*product)[cell] *= factor[cell];
    arn_arena_free(&reader->model->arena, factor);
    return sound;
}

static bool take_multipliers(arn_reader *reader)
{
    arn_grid *grid = &reader->model->grid;
    bool sound = take_factor(reader, ARN_MULTPV, &grid->pore_volume);
    arn_apply_faults(reader);
    for (int side = 0; side < ARN_SIDES; side++)
        sound &= take_factor(reader, ARN_MULTIPLIERS + side, &grid->multiplier[side]);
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

    grid->pore_volume = arn_build_shapes(reader);
    bool sound = apply_actnum(reader) && grid->pore_volume && arn_open_array(reader, ARN_NTG);
    sound &= take_factor(reader, ARN_PORO, &grid->porosity);
    sound &= take_factor(reader, ARN_NTG, &grid->net_to_gross);
    for (int cell = 0; sound && cell < grid->cell_count; cell++)
        grid->pore_volume[cell] =
            grid->pore_volume[cell] * grid->porosity[cell] * grid->net_to_gross[cell];
    for (arn_array_id id = ARN_PERMX; id <= ARN_PERMZ; id++)
        if (!reader->arrays[id].values)
            sound &= arn_check_array(reader, id, NULL);
    reader->grid_is_sound = take_multipliers(reader) && sound;
    if (reader->damaged_sections & ARN_GRID)
        reader->damaged_sections |= ARN_EDIT;
}

static bool drop_empty_cells(arn_reader *reader)
{
    arn_grid *grid = &reader->model->grid;
    for (int cell = 0; cell < grid->cell_count; cell++) {
        const double volume = grid->active_of_cell[cell] < 0 ? 0 : grid->pore_volume[cell];
        if (!isfinite(volume)) {
            arn_deck_error(reader, reader->section_place,
                           "the pore volume of cell %s overflows; expected smaller sizes",
                           arn_cell_label(grid, cell).text);
            return false;
        }
        const bool is_collapsed = grid->active_of_cell[cell] >= 0 && grid->size[2][cell] == 0;
        if ((volume > 0 || is_collapsed) && volume < grid->min_pore_volume)
            pinch_out(reader, cell);
        if (volume == 0 || volume < grid->min_pore_volume) {
            grid->active_of_cell[cell] = -1;
            grid->pore_volume[cell] = 0;
        }
    }
    return true;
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

void arn_finish_edit(arn_reader *reader)
{
    arn_grid *grid = &reader->model->grid;
    if (!grid->active_of_cell)
        return;
    bool sound = reader->grid_is_sound;
    if (reader->arrays[ARN_PORV].values) {
        arn_arena_free(&reader->model->arena, grid->pore_volume);
        grid->pore_volume = NULL;
        sound &= take_factor(reader, ARN_PORV, &grid->pore_volume);
    }
    sound = take_multipliers(reader) && sound && drop_empty_cells(reader) &&
            number_active_cells(reader);
    for (int axis = 0; axis < 3; axis++)
        sound &= take_factor(reader, ARN_PERMX + axis, &grid->permeability[axis]);
    reader->grid_is_sound = sound;
    if (sound)
        arn_finish_pairs(reader);
    arn_finish_boundaries(reader);
}

const arn_keyword arn_grid_keywords[] = {
    {"MINPV MINPORV", ARN_GRID, ARN_ONE_RECORD, MINPV, .handle = set_min_pore_volume},
    {0},
};
