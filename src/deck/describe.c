/* A summary of a model, for a person who wants to see that the deck was understood. */
#include "deck/model.h"

#include <math.h>
#include <stdio.h>

#define SAY(...) arn_log(context, ARN_LOG_INFO, __VA_ARGS__)

enum {
    MAX_WELLS_LISTED = 40
};

static double in_deck_units(const arn_model *model, double value, arn_dimension dimension)
{
    return value / arn_unit_in_si(model->units, dimension);
}

static const char *plural(int count)
{
    return count == 1 ? "" : "s";
}

static void describe_array(arn_context *context, const arn_model *model, const char *name,
                           const double *values, arn_dimension dimension)
{
    const arn_grid *grid = &model->grid;
    double low = INFINITY, high = -INFINITY, sum = 0;
    for (int active = 0; active < grid->active_count; active++) {
        const double value = values[grid->cell_of_active[active]];
        low = fmin(low, value);
        high = fmax(high, value);
        sum += value;
    }
    const char *unit = arn_unit_name(model->units, dimension);
    const char *gap = *unit ? " " : "";
    if (low == high)
        SAY("  %-13s%g%s%s", name, in_deck_units(model, low, dimension), gap, unit);
    else
        SAY("  %-13s%g to %g%s%s, mean %.5g", name, in_deck_units(model, low, dimension),
            in_deck_units(model, high, dimension), gap, unit,
            in_deck_units(model, sum / grid->active_count, dimension));
}

static void describe_grid(arn_context *context, const arn_model *model)
{
    const arn_grid *grid = &model->grid;
    double pore_volume = 0;
    for (int active = 0; active < grid->active_count; active++)
        pore_volume += grid->pore_volume[grid->cell_of_active[active]];

    SAY("Grid           %d x %d x %d, %d of %d cells active", grid->shape[0], grid->shape[1],
        grid->shape[2], grid->active_count, grid->cell_count);
    SAY("  Pore volume  %.7g %s", in_deck_units(model, pore_volume, ARN_DIM_RESERVOIR_VOLUME),
        arn_unit_name(model->units, ARN_DIM_RESERVOIR_VOLUME));
    describe_array(context, model, "Depth", grid->depth, ARN_DIM_LENGTH);
    describe_array(context, model, "PORO", grid->porosity, ARN_DIM_NONE);
    describe_array(context, model, "NTG", grid->net_to_gross, ARN_DIM_NONE);
    describe_array(context, model, "PERMX", grid->permeability[0], ARN_DIM_PERMEABILITY);
    describe_array(context, model, "PERMY", grid->permeability[1], ARN_DIM_PERMEABILITY);
    describe_array(context, model, "PERMZ", grid->permeability[2], ARN_DIM_PERMEABILITY);
    if (model->boundary_face_count == 0)
        SAY("  Sides        closed");
    else
        SAY("  Sides        %d cell side%s in %d set%s from BCCON", model->boundary_face_count,
            plural(model->boundary_face_count), model->boundary_count,
            plural(model->boundary_count));
}

static void describe_initial_state(arn_context *context, const arn_model *model)
{
    SAY("Initial state  %s", model->equil_region_count > 0 ? "equilibrium" : "given by cell");
    if (model->equil_region_count == 0) {
        describe_array(context, model, "PRESSURE", model->initial_pressure, ARN_DIM_PRESSURE);
        describe_array(context, model, "SWAT", model->initial_water_saturation, ARN_DIM_NONE);
    }
    const char *length = arn_unit_name(model->units, ARN_DIM_LENGTH);
    for (int i = 0; i < model->equil_region_count; i++) {
        const arn_equil_region *region = &model->equil_regions[i];
        SAY("  Region %-6d%g %s at %g %s, water contact at %g %s", i + 1,
            in_deck_units(model, region->datum_pressure, ARN_DIM_PRESSURE),
            arn_unit_name(model->units, ARN_DIM_PRESSURE),
            in_deck_units(model, region->datum_depth, ARN_DIM_LENGTH), length,
            in_deck_units(model, region->contact_depth, ARN_DIM_LENGTH), length);
    }
}

/* As the well stands when it first opens. */
static void describe_well(arn_context *context, const arn_model *model, int index)
{
    static const char *const CONTROLS[ARN_CONTROLS] = {"oil rate", "water rate", "liquid rate",
                                                       "reservoir rate", "pressure"};
    static const arn_dimension DIMENSIONS[ARN_CONTROLS] = {
        ARN_DIM_LIQUID_RATE, ARN_DIM_LIQUID_RATE, ARN_DIM_LIQUID_RATE, ARN_DIM_RESERVOIR_RATE,
        ARN_DIM_PRESSURE};
    const arn_well *well = &model->wells[index];
    int step = 0;
    while (step < model->report_step_count &&
           model->report_steps[step].wells[index].status != ARN_WELL_OPEN)
        step++;
    if (step == model->report_step_count) {
        SAY("  %-12s at (%d,%d), never open", well->name, well->head[0] + 1, well->head[1] + 1);
        return;
    }

    const arn_well_setting *setting = &model->report_steps[step].wells[index];
    const arn_dimension dimension = DIMENSIONS[setting->control];
    char target[64] = "from its history";
    if (!setting->matches_voidage)
        snprintf(target, sizeof target, "%g %s",
                 in_deck_units(model, setting->limit[setting->control], dimension),
                 arn_unit_name(model->units, dimension));
    SAY("  %-12s %s at (%d,%d), %d connection%s, opens on day %g with %s %s", well->name,
        setting->injector ? "injector" : "producer", well->head[0] + 1, well->head[1] + 1,
        setting->connection_count, plural(setting->connection_count),
        step > 0 ? model->report_steps[step - 1].end_time / ARN_DAY : 0, CONTROLS[setting->control],
        target);
}

static void describe_schedule(arn_context *context, const arn_model *model)
{
    SAY("Wells          %d", model->well_count);
    for (int well = 0; well < model->well_count && well < MAX_WELLS_LISTED; well++)
        describe_well(context, model, well);
    if (model->well_count > MAX_WELLS_LISTED)
        SAY("  and %d more", model->well_count - MAX_WELLS_LISTED);

    const double length = model->report_steps[model->report_step_count - 1].end_time;
    const arn_date start = model->start;
    const arn_date end = arn_date_from_seconds(arn_date_to_seconds(start) + length);
    SAY("Schedule       %04d-%02d-%02d to %04d-%02d-%02d, %g days in %d report step%s", start.year,
        start.month, start.day, end.year, end.month, end.day, length / ARN_DAY,
        model->report_step_count, plural(model->report_step_count));
}

void arn_model_describe(arn_context *context, const arn_model *model)
{
    SAY("Deck           %s", model->path);
    if (*model->title)
        SAY("Title          %s", model->title);
    SAY("Units          %s", model->units == ARN_FIELD ? "FIELD" : "METRIC");
    describe_grid(context, model);
    SAY("Fluids         oil and water, %d PVT region%s, %d saturation table%s",
        model->pvt_region_count, plural(model->pvt_region_count), model->saturation_table_count,
        plural(model->saturation_table_count));
    describe_initial_state(context, model);
    describe_schedule(context, model);
    SAY("Summary        %d vector%s asked for", model->summary_request_count,
        plural(model->summary_request_count));
    SAY("Warnings       %d", model->warning_count);
}
