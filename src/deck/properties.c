/* A model's arrays, as the public interface reads and replaces them. */
#include "deck/box.h"
#include "deck/rewrite.h"
#include "io/folder.h"

#include <math.h>
#include <string.h>
#include <strings.h>

/* Those up to PORO can be replaced. */
enum {
    PERMX,
    PERMY,
    PERMZ,
    PORO,
    NTG,
    PORV,
    DEPTH,
    ACTNUM,
    PROPERTY_COUNT
};

static const struct {
    const char *name;
    arn_dimension dimension;
} PROPERTIES[PROPERTY_COUNT] = {
    {"PERMX", ARN_DIM_PERMEABILITY}, {"PERMY", ARN_DIM_PERMEABILITY},
    {"PERMZ", ARN_DIM_PERMEABILITY}, {"PORO", ARN_DIM_NONE},
    {"NTG", ARN_DIM_NONE},           {"PORV", ARN_DIM_RESERVOIR_VOLUME},
    {"DEPTH", ARN_DIM_LENGTH},       {"ACTNUM", ARN_DIM_NONE},
};

void arn_model_shape(const arn_model *model, int shape[3])
{
    memcpy(shape, model->grid.shape, sizeof model->grid.shape);
}

const char *arn_property_name(int index)
{
    return index >= 0 && index < PROPERTY_COUNT ? PROPERTIES[index].name : NULL;
}

static int find_property(const char *name)
{
    int index = 0;
    while (index < PROPERTY_COUNT && strcasecmp(name, PROPERTIES[index].name) != 0)
        index++;
    return index;
}

static double value_in_si(const arn_grid *grid, int property, int cell)
{
    const bool is_active = grid->active_of_cell[cell] >= 0;
    switch (property) {
    case PORO:
        return grid->porosity[cell];
    case NTG:
        return grid->net_to_gross ? grid->net_to_gross[cell] : 1;
    case PORV:
        return is_active ? grid->pore_volume[cell] : 0;
    case DEPTH:
        return grid->depth[cell];
    case ACTNUM:
        return is_active;
    default:
        return grid->permeability[property - PERMX][cell];
    }
}

arn_status arn_model_property(arn_context *context, const arn_model *model, const char *name,
                              double *values)
{
    const int property = find_property(name);
    if (property == PROPERTY_COUNT)
        return ARN_FAIL(context, ARN_BAD_INPUT,
                        "there is no array %.40s; expected PERMX, PERMY, PERMZ, PORO, NTG, PORV, "
                        "DEPTH or ACTNUM",
                        name);
    const double unit = arn_unit_in_si(model->units, PROPERTIES[property].dimension);
    for (int cell = 0; cell < model->grid.cell_count; cell++)
        values[cell] = value_in_si(&model->grid, property, cell) / unit;
    return ARN_OK;
}

typedef struct replacement {
    arn_arena arena;
    arn_model model; /* shares all but its new permeabilities */
    double *numbers;
    arn_deck_changes changes;
    arn_deck_text *text;
} replacement;

/* What is wrong with the value of an active cell, or NULL. */
static const char *expectation(const arn_grid *grid, int property, int cell, double value)
{
    if (property != PORO)
        return value >= 0 && isfinite(value) ? NULL : "a finite number from 0 up";
    if (grid->porosity[cell] == 0 && value != 0)
        return "0, as the deck gives this cell a pore volume but no porosity";
    return value >= 0 && value <= 1 ? NULL : "a number from 0 to 1";
}

static arn_status check_values(arn_context *context, const arn_grid *grid, int property,
                               const double *values)
{
    for (int active = 0; active < grid->active_count; active++) {
        const int cell = grid->cell_of_active[active];
        const char *expected = expectation(grid, property, cell, values[cell]);
        if (expected)
            return ARN_FAIL(context, ARN_BAD_INPUT, "%s is %g in cell %d,%d,%d; expected %s",
                            PROPERTIES[property].name, values[cell],
                            arn_cell_coordinate(grid, cell, 0) + 1,
                            arn_cell_coordinate(grid, cell, 1) + 1,
                            arn_cell_coordinate(grid, cell, 2) + 1, expected);
    }
    return ARN_OK;
}

static arn_status replace_permeability(replacement *work, int axis, const double *values)
{
    arn_grid *grid = &work->model.grid;
    double *own =
        arn_arena_copy(&work->arena, grid->permeability[axis], grid->cell_count, sizeof *own);
    ARN_TRY(arn_arena_status(&work->arena));
    const double unit = arn_unit_in_si(work->model.units, ARN_DIM_PERMEABILITY);
    for (int active = 0; active < grid->active_count; active++)
        own[grid->cell_of_active[active]] = unit * values[grid->cell_of_active[active]];
    grid->permeability[axis] = own;
    work->changes.has_new_permeability = true;
    return ARN_OK;
}

/* As a multiplier, which also reaches pore volumes that the deck edits. */
static void replace_porosity(replacement *work, const double *values)
{
    const arn_grid *grid = &work->model.grid;
    double *numbers = work->numbers + arn_change_index(&work->model, ARN_CHANGE_POROSITY, 0);
    for (int active = 0; active < grid->active_count; active++) {
        const int cell = grid->cell_of_active[active];
        numbers[active] = grid->porosity[cell] > 0 ? log(values[cell] / grid->porosity[cell]) : 0;
    }
}

static arn_status replace(replacement *work, const char *name, const double *values)
{
    const int property = find_property(name);
    if (property > PORO)
        return ARN_FAIL(work->arena.context, ARN_BAD_INPUT,
                        "%.40s cannot be replaced; expected PERMX, PERMY, PERMZ or PORO", name);
    ARN_TRY(check_values(work->arena.context, &work->model.grid, property, values));
    if (property != PORO)
        return replace_permeability(work, property - PERMX, values);
    replace_porosity(work, values);
    return ARN_OK;
}

static arn_status fill(void *user, const char *folder)
{
    const replacement *work = user;
    return arn_deck_rewrite(work->text, &work->changes, folder);
}

arn_status arn_model_write(arn_context *context, const arn_model *model, int count,
                           const char *const *names, const double *const *arrays,
                           const char *folder)
{
    if (!model || !folder || !*folder || (count > 0 && !(names && arrays)))
        return ARN_FAIL(context, ARN_BAD_INPUT, "writing needs a model, its arrays and a folder");
    replacement work = {{.context = context}, .model = *model};
    work.changes.numbers = work.numbers = ARN_NEW(&work.arena, double, arn_change_count(model));
    arn_status status = arn_arena_status(&work.arena);
    for (int k = 0; k < count && status == ARN_OK; k++)
        status = replace(&work, names[k], arrays[k]);
    if (status == ARN_OK)
        status = arn_deck_text_read(context, &work.model, &work.text);
    if (status == ARN_OK)
        status = arn_fill_new_folder(context, folder, fill, &work);
    arn_deck_text_destroy(work.text);
    arn_arena_release(&work.arena);
    return status;
}
