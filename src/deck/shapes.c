/* GRID: the cells' shapes, from sizes and tops or from COORD and ZCORN. */
#include "deck/geometry.h"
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

static void note_level_grid_option(arn_reader *reader, const arn_record *record)
{
    reader->level_grid_option = record->place;
}

static void set_slab(arn_reader *reader, int axis, int index, double size, arn_place origin)
{
    const arn_grid *grid = &reader->model->grid;
    arn_cell_box slab = arn_whole_grid(grid);
    slab.low[axis] = slab.high[axis] = index;
    for (int n = 0; n < arn_box_size(&slab); n++)
        arn_set_cell(reader, ARN_DX + axis, arn_box_cell(grid, &slab, n), size, origin);
}

/* Reads exactly `expected` lengths into the model's arena, or returns NULL. Unless it stops short
 * of the keyword's end, it sets `complete`. */
static double *read_lengths(arn_reader *reader, size_t expected, double unit, bool *complete)
{
    double *values = reader->model->grid.cell_count > 0
                         ? ARN_NEW(&reader->model->arena, double, expected)
                         : NULL;
    if (!values)
        return NULL;
    size_t count = 0;
    arn_token token;
    double value = 0;
    arn_outcome outcome;
    while ((outcome = arn_next_number(reader, &token, &value)) == ARN_GOT_DATA && !isnan(value) &&
           (size_t)token.repeat <= expected - count)
        for (long long n = 0; n < token.repeat; n++)
            values[count++] = unit * value;

    *complete = outcome == ARN_GOT_SLASH;
    if (*complete && count == expected)
        return values;
    if (outcome == ARN_GOT_DATA && isnan(value))
        arn_deck_error(reader, arn_place_of(reader, &token),
                       "%s has a default; expected %zu values", reader->keyword, expected);
    else if (outcome != ARN_GOT_DERAILED)
        arn_deck_error(reader, arn_place_of(reader, &token), "%s has too %s values; expected %zu",
                       reader->keyword, *complete ? "few" : "many", expected);
    reader->damaged_sections |= reader->section;
    return NULL;
}

/* DXV, DYV and DZV give one size for each slab of cells across their axis. */
static bool read_size_vector(arn_reader *reader)
{
    const int axis = reader->keyword[1] - 'X';
    const int count = reader->model->grid.shape[axis];
    bool complete = false;
    double *sizes = read_lengths(reader, count, 1, &complete);
    reader->arrays[ARN_DX + axis].broken |= !sizes;
    if (!sizes || !arn_open_array(reader, ARN_DX + axis))
        return complete;
    for (int index = 0; index < count; index++)
        set_slab(reader, axis, index, sizes[index], reader->keyword_place);
    arn_arena_free(&reader->model->arena, sizes);
    return true;
}

static bool read_pillars(arn_reader *reader)
{
    arn_grid *grid = &reader->model->grid;
    bool complete = false;
    grid->pillars = read_lengths(reader, ARN_PILLAR_ITEMS * arn_pillar_count(grid),
                                 arn_deck_unit(reader, ARN_DIM_LENGTH), &complete);
    return complete;
}

static bool read_corner_depths(arn_reader *reader)
{
    arn_grid *grid = &reader->model->grid;
    bool complete = false;
    reader->corner_place = reader->keyword_place;
    grid->corner_depths = read_lengths(reader, (size_t)ARN_CORNERS * grid->cell_count,
                                       arn_deck_unit(reader, ARN_DIM_LENGTH), &complete);
    return complete;
}

static bool read_top_depths(arn_reader *reader)
{
    bool complete = false;
    reader->corner_place = reader->keyword_place;
    reader->top_depths = read_lengths(reader, arn_pillar_count(&reader->model->grid), 1, &complete);
    return complete;
}

static bool read_map_axes(arn_reader *reader)
{
    bool complete = false;
    reader->model->grid.map_axes = read_lengths(reader, 6, 1, &complete);
    return complete;
}

static const arn_item MAPUNITS[] = {{"unit", .type = ARN_WORD}, {0}};

static void set_map_units(arn_reader *reader, const arn_record *record)
{
    const arn_value *unit = record->values;
    reader->model->grid.map_units =
        arn_arena_print(&reader->model->arena, "%.8s", unit->given ? unit->text : "METRES");
}

/* ---- Boxes ---- */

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

static bool check_sizes(arn_reader *reader)
{
    bool sound = true;
    for (int axis = 0; axis < 3; axis++)
        sound &= complete_sizes(reader, axis) && (axis == 2 || check_rectilinear(reader, axis));
    return sound;
}

static bool build_boxes(arn_reader *reader)
{
    const bool sound = check_sizes(reader);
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
    return true;
}

/* ---- Corner points ---- */

/* As in Flow, a corner that lies above the one before it on its pillar moves down to that one. */
static bool order_corners(arn_reader *reader)
{
    const arn_grid *grid = &reader->model->grid;
    const size_t sheet = 4 * (size_t)arn_cell_stride(grid, 2),
                 count = (size_t)ARN_CORNERS * grid->cell_count;
    double *depth = grid->corner_depths, largest = 0;
    size_t rising = 0, falling = 0;
    for (size_t place = sheet; place < count; place++) {
        rising += depth[place] > depth[place - sheet];
        falling += depth[place] < depth[place - sheet];
    }
    if (falling > rising && rising < sheet) {
        arn_deck_error(reader, reader->corner_place,
                       "ZCORN falls from layer to layer; expected depths, which grow downwards");
        return false;
    }
    for (size_t place = sheet; falling > 0 && place < count; place++) {
        largest = fmax(largest, depth[place - sheet] - depth[place]);
        depth[place] = fmax(depth[place], depth[place - sheet]);
    }
    if (falling > 0)
        arn_deck_warning(reader, reader->corner_place,
                         "ZCORN has %zu corners above the one before them on their pillar; they "
                         "move down, by up to %g %s",
                         falling, largest / arn_deck_unit(reader, ARN_DIM_LENGTH),
                         arn_unit_name(reader->model->units, ARN_DIM_LENGTH));
    return true;
}

/* DEPTHZ gives the top of each pillar. They stand upright, and the cells' sizes do the rest. */
static bool hang_from_top_depths(arn_reader *reader)
{
    arn_model *model = reader->model;
    arn_grid *grid = &model->grid;
    grid->pillars = ARN_NEW(&model->arena, double, ARN_PILLAR_ITEMS *arn_pillar_count(grid));
    grid->corner_depths = ARN_NEW(&model->arena, double, (size_t)ARN_CORNERS * grid->cell_count);
    if (!reader->top_depths || model->arena.failed || !check_sizes(reader))
        return false;
    for (int axis = 0; axis < 3; axis++)
        grid->size[axis] = arn_take_array(reader, ARN_DX + axis);
    const double unit = arn_deck_unit(reader, ARN_DIM_LENGTH);
    const size_t sheet = 4 * (size_t)arn_cell_stride(grid, 2);
    for (int cell = 0; cell < grid->cell_count; cell++) {
        size_t places[ARN_CORNERS];
        arn_corner_places(grid, cell, places);
        for (int corner = 0; corner < 4; corner++) {
            double *top = &grid->corner_depths[places[corner]];
            *top = places[corner] < sheet
                       ? unit * reader->top_depths[arn_pillar_at(grid, cell, corner)]
                       : *(top - sheet);
            top[sheet] = *top + grid->size[2][cell];
        }
    }
    arn_place_upright_pillars(grid, grid->pillars);
    return true;
}

static bool check_corner_points(arn_reader *reader)
{
    const arn_grid *grid = &reader->model->grid;
    arn_require_one(reader, "COORD", "both COORD and ZCORN");
    arn_require_one(reader, "ZCORN", "both COORD and ZCORN");
    return grid->pillars && grid->corner_depths && order_corners(reader);
}

static bool build_corner_points(arn_reader *reader, bool has_own)
{
    arn_model *model = reader->model;
    arn_grid *grid = &model->grid;
    if (!(has_own ? check_corner_points(reader) : hang_from_top_depths(reader)))
        return false;
    for (arn_array_id id = ARN_DX; id <= ARN_TOPS; id++) {
        if (reader->arrays[id].values)
            arn_deck_warning(reader, reader->arrays[id].place, "%s has no effect beside %s",
                             arn_array_kinds[id].keyword.names, has_own ? "ZCORN" : "DEPTHZ");
        arn_drop_array(reader, id);
    }
    for (int axis = 0; has_own && axis < 3; axis++)
        grid->size[axis] = ARN_NEW(&model->arena, double, grid->cell_count);
    grid->depth = ARN_NEW(&model->arena, double, grid->cell_count);
    return !model->arena.failed;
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

double *arn_build_shapes(arn_reader *reader)
{
    arn_grid *grid = &reader->model->grid;
    const bool has_own =
        arn_keyword_was_seen(reader, "COORD") || arn_keyword_was_seen(reader, "ZCORN");
    const bool has_corners = has_own || arn_keyword_was_seen(reader, "DEPTHZ");
    if (!(has_corners ? build_corner_points(reader, has_own) : build_boxes(reader)))
        return NULL;
    double *volume = ARN_NEW(&reader->model->arena, double, grid->cell_count);
    if (!volume)
        return NULL;
    for (int cell = 0; cell < grid->cell_count; cell++)
        volume[cell] = has_corners
                           ? arn_measure_cell(grid, cell)
                           : grid->size[0][cell] * grid->size[1][cell] * grid->size[2][cell];
    check_level_grid_option(reader);
    return volume;
}

const arn_keyword arn_shape_keywords[] = {
    {"SPECGRID", ARN_GRID, ARN_ONE_RECORD, SPECGRID, .handle = check_shape},
    {"DXV DYV DZV", ARN_GRID, ARN_OWN_SHAPE, .read = read_size_vector},
    {"COORD", ARN_GRID, ARN_OWN_SHAPE, .read = read_pillars},
    {"ZCORN", ARN_GRID, ARN_OWN_SHAPE, .read = read_corner_depths},
    {"DEPTHZ", ARN_GRID, ARN_OWN_SHAPE, .read = read_top_depths},
    {"MAPAXES", ARN_GRID, ARN_OWN_SHAPE, .read = read_map_axes},
    {"MAPUNITS", ARN_GRID, ARN_ONE_RECORD, MAPUNITS, .handle = set_map_units},
    {"NONNC OLDTRAN", ARN_RUNSPEC | ARN_GRID, ARN_NO_DATA, .handle = note_level_grid_option},
    {0},
};
