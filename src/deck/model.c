/* What is done to a model once it has been read. */
#include "deck/model.h"

int arn_find_aquifer(const arn_model *model, int number)
{
    int index = model->aquifer_count - 1;
    while (index >= 0 && model->aquifers[index].number != number)
        index--;
    return index;
}

void arn_model_destroy(arn_model *model)
{
    if (model)
        arn_arena_release(&model->arena);
}

static void shed(arn_model *model, double **arrays, int count)
{
    for (int k = 0; k < count; k++) {
        arn_arena_free(&model->arena, arrays[k]);
        arrays[k] = NULL;
    }
}

void arn_model_shed(arn_model *model)
{
    arn_grid *grid = &model->grid;
    shed(model, grid->size, 3);
    shed(model, grid->permeability, 3);
    shed(model, grid->multiplier, ARN_SIDES);
    shed(model, model->initial_saturation, ARN_PHASES);
    shed(model, model->initial_solute, ARN_PHASES);
    for (arn_process process = 0; process < ARN_PROCESSES; process++)
        shed(model, model->scaling.given[process], ARN_END_POINTS);
    double **const singles[] = {&grid->pillars,
                                &grid->corner_depths,
                                &grid->porosity,
                                &grid->net_to_gross,
                                &grid->pore_volume,
                                &model->initial_pressure,
                                &model->scaling.initial_water};
    for (int k = 0; k < ARN_COUNT_OF(singles); k++)
        shed(model, singles[k], 1);
    for (int axis = 0; axis < 3; axis++) {
        arn_arena_free(&model->arena, grid->edits[axis]);
        grid->edits[axis] = NULL;
    }
}
