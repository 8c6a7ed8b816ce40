#include "reservoir/report/totals.h"

static void add_flow(arn_flow *sum, const arn_flow *flow)
{
    for (int direction = 0; direction < ARN_DIRECTIONS; direction++) {
        for (int volume = 0; volume < ARN_VOLUMES; volume++) {
            sum->rate[direction][volume] += flow->rate[direction][volume];
            sum->total[direction][volume] += flow->total[direction][volume];
        }
    }
}

void arn_totals_update(arn_totals *totals, const arn_model *model, const arn_snapshot *snapshot)
{
    totals->time = snapshot->time;
    totals->mean_pressure = snapshot->mean_pressure;
    totals->boundary = snapshot->boundary;
    totals->wells = (arn_flow){0};
    for (int well = 0; well < model->well_count; well++)
        add_flow(&totals->wells, &snapshot->wells[well].flow);
    for (int phase = 0; phase < ARN_PHASES; phase++) {
        totals->in_place[phase] = snapshot->in_place[phase];
        if (snapshot->time == 0)
            totals->initially_in_place[phase] = snapshot->in_place[phase];
    }
}

static double net_outflow(const arn_flow *flow, int phase)
{
    return flow->total[ARN_PRODUCED][phase] - flow->total[ARN_INJECTED][phase];
}

double arn_totals_mass_error(const arn_totals *totals, int phase)
{
    double all_fluids = 0;
    for (int other = 0; other < ARN_PHASES; other++)
        all_fluids += totals->initially_in_place[other];
    const double gained = totals->in_place[phase] - totals->initially_in_place[phase];
    const double left = net_outflow(&totals->wells, phase) + net_outflow(&totals->boundary, phase);
    return all_fluids > 0 ? (gained + left) / all_fluids : 0;
}
