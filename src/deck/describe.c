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
    if (!values)
        return;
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
    if (grid->corner_depths)
        SAY("  Geometry     corner points");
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
    describe_array(context, model, "PRESSURE", model->initial_pressure, ARN_DIM_PRESSURE);
    describe_array(context, model, "SWAT", model->initial_saturation[ARN_WATER], ARN_DIM_NONE);
    describe_array(context, model, "SGAS", model->initial_saturation[ARN_GAS], ARN_DIM_NONE);
    describe_array(context, model, "RS", model->initial_solute[ARN_OIL], ARN_DIM_GAS_PER_OIL);
    describe_array(context, model, "RV", model->initial_solute[ARN_GAS], ARN_DIM_OIL_PER_GAS);
    const char *length = arn_unit_name(model->units, ARN_DIM_LENGTH);
    for (int i = 0; i < model->equil_region_count; i++) {
        const arn_equil_region *region = &model->equil_regions[i];
        char contacts[ARN_PHASES][64] = {""};
        for (int phase = ARN_WATER; phase < ARN_PHASES; phase++)
            if (ARN_HAS_PHASE(model->phases, phase))
                snprintf(contacts[phase], sizeof contacts[phase], ", %s contact at %g %s",
                         phase == ARN_WATER ? "water" : "gas",
                         in_deck_units(model, region->contact_depth[phase], ARN_DIM_LENGTH),
                         length);
        SAY("  Region %-6d%g %s at %g %s%s%s", i + 1,
            in_deck_units(model, region->datum_pressure, ARN_DIM_PRESSURE),
            arn_unit_name(model->units, ARN_DIM_PRESSURE),
            in_deck_units(model, region->datum_depth, ARN_DIM_LENGTH), length, contacts[ARN_WATER],
            contacts[ARN_GAS]);
    }
}

/* As the well stands when it first opens. */
static void describe_well(arn_context *context, const arn_model *model, int index)
{
    static const char *const CONTROLS[ARN_CONTROLS] = {
        "oil rate", "water rate",          "gas rate", "liquid rate", "reservoir rate",
        "pressure", "tubing-head pressure"};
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
    const arn_dimension dimension = arn_control_dimension(setting->control);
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
    const char *oil = model->is_live[ARN_OIL] ? "live oil" : "oil";
    const char *water = model->phases == ARN_OIL_WATER_GAS ? ", water" : "";
    const char *last = model->phases == ARN_OIL_WATER ? "water"
                       : model->is_live[ARN_GAS]      ? "wet gas"
                                                      : "gas";
    SAY("Fluids         %s%s and %s, %d PVT region%s, %d saturation table%s", oil, water, last,
        model->pvt_region_count, plural(model->pvt_region_count), model->saturation_table_count,
        plural(model->saturation_table_count));
    describe_initial_state(context, model);
    describe_schedule(context, model);
    SAY("Summary        %d vector%s asked for", model->summary_request_count,
        plural(model->summary_request_count));
    SAY("Warnings       %d", model->warning_count);
}
