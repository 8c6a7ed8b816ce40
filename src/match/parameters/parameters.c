#include "match/parameters/parameters.h"

#include "deck/box.h"

#include <math.h>
#include <string.h>

static const double DEEPEST_BEND = 0.99; /* of the second half of the way to a bound */

double arn_bend(arn_interval bounds, double x, double *slope)
{
    const double half = (x > 0 ? bounds.high : bounds.low) / 2;
    *slope = bounds.high > bounds.low;
    if (fabs(x) <= fabs(half))
        return x;
    const double depth = half == 0 ? 1 : tanh(x / half - 1);
    *slope = 1 - depth * depth;
    return half * (1 + depth);
}

double arn_unbend(arn_interval bounds, double change)
{
    const double half = (change > 0 ? bounds.high : bounds.low) / 2;
    if (fabs(change) <= fabs(half))
        return change;
    return half == 0 ? 0 : half * (1 + atanh(fmin(change / half - 1, DEEPEST_BEND)));
}

void arn_spread_parameters(const arn_parameters *parameters, const double *values, double *changes)
{
    for (int b = 0; b < parameters->block_count; b++) {
        const arn_parameter_block *block = &parameters->blocks[b];
        for (int k = 0; k < block->kind_count; k++) {
            double *of_kind = changes + arn_change_index(parameters->model, block->kinds[k], 0);
            for (int item = 0; item < block->item_count; item++)
                if (block->parameter_of[item] >= 0)
                    of_kind[item] += values[block->first + block->parameter_of[item]];
        }
    }
}

void arn_collect_parameters(const arn_parameters *parameters, const double *changes, double *values)
{
    memset(values, 0, parameters->count * sizeof *values);
    for (int b = 0; b < parameters->block_count; b++) {
        const arn_parameter_block *block = &parameters->blocks[b];
        for (int k = 0; k < block->kind_count; k++) {
            const double *of_kind =
                changes + arn_change_index(parameters->model, block->kinds[k], 0);
            for (int item = 0; item < block->item_count; item++)
                if (block->parameter_of[item] >= 0)
                    values[block->first + block->parameter_of[item]] += of_kind[item];
        }
    }
}

void arn_make_changes(const arn_parameters *parameters, const double *x, const float *remainder,
                      double *work, double *changes)
{
    const arn_model *model = parameters->model;
    for (int k = 0; k < parameters->count; k++)
        work[k] = arn_bend(parameters->bounds[k], x[k], &(double){0});
    memset(changes, 0, arn_change_count(model) * sizeof *changes);
    arn_spread_parameters(parameters, work, changes);
    if (!remainder)
        return;

    const size_t of_cells = arn_cell_change_count(model);
    for (size_t k = 0; k < of_cells; k++)
        changes[k] += remainder[k];

    /* The bounds were set for the deck's own porosity. */
    double *porosity = changes + arn_change_index(model, ARN_CHANGE_POROSITY, 0);
    for (int active = 0; active < model->grid.active_count; active++) {
        const arn_interval room = arn_change_room(model, ARN_CHANGE_POROSITY, active);
        porosity[active] = fmin(fmax(porosity[active], room.low), room.high);
    }
}

const char *arn_parameter_subject(arn_arena *arena, const arn_model *model,
                                  const arn_parameter_block *block, int parameter)
{
    const arn_grid *grid = &model->grid;
    const int key = block->key[parameter];
    if (block->is_field) {
        const int cell = grid->cell_of_active[key];
        return arn_arena_print(arena, "%d,%d,%d", arn_cell_coordinate(grid, cell, 0) + 1,
                               arn_cell_coordinate(grid, cell, 1) + 1,
                               arn_cell_coordinate(grid, cell, 2) + 1);
    }
    if (arn_change_name(model, block->kinds[0], key))
        return arn_change_name(model, block->kinds[0], key);
    if (strcmp(block->per, "field") == 0)
        return block->per;
    return arn_arena_print(arena, "%s %d", block->per, key + 1);
}
