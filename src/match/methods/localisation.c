#include "match/methods/localisation.h"

#include <math.h>

static const double SPACINGS_IN_RADIUS = 3;

/* A correlation is half trusted at this many times its sampling error. */
static const double SIGNIFICANCE = 2;

/* Gaspari and Cohn (1999), equation 4.10. It falls from 1 at z = 0 to 0 at z = 2. */
static double gaspari_cohn(double z)
{
    if (z <= 1)
        return 1 + z * z * (-5.0 / 3 + z * (5.0 / 8 + z * (0.5 - z / 4)));
    if (z < 2)
        return 4 - 2 / (3 * z) + z * (-5 + z * (5.0 / 3 + z * (5.0 / 8 + z * (z / 12 - 0.5))));
    return 0;
}

static int column_count(const arn_grid *grid)
{
    return grid->shape[0] * grid->shape[1];
}

/* The side of the square that each well has to itself. */
static double well_spacing(const arn_model *model)
{
    const arn_grid *grid = &model->grid;
    int columns = 0;
    for (int column = 0; column < column_count(grid); column++) {
        bool is_active = false;
        for (int cell = column; cell < grid->cell_count; cell += column_count(grid))
            is_active |= grid->active_of_cell[cell] >= 0;
        columns += is_active;
    }
    const double share = (double)columns / fmax(model->well_count, 1);
    return grid->shape[0] == 1 || grid->shape[1] == 1 ? share : sqrt(share);
}

static double default_radius(const arn_parameters *parameters)
{
    double range = 0;
    for (int b = 0; b < parameters->block_count; b++) {
        const arn_parameter_block *block = &parameters->blocks[b];
        if (block->is_field)
            range = fmax(range, fmax(block->correlation.range[0], block->correlation.range[1]));
    }
    return SPACINGS_IN_RADIUS * well_spacing(parameters->model) + range;
}

static void share_around(const arn_grid *grid, int cell, double radius, float *share)
{
    const int nx = grid->shape[0], centre = cell % column_count(grid);
    if (share[centre] == 1)
        return;
    for (int column = 0; column < column_count(grid); column++) {
        const int across = column % nx - centre % nx, along = column / nx - centre / nx;
        share[column] =
            fmaxf(share[column], (float)gaspari_cohn(2 * hypot(across, along) / radius));
    }
}

/* A well is wherever it is ever connected. */
static void share_around_well(const arn_model *model, int well, double radius, float *share)
{
    for (int step = 0; step < model->report_step_count; step++) {
        const arn_well_setting *setting = &model->report_steps[step].wells[well];
        for (int k = 0; k < setting->connection_count; k++)
            share_around(&model->grid, setting->connections[k].cell, radius, share);
    }
}

static arn_status find_shares(arn_arena *arena, const arn_localisation *localisation)
{
    const arn_observations *observations = localisation->observations;
    const arn_model *model = observations->model;
    for (int k = 0; k < observations->count; k++) {
        const arn_subject of = observations->items[k].quantity.of;
        float **share = &localisation->share[observations->items[k].vector];
        if (*share || (of.well < 0 && of.cell < 0))
            continue;
        *share = ARN_NEW(arena, float, column_count(&model->grid));
        ARN_TRY(arn_arena_status(arena));
        if (of.well >= 0)
            share_around_well(model, of.well, localisation->radius, *share);
        else
            share_around(&model->grid, of.cell, localisation->radius, *share);
    }
    return ARN_OK;
}

arn_status arn_localisation_create(arn_arena *arena, arn_localisation_kind kind, double radius,
                                   const arn_parameters *parameters,
                                   const arn_observations *observations,
                                   arn_localisation *localisation)
{
    *localisation = (arn_localisation){.kind = kind, .observations = observations};
    if (kind != ARN_BY_DISTANCE)
        return ARN_OK;
    const arn_grid *grid = &parameters->model->grid;
    localisation->radius = radius > 0 ? radius : default_radius(parameters);
    localisation->column_of = ARN_NEW(arena, int, parameters->count);
    localisation->share = ARN_NEW(arena, float *, observations->vector_count);
    ARN_TRY(arn_arena_status(arena));
    for (int b = 0; b < parameters->block_count; b++) {
        const arn_parameter_block *block = &parameters->blocks[b];
        for (int k = 0; k < block->count; k++)
            localisation->column_of[block->first + k] =
                block->is_field ? grid->cell_of_active[k] % column_count(grid) : -1;
    }
    return find_shares(arena, localisation);
}

double arn_trusted_share(const arn_localisation *localisation, int parameter, int datum,
                         double correlation, int members)
{
    if (localisation->kind == ARN_NOT_LOCALISED)
        return 1;
    if (localisation->kind == ARN_BY_DISTANCE) {
        const float *share = localisation->share[localisation->observations->items[datum].vector];
        if (share && localisation->column_of[parameter] >= 0)
            return share[localisation->column_of[parameter]];
    }
    const double ratio = correlation * correlation * members / (SIGNIFICANCE * SIGNIFICANCE);
    return ratio * ratio / (1 + ratio * ratio);
}
