#include "reservoir/report/totals.h"

#include "reservoir/curves.h"

void arn_totals_update(arn_totals *totals, const arn_model *model, const arn_snapshot *snapshot)
{
    totals->time = snapshot->time;
    totals->mean_pressure = snapshot->mean_pressure;
    totals->boundary = snapshot->boundary;
    totals->from_aquifers[ARN_WATER] = 0;
    for (int k = 0; k < model->aquifer_count; k++)
        totals->from_aquifers[ARN_WATER] += snapshot->aquifers[k].total;
    totals->wells = snapshot->groups[0].flow;
    totals->gas_unit = arn_gas_unit(model);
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

static double unit_of(const arn_totals *totals, int phase)
{
    return phase == ARN_GAS ? totals->gas_unit : 1;
}

double arn_totals_mass_error(const arn_totals *totals, int phase)
{
    double all_fluids = 0;
    for (int other = 0; other < ARN_PHASES; other++)
        all_fluids += totals->initially_in_place[other] / unit_of(totals, other);
    const double gained = totals->in_place[phase] - totals->initially_in_place[phase];
    const double left = net_outflow(&totals->wells, phase) + net_outflow(&totals->boundary, phase) -
                        totals->from_aquifers[phase];
    return all_fluids > 0 ? (gained + left) / unit_of(totals, phase) / all_fluids : 0;
}
