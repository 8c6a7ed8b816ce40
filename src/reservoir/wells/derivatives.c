/* The wells' part of a step's tape. */
#include "reservoir/wells/groups.h"

#include <string.h>

void arn_wells_list_flows(const arn_wells *wells, const arn_well_setting *next,
                          const double *next_head, arn_link_flows *flows)
{
    memset(flows, 0, wells->link_count * sizeof *flows);
    for (int index = 0; index < wells->link_count; index++) {
        flows[index].connection[ARN_FLOW_RATE] = wells->connections[index];
        memcpy(flows[index].inflow[ARN_FLOW_RATE], wells->links[index].inflow,
               sizeof wells->links->inflow);
    }
    for (int well = 0; next && well < wells->count; well++)
        if (next[well].status != ARN_WELL_SHUT) {
            arn_list_nominal_flows(wells, next, well, flows);
            arn_list_potential_flows(wells, &next[well], well, next_head, flows);
        }
}

void arn_record_by_means(arn_tape *tape, arn_tape_place to, double factor, dual value)
{
    for (int mean = 0; mean < MEANS; mean++)
        arn_tape_add(tape, to,
                     factor * value.slope[mean] / (mean == MEAN_PRESSURE ? PRESSURE_UNIT : 1),
                     arn_at(OF_MEAN, mean));
}

static void record_equations(const arn_wells *wells, int well, arn_tape *tape)
{
    const arn_bore *bore = &wells->bores[well];
    const int present = bore->present;
    FOR_LINKS (link, bore, wells->links)
        FOR_PHASES (a, present) {
            const int index = (int)(link - wells->links);
            const arn_tape_place rate = arn_at_flow(index, ARN_FLOW_RATE, a);
            arn_tape_add(tape, rate, link->inflow[a].by_well[BY_PRESSURE] / PRESSURE_UNIT,
                         arn_at(OF_HEAD, index));
            arn_tape_add(tape, arn_at_spot(OF_RIGHT_SIDE, present, wells->places[index].spot, a),
                         -bore->efficiency, rate);
            arn_tape_add(tape, arn_at_phase(OF_WELL_RATE, well, a), 1, rate);
        }
    FOR_PHASES (e, present)
        FOR_PHASES (a, present)
            arn_tape_add(tape, arn_at_spot(OF_RIGHT_SIDE, present, well, e),
                         -bore->equation_by_rate[e][a], arn_at_phase(OF_WELL_RATE, well, a));
    arn_record_by_means(tape, arn_at_spot(OF_RIGHT_SIDE, present, well, ARN_OIL), -1,
                        bore->control_by_means);
    if (arn_mode_lifts(bore->mode))
        arn_tape_add(tape, arn_at_spot(OF_RIGHT_SIDE, present, well, ARN_OIL), -bore->control_scale,
                     arn_at(OF_HEAD, wells->link_count + well));
}

void arn_wells_record_equations(const arn_wells *wells, arn_tape *tape)
{
    for (int well = 0; well < wells->count; well++)
        if (!wells->bores[well].is_shut)
            record_equations(wells, well, tape);
    arn_groups_record(wells, tape);
}

static void record_rates(const arn_wells *wells, int well, arn_tape *tape)
{
    const arn_bore *bore = &wells->bores[well];
    FOR_LINKS (link, bore, wells->links)
        FOR_PHASES (a, bore->present) {
            const arn_tape_place rate = arn_at_flow((int)(link - wells->links), ARN_FLOW_RATE, a);
            FOR_PHASES (b, bore->present)
                if (b != BY_PRESSURE || arn_bore_pressure_is_free(bore))
                    arn_tape_add(tape, rate, link->inflow[a].by_well[b],
                                 arn_at_spot(OF_UNKNOWN, bore->present, well, b));
            if (arn_bore_reports(bore, a))
                arn_tape_add(tape, arn_at_phase(OF_REPORTED, well, a),
                             arn_bore_sign(bore) * bore->surface_unit[a], rate);
        }
}

static void record_potentials(const arn_link_flows *flows, int well, int index, arn_tape *tape)
{
    ALL_PHASES (a) {
        const arn_tape_place potential = arn_at_phase(OF_NEXT_POTENTIAL, well, a);
        arn_tape_add(tape, potential, 1, arn_at_flow(index, ARN_FLOW_POTENTIAL, a));
        arn_tape_add(tape, potential,
                     flows[index].inflow[ARN_FLOW_POTENTIAL][a].by_well[BY_PRESSURE] /
                         PRESSURE_UNIT,
                     arn_at(OF_NEXT_HEAD, index));
    }
}

void arn_wells_record_results(const arn_wells *wells, const arn_well_setting *next,
                              const arn_link_flows *flows, arn_tape *tape)
{
    const int *link_start = wells->cells->mesh.link_start;
    for (int well = 0; well < wells->count; well++) {
        record_rates(wells, well, tape);
        if (!next || next[well].status == ARN_WELL_SHUT)
            continue;
        arn_record_heads(wells, next, well, tape);
        for (int index = link_start[well]; index < link_start[well + 1]; index++)
            record_potentials(flows, well, index, tape);
    }
}
