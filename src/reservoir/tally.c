#include "reservoir/tally.h"

#include <math.h>
#include <string.h>

arn_status arn_tally_create(arn_arena *arena, const arn_system *system, arn_tally *tally)
{
    tally->system = system;
    tally->wells = ARN_NEW(arena, arn_well_report, system->wells.count);
    tally->first_stall = ARN_NEW(arena, double, system->wells.count);
    tally->connection_rate =
        arn_arena_allocate(arena, system->wells.link_count, sizeof *tally->connection_rate);
    return arn_arena_status(arena);
}

static void copy_field(arn_tally *tally)
{
    const arn_field *field = &tally->system->field;
    tally->snapshot.mean_pressure = field->mean_pressure;
    tally->snapshot.pore_volume = field->pore_volume;
    FOR_BLOCK (a)
        tally->snapshot.in_place[a] = field->in_place[a];
}

void arn_tally_reset(arn_tally *tally)
{
    const arn_system *system = tally->system;
    const arn_mesh *mesh = &system->cells.mesh;
    tally->snapshot = (arn_snapshot){
        .wells = tally->wells,
        .node_of_active = mesh->node_of_active,
        .pressure = system->cells.state,
        .water_saturation = system->cells.state + arn_cell_index(&system->cells, 0, BY_SATURATION),
    };
    copy_field(tally);

    memset(tally->connection_rate, 0, system->wells.link_count * sizeof *tally->connection_rate);
    for (int well = 0; well < system->wells.count; well++) {
        const arn_well_setting *setting = &mesh->model->report_steps[0].wells[well];
        tally->first_stall[well] = 0;
        tally->wells[well] = (arn_well_report){
            .setting = setting,
            .control = setting->control,
            .connection_rate =
                (const double(*)[ARN_PHASES])tally->connection_rate + mesh->link_start[well],
        };
    }
}

static void add_rate(arn_flow *flow, arn_direction direction, int phase, double rate,
                     double volume_factor)
{
    flow->rate[direction][phase] += rate;
    flow->rate[direction][ARN_VOIDAGE] += rate * volume_factor;
}

static void add_to_totals(arn_flow *flow, double step)
{
    for (int direction = 0; direction < ARN_DIRECTIONS; direction++)
        for (int volume = 0; volume < ARN_VOLUMES; volume++)
            flow->total[direction][volume] += step * flow->rate[direction][volume];
}

static void report_connections(arn_tally *tally, int well)
{
    const arn_wells *wells = &tally->system->wells;
    const arn_mesh *mesh = &tally->system->cells.mesh;
    const arn_well_setting *setting = wells->bores[well].setting;
    for (int k = 0; k < setting->connection_count; k++) {
        const arn_link *link = &wells->links[arn_mesh_find_link(mesh, well, setting, k)];
        FOR_BLOCK (a)
            tally->connection_rate[mesh->link_start[well] + k][a] = link->inflow[a].by_cell.value;
    }
}

static void report_well(arn_tally *tally, int well, double step)
{
    const arn_bore *bore = &tally->system->wells.bores[well];
    const arn_well_setting *setting = bore->setting;
    arn_well_report *report = &tally->wells[well];
    report->setting = setting;
    report->control = bore->mode.stalled     ? ARN_BOTTOM_PRESSURE
                      : arn_bore_flows(bore) ? bore->mode.control
                                             : setting->control;
    report->pressure = arn_bore_is_shut(bore) ? 0 : tally->system->cells.state[bore->node];
    report_connections(tally, well);
    if (bore->mode.stalled && tally->first_stall[well] == 0)
        tally->first_stall[well] = tally->snapshot.time;

    const arn_direction direction = arn_bore_direction(bore);
    memset(report->flow.rate, 0, sizeof report->flow.rate);
    memset(report->observed.rate, 0, sizeof report->observed.rate);
    FOR_BLOCK (a) {
        const double volume_factor = bore->mean_volume_factor[a].value;
        if (arn_bore_reports(bore, a))
            add_rate(&report->flow, direction, a, fmax(arn_bore_sign(bore) * bore->rate[a], 0),
                     volume_factor);
        if (!arn_bore_is_shut(bore))
            add_rate(&report->observed, direction, a, setting->observed_rate[a], volume_factor);
    }
    add_to_totals(&report->flow, step);
    add_to_totals(&report->observed, step);
}

static void report_boundary(arn_tally *tally, double step)
{
    const arn_system *system = tally->system;
    arn_flow *flow = &tally->snapshot.boundary;
    memset(flow->rate, 0, sizeof flow->rate);
    for (int k = 0; k < system->boundary.count; k++) {
        const arn_held_face *face = &system->boundary.faces[k];
        FOR_BLOCK (a) {
            const phase_pvt pvt =
                pvt_at(system->cells.curves, a, system->cells.mesh.pvt_region[face->node],
                       dual_constant(system->field.mean_pressure));
            add_rate(flow, face->rate[a] > 0 ? ARN_PRODUCED : ARN_INJECTED, a, fabs(face->rate[a]),
                     1 / pvt.shrinkage.value);
        }
    }
    add_to_totals(flow, step);
}

void arn_tally_add_step(arn_tally *tally, double step)
{
    tally->snapshot.step = step;
    copy_field(tally);
    for (int well = 0; well < tally->system->wells.count; well++)
        report_well(tally, well, step);
    report_boundary(tally, step);
}

void arn_warn_of_stalls(arn_context *context, const arn_model *model, const double *first_stall)
{
    for (int well = 0; well < model->well_count; well++)
        if (first_stall[well] > 0)
            arn_log(context, ARN_LOG_WARNING,
                    "well %s cannot flow at its pressure limit on day %.6g, and is stopped for as "
                    "long as that lasts; OPM Flow would shut it for good",
                    model->wells[well].name, first_stall[well] / ARN_DAY);
}
