#include "reservoir/tally.h"

#include "reservoir/quantity.h"

#include <math.h>
#include <string.h>

static bool asks_for_regions(const arn_model *model)
{
    for (int k = 0; k < model->summary_request_count; k++) {
        const arn_summary_request *request = &model->summary_requests[k];
        arn_quantity quantity;
        if (request->keyword[0] == 'R' ||
            (arn_quantity_from_keyword(request->keyword, ARN_WHOLE_FIELD, &quantity) &&
             arn_quantity_needs_regions(&quantity)))
            return true;
    }
    return false;
}

arn_status arn_tally_create(arn_arena *arena, const arn_system *system, arn_tally *tally)
{
    const arn_model *model = system->cells.mesh.model;
    tally->system = system;
    tally->wells = ARN_NEW(arena, arn_well_report, system->wells.count);
    tally->groups = ARN_NEW(arena, arn_group_report, model->group_count);
    if (asks_for_regions(model))
        tally->regions = ARN_NEW(arena, arn_region_report, model->report_region_count + 2);
    tally->first_stall = ARN_NEW(arena, double, system->wells.count);
    tally->link_flow = ARN_NEW(arena, arn_flow, system->wells.link_count);
    int *watched = ARN_NEW(arena, int, model->summary_request_count);
    ARN_TRY(arn_arena_status(arena));

    for (int k = 0; k < model->summary_request_count; k++)
        watched[k] = model->summary_requests[k].well < 0 ? model->summary_requests[k].cell : -1;
    tally->probe = (arn_probe){.cells = &system->cells};
    ARN_TRY(arn_probe_watch(arena, &tally->probe, model->summary_request_count, watched));
    return tally->regions ? arn_regions_create(arena, &system->cells.mesh, &tally->region_sums)
                          : ARN_OK;
}

/* Cells of no region add to a spare report, which follows the field's. */
static arn_region_report *region_of(const arn_tally *tally, int cell)
{
    const arn_model *model = tally->system->cells.mesh.model;
    const int region = arn_report_region_of(&model->grid, cell);
    return &tally->regions[region < 0 ? model->report_region_count + 1 : region];
}

static void report_regions(arn_tally *tally)
{
    arn_regions_measure(&tally->region_sums, &tally->system->cells, tally->regions);
    for (int k = 0; k < tally->region_sums.count; k++) {
        arn_region_report *region = &tally->regions[k];
        memset(region->flow.rate, 0, sizeof region->flow.rate);
        if (tally->snapshot.time == 0) {
            region->initial_oil = region->in_place[ARN_OIL];
            memset(&region->flow, 0, sizeof region->flow);
        }
    }
}

static void report_field(arn_tally *tally)
{
    const arn_field *field = &tally->system->field;
    tally->snapshot.mean_pressure = field->mean[MEAN_PRESSURE];
    tally->snapshot.pore_volume = field->pore_volume;
    ALL_PHASES (a)
        tally->snapshot.in_place[a] = tally->system->cells.surface_unit[a] * field->in_place[a];
    if (tally->regions)
        report_regions(tally);
    arn_probe_update(&tally->probe);
}

void arn_tally_reset(arn_tally *tally)
{
    const arn_system *system = tally->system;
    const arn_mesh *mesh = &system->cells.mesh;
    tally->snapshot = (arn_snapshot){
        .wells = tally->wells,
        .groups = tally->groups,
        .regions = tally->regions,
        .aquifers = system->aquifers.reports,
        .cells = &tally->probe,
    };
    report_field(tally);

    memset(tally->link_flow, 0, system->wells.link_count * sizeof *tally->link_flow);
    memset(tally->groups, 0, mesh->model->group_count * sizeof *tally->groups);
    for (int well = 0; well < system->wells.count; well++) {
        const arn_well_setting *setting = &mesh->model->report_steps[0].wells[well];
        tally->first_stall[well] = 0;
        tally->wells[well] = (arn_well_report){
            .setting = setting,
            .control = setting->control,
            .link_count = system->wells.bores[well].link_count,
            .link_cell = mesh->link_cell + mesh->link_start[well],
            .link_flow = tally->link_flow + mesh->link_start[well],
            .link_head = system->wells.head + mesh->link_start[well],
        };
    }
}

/* Adds surface rates in m3, with their reservoir rate in the fluids of a well. */
static void add_rates(const arn_system *system, int well, const double rates[ARN_PHASES],
                      arn_direction direction, arn_flow *flow)
{
    bool flows = false;
    ALL_PHASES (a) {
        flow->rate[direction][a] += rates[a];
        flows |= rates[a] != 0;
    }
    if (flows)
        flow->rate[direction][ARN_VOIDAGE] +=
            arn_wells_voidage(&system->wells, well, direction == ARN_INJECTED, rates).value;
}

/* sum += factor * the rates of `flow`, and its totals += time * those rates */
static void add_flow(arn_flow *sum, double factor, double time, const arn_flow *flow)
{
    for (int direction = 0; direction < ARN_DIRECTIONS; direction++)
        for (int volume = 0; volume < ARN_VOLUMES; volume++) {
            const double rate = flow->rate[direction][volume];
            sum->rate[direction][volume] += factor * rate;
            sum->total[direction][volume] += time * rate;
        }
}

/* totals += time * rates */
static void accumulate(arn_flow *flow, double time)
{
    add_flow(flow, 0, time, flow);
}

static void report_to_region(arn_tally *tally, int link, double efficiency, double step)
{
    const arn_system *system = tally->system;
    const arn_inflow *inflow = system->wells.links[link].inflow;
    arn_flow flow = {{{0}}, {{0}}};
    ALL_PHASES (a) {
        const double rate = efficiency * system->cells.surface_unit[a] * inflow[a].by_cell.value;
        flow.rate[rate > 0 ? ARN_PRODUCED : ARN_INJECTED][a] = fabs(rate);
    }
    add_flow(&region_of(tally, system->cells.mesh.link_cell[link])->flow, 1, step, &flow);
}

static void report_links(arn_tally *tally, const arn_bore *bore, double step)
{
    const arn_system *system = tally->system;
    for (int index = bore->first_link; index < bore->first_link + bore->link_count; index++) {
        const arn_link *link = &system->wells.links[index];
        arn_flow *flow = &tally->link_flow[index];
        memset(flow->rate, 0, sizeof flow->rate);
        ALL_PHASES (a)
            flow->rate[arn_bore_direction(bore)][a] =
                arn_bore_sign(bore) * system->cells.surface_unit[a] * link->inflow[a].by_cell.value;
        accumulate(flow, bore->efficiency * step);
        if (tally->regions && link->is_open)
            report_to_region(tally, index, bore->efficiency, step);
    }
}

static void report_well(arn_tally *tally, int well, double step)
{
    const arn_system *system = tally->system;
    const arn_bore *bore = &system->wells.bores[well];
    const arn_well_setting *setting = arn_setting_of(&system->wells, bore);
    arn_well_report *report = &tally->wells[well];
    report->setting = setting;
    report->control = bore->mode.stalled     ? ARN_BOTTOM_PRESSURE
                      : arn_bore_flows(bore) ? (arn_control)bore->mode.control
                                             : setting->control;
    report->pressure = bore->is_shut ? 0 : bore->pressure;
    report->head_pressure =
        arn_bore_flows(bore) && bore->lift_table >= 0 ? arn_head_pressure(&system->wells, bore) : 0;
    const double time = setting->efficiency * step;
    report_links(tally, bore, step);
    if (bore->mode.stalled && tally->first_stall[well] == 0)
        tally->first_stall[well] = tally->snapshot.time;

    memset(report->flow.rate, 0, sizeof report->flow.rate);
    memset(report->observed.rate, 0, sizeof report->observed.rate);
    if (bore->is_shut)
        return;
    double rates[ARN_PHASES];
    ALL_PHASES (a)
        rates[a] = arn_bore_reports(bore, a) ? fmax(arn_bore_sign(bore) * bore->rate[a], 0) *
                                                   system->cells.surface_unit[a]
                                             : 0;
    add_rates(system, well, rates, arn_bore_direction(bore), &report->flow);
    add_rates(system, well, setting->observed_rate, arn_bore_direction(bore), &report->observed);
    accumulate(&report->flow, time);
    accumulate(&report->observed, time);
}

/* A group's rates are those while it flows, as a well's are. */
static void report_groups(arn_tally *tally, double step)
{
    const arn_wells *wells = &tally->system->wells;
    const arn_group_setting *groups = wells->settings->groups;
    for (int group = 0; group < tally->system->cells.mesh.model->group_count; group++) {
        memset(tally->groups[group].flow.rate, 0, sizeof tally->groups->flow.rate);
        memset(tally->groups[group].observed.rate, 0, sizeof tally->groups->observed.rate);
    }
    for (const arn_well_report *well = tally->wells; well < tally->wells + wells->count; well++)
        for (int group = well->setting->group; group >= 0; group = groups[group].parent) {
            const double efficiency = well->setting->efficiency;
            const double share = efficiency / groups[group].efficiency;
            add_flow(&tally->groups[group].flow, share, efficiency * step, &well->flow);
            add_flow(&tally->groups[group].observed, share, efficiency * step, &well->observed);
        }
}

static void report_boundary(arn_tally *tally, double step)
{
    const arn_system *system = tally->system;
    arn_flow *flow = &tally->snapshot.boundary;
    arn_boundary_sum(&system->boundary, &system->cells, system->wells.mean, flow->rate);
    for (int direction = 0; direction < ARN_DIRECTIONS; direction++)
        ALL_PHASES (a)
            flow->rate[direction][a] *= system->cells.surface_unit[a];
    accumulate(flow, step);
}

void arn_tally_add_step(arn_tally *tally, double step)
{
    tally->snapshot.step = step;
    report_field(tally);
    for (int well = 0; well < tally->system->wells.count; well++)
        report_well(tally, well, step);
    report_groups(tally, step);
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
