#include "deck/changes.h"

#include "deck/table_changes.h"

#include <math.h>

static int count_of(const arn_model *model, arn_change_kind kind)
{
    if (kind <= ARN_CHANGE_POROSITY)
        return model->grid.active_count;
    if (kind == ARN_CHANGE_FAULT)
        return model->fault_count;
    if (kind == ARN_CHANGE_BARRIER)
        return model->grid.barrier_count;
    return kind == ARN_CHANGE_WELL ? model->well_count : model->saturation_table_count;
}

size_t arn_change_index(const arn_model *model, arn_change_kind kind, int item)
{
    size_t index = item;
    for (arn_change_kind before = 0; before < kind; before++)
        index += count_of(model, before);
    return index;
}

bool arn_changes_touch(const arn_model *model, const double *changes, arn_change_kind first,
                       arn_change_kind end)
{
    const size_t last = arn_change_index(model, end, 0);
    for (size_t index = arn_change_index(model, first, 0); index < last; index++)
        if (changes[index] != 0)
            return true;
    return false;
}

/* A cell must stay clear of MINPV, or the changed deck would lose it. */
static arn_interval porosity_room(const arn_grid *grid, int cell)
{
    const double margin = 1.001;
    return (arn_interval){fmin(log(margin * grid->min_pore_volume / grid->pore_volume[cell]), 0),
                          fmax(-log(margin * grid->porosity[cell]), 0)};
}

arn_interval arn_change_room(const arn_model *model, arn_change_kind kind, int item)
{
    if (kind >= ARN_CHANGE_TABLES)
        return arn_table_change_room(model, kind, item);
    if (kind == ARN_CHANGE_POROSITY)
        return porosity_room(&model->grid, model->grid.cell_of_active[item]);
    if (kind == ARN_CHANGE_BARRIER && model->grid.barriers[item].multiplier == 0)
        return (arn_interval){0, 0};
    return (arn_interval){-INFINITY, INFINITY};
}

double arn_change_base(const arn_model *model, arn_change_kind kind, int item)
{
    const arn_grid *grid = &model->grid;
    if (kind < ARN_CHANGE_POROSITY)
        return grid->permeability[kind - ARN_CHANGE_PERMEABILITY][grid->cell_of_active[item]];
    if (kind == ARN_CHANGE_POROSITY)
        return grid->porosity[grid->cell_of_active[item]];
    if (kind == ARN_CHANGE_FAULT)
        return model->faults[item].multiplier;
    if (kind == ARN_CHANGE_BARRIER)
        return grid->barriers[item].multiplier;
    return kind == ARN_CHANGE_WELL ? 1 : arn_table_change_base(model, kind, item);
}

const char *arn_change_name(const arn_model *model, arn_change_kind kind, int item)
{
    if (kind == ARN_CHANGE_FAULT)
        return model->faults[item].name;
    if (kind == ARN_CHANGE_BARRIER)
        return model->grid.barriers[item].name;
    return kind == ARN_CHANGE_WELL ? model->wells[item].name : NULL;
}
