#include "reservoir/report/restart.h"

#include "arenite/ranks.h"
#include "deck/box.h"
#include "io/eclipse.h"
#include "reservoir/probe.h"
#include "reservoir/report/header.h"

#include <string.h>

/* Places in a well's or a connection's items. Cell indices in the file count from 1. */
enum {
    IWEL_HEAD_I = 0,
    IWEL_HEAD_J = 1,
    IWEL_FIRST_K = 2,
    IWEL_LAST_K = 3,
    IWEL_CONNECTIONS = 4,
    IWEL_TYPE = 6,
    IWEL_CONTROL = 7,
    IWEL_STATUS = 10,
    IWEL_CROSSFLOW = 22,

    XWEL_OIL_RATE = 0,
    XWEL_WATER_RATE = 1,
    XWEL_GAS_RATE = 2,
    XWEL_LIQUID_RATE = 3,
    XWEL_RESERVOIR_RATE = 4,
    XWEL_PRESSURE = 6,

    ICON_NUMBER = 0,
    ICON_CELL = 1, /* i, j and k */
    ICON_OPEN = 5,
    ICON_AXIS = 13,

    SCON_FACTOR = 0,
    SCON_DEPTH = 1,
    SCON_DIAMETER = 2,
    SCON_KH = 3,
    SCON_SKIN = 4
};

enum {
    PRODUCER = 1,
    OIL_INJECTOR = 2 /* and then those of water and gas */
};

static const int STATUS_CODES[] = {
    [ARN_WELL_SHUT] = -1000,
    [ARN_WELL_STOPPED] = 0,
    [ARN_WELL_OPEN] = 1,
};

static const int CONTROL_CODES[ARN_CONTROLS] = {
    [ARN_OIL_RATE] = 1,      [ARN_WATER_RATE] = 2,     [ARN_GAS_RATE] = 3,
    [ARN_LIQUID_RATE] = 4,   [ARN_RESERVOIR_RATE] = 5, [ARN_BOTTOM_PRESSURE] = 7,
    [ARN_HEAD_PRESSURE] = 6,
};

arn_status arn_restart_open(arn_restart *restart, const arn_case *files)
{
    arn_context *context = files->arena->context;
    const arn_model *model = files->model;
    *restart = (arn_restart){.context = context,
                             .model = model,
                             .writes = arn_context_rank(context) == 0,
                             .most_connections = 1};
    for (int step = 0; step < model->report_step_count; step++) {
        const arn_report_step *report = &model->report_steps[step];
        restart->deck_asks |= report->writes_restart;
        for (int well = 0; well < model->well_count; well++)
            if (report->wells[well].connection_count > restart->most_connections)
                restart->most_connections = report->wells[well].connection_count;
    }

    if (!restart->writes)
        return ARN_OK;

    const size_t wells = model->well_count;
    const size_t connections = wells * restart->most_connections;
    restart->iwel = ARN_NEW(files->arena, int, (ARN_IWEL_ITEMS * wells));
    restart->xwel = ARN_NEW(files->arena, double, (ARN_XWEL_ITEMS * wells));
    restart->zwel = ARN_NEW(files->arena, const char *, (ARN_ZWEL_ITEMS * wells));
    restart->icon = ARN_NEW(files->arena, int, (ARN_ICON_ITEMS * connections));
    restart->scon = ARN_NEW(files->arena, float, (ARN_SCON_ITEMS * connections));

    ARN_TRY(arn_arena_status(files->arena));
    return arn_case_open(files, "UNRST", ARN_OUTPUT_GROWING, &restart->output);
}

static void fill_connections(arn_restart *restart, size_t slot, const arn_well_setting *setting)
{
    const arn_model *model = restart->model;
    const size_t room = restart->most_connections;
    int *icon = restart->icon + slot * room * ARN_ICON_ITEMS;
    float *scon = restart->scon + slot * room * ARN_SCON_ITEMS;
    memset(icon, 0, room * ARN_ICON_ITEMS * sizeof *icon);
    memset(scon, 0, room * ARN_SCON_ITEMS * sizeof *scon);

    for (int i = 0; i < setting->connection_count; i++) {
        const arn_connection *connection = &setting->connections[i];
        const int cell = connection->cell;
        icon[ICON_NUMBER] = i + 1;
        for (int axis = 0; axis < 3; axis++)
            icon[ICON_CELL + axis] = arn_cell_coordinate(&model->grid, cell, axis) + 1;
        icon[ICON_OPEN] = 1;
        icon[ICON_AXIS] = connection->axis + 1;
        scon[SCON_FACTOR] =
            (float)arn_in_deck_units(model, ARN_DIM_TRANSMISSIBILITY, connection->factor);
        scon[SCON_DEPTH] = (float)arn_in_deck_units(model, ARN_DIM_LENGTH, model->grid.depth[cell]);
        scon[SCON_DIAMETER] = (float)arn_in_deck_units(model, ARN_DIM_LENGTH, connection->diameter);
        scon[SCON_KH] = (float)arn_in_deck_units(model, ARN_DIM_PERMEABILITY_LENGTH,
                                                 connection->permeability_length);
        scon[SCON_SKIN] = (float)connection->skin;
        icon += ARN_ICON_ITEMS;
        scon += ARN_SCON_ITEMS;
    }
}

static void fill_well(arn_restart *restart, size_t slot, int well, const arn_well_report *report)
{
    const arn_model *model = restart->model;
    const arn_well_setting *setting = report->setting;
    const int count = setting->connection_count;
    const arn_grid *grid = &model->grid;
    int *iwel = restart->iwel + slot * ARN_IWEL_ITEMS;
    iwel[IWEL_HEAD_I] = model->wells[well].head[0] + 1;
    iwel[IWEL_HEAD_J] = model->wells[well].head[1] + 1;
    iwel[IWEL_FIRST_K] = count ? arn_cell_coordinate(grid, setting->connections[0].cell, 2) + 1 : 0;
    iwel[IWEL_LAST_K] =
        count ? arn_cell_coordinate(grid, setting->connections[count - 1].cell, 2) + 1 : 0;
    iwel[IWEL_CONNECTIONS] = count;
    iwel[IWEL_TYPE] = setting->injector ? OIL_INJECTOR + setting->injected_phase : PRODUCER;
    iwel[IWEL_CONTROL] = CONTROL_CODES[report->control];
    iwel[IWEL_STATUS] = STATUS_CODES[setting->status];
    iwel[IWEL_CROSSFLOW] = setting->allows_crossflow;
    restart->zwel[slot * ARN_ZWEL_ITEMS] = model->wells[well].name;
}

/* Injection is negative. */
static double net_rate(const arn_model *model, const arn_flow *flow, int volume)
{
    return arn_in_deck_units(
        model, volume == ARN_VOIDAGE ? ARN_DIM_RESERVOIR_RATE : arn_surface_dimension(volume, true),
        flow->rate[ARN_PRODUCED][volume] - flow->rate[ARN_INJECTED][volume]);
}

static void fill_rates(arn_restart *restart, size_t slot, const arn_well_report *report)
{
    const arn_model *model = restart->model;
    double *xwel = restart->xwel + slot * ARN_XWEL_ITEMS;
    xwel[XWEL_OIL_RATE] = net_rate(model, &report->flow, ARN_OIL);
    xwel[XWEL_WATER_RATE] = net_rate(model, &report->flow, ARN_WATER);
    xwel[XWEL_GAS_RATE] = net_rate(model, &report->flow, ARN_GAS);
    xwel[XWEL_LIQUID_RATE] = xwel[XWEL_OIL_RATE] + xwel[XWEL_WATER_RATE];
    xwel[XWEL_RESERVOIR_RATE] = net_rate(model, &report->flow, ARN_VOIDAGE);
    xwel[XWEL_PRESSURE] = arn_in_deck_units(model, ARN_DIM_PRESSURE, report->pressure);
}

/* Returns how many wells the deck has named by now. */
static int fill_wells(arn_restart *restart, const arn_snapshot *snapshot)
{
    int slot = 0;
    for (int well = 0; well < restart->model->well_count; well++) {
        const arn_well_report *report = &snapshot->wells[well];
        if (!report->setting->declared)
            continue;
        fill_well(restart, slot, well, report);
        fill_rates(restart, slot, report);
        fill_connections(restart, slot, report->setting);
        slot++;
    }
    return slot;
}

static void write_wells(arn_restart *restart, size_t wells)
{
    arn_output *output = &restart->output;
    const size_t connections = wells * restart->most_connections;
    arn_eclipse_write_ints(output, "IWEL", restart->iwel, wells * ARN_IWEL_ITEMS);
    arn_eclipse_write_doubles(output, "XWEL", restart->xwel, wells * ARN_XWEL_ITEMS);
    arn_eclipse_write_strings(output, "ZWEL", restart->zwel, wells * ARN_ZWEL_ITEMS);
    arn_eclipse_write_ints(output, "ICON", restart->icon, connections * ARN_ICON_ITEMS);
    arn_eclipse_write_floats(output, "SCON", restart->scon, connections * ARN_SCON_ITEMS);
}

/* Writes what the summary's block vector `keyword` gives, for every active cell. */
static arn_status write_cells(arn_restart *restart, const arn_snapshot *snapshot, const char *name,
                              const char *keyword)
{
    const int count = restart->model->grid.active_count;
    arn_quantity quantity;
    arn_quantity_from_keyword(keyword, ARN_WHOLE_FIELD, &quantity);
    arn_arena scratch = {.context = restart->context};
    double *values = ARN_NEW(&scratch, double, count);
    float *narrowed = ARN_NEW(&scratch, float, count);
    const arn_status status =
        scratch.failed ? ARN_NO_MEMORY
                       : arn_probe_all(restart->context, snapshot->cells, &quantity, values);
    if (status == ARN_OK && restart->writes) {
        const double scale = arn_in_deck_units(restart->model, quantity.dimension, 1);
        for (int active = 0; active < count; active++)
            narrowed[active] = (float)(scale * values[active]);
        arn_eclipse_write_floats(&restart->output, name, narrowed, count);
    }
    arn_arena_release(&scratch);
    return status;
}

static arn_status write_solution(arn_restart *restart, const arn_snapshot *snapshot)
{
    const arn_model *model = restart->model;
    const struct {
        const char *name, *keyword;
        bool exists;
    } arrays[] = {
        {"PRESSURE", "BPR", true},
        {"SWAT", "BSWAT", ARN_HAS_PHASE(model->phases, ARN_WATER)},
        {"SGAS", "BSGAS", ARN_HAS_PHASE(model->phases, ARN_GAS)},
        {"RS", "BRS", model->is_live[ARN_OIL]},
        {"RV", "BRV", model->is_live[ARN_GAS]},
    };
    for (int k = 0; k < ARN_COUNT_OF(arrays); k++)
        if (arrays[k].exists)
            ARN_TRY(write_cells(restart, snapshot, arrays[k].name, arrays[k].keyword));
    return ARN_OK;
}

static bool is_due(const arn_restart *restart, const arn_snapshot *snapshot)
{
    const arn_model *model = restart->model;
    if (snapshot->time == 0)
        return model->writes_initial_restart || !restart->deck_asks;
    if (!snapshot->ends_report_step)
        return false;
    if (restart->deck_asks)
        return model->report_steps[snapshot->report_step].writes_restart;
    return snapshot->report_step == model->report_step_count - 1;
}

arn_status arn_restart_add(arn_restart *restart, const arn_snapshot *snapshot)
{
    if (!is_due(restart, snapshot))
        return ARN_OK;
    if (!restart->writes)
        return write_solution(restart, snapshot);

    const bool is_initial = snapshot->time == 0;
    const arn_header header = {
        .time = snapshot->time,
        .time_steps = snapshot->counters.time_steps,
        .report_steps = is_initial ? 0 : snapshot->report_step + 1,
        .well_count = is_initial ? 0 : fill_wells(restart, snapshot),
        .most_connections = restart->most_connections,
    };
    arn_output *output = &restart->output;
    arn_eclipse_write_ints(output, "SEQNUM", &header.report_steps, 1);
    arn_write_header(output, restart->model, &header);
    if (header.well_count > 0)
        write_wells(restart, header.well_count);
    arn_eclipse_write_marker(output, "STARTSOL");
    ARN_TRY(write_solution(restart, snapshot));
    arn_eclipse_write_marker(output, "ENDSOL");
    return arn_output_flush(output);
}
