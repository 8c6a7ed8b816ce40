/* The flow between a cell and a well's bore. */
#include "reservoir/wells/wells.h"

#include <math.h>

double arn_bore_balance_pressure(const arn_bore *bore, const arn_cells *cells, int link)
{
    return cells->state[bore->links[link].node] - bore->head[link];
}

/* q_a = WI (b kr / viscosity)_a drawdown */
static void produce(arn_link *link, dual drawdown)
{
    FOR_BLOCK (a) {
        const dual mobility = link->mobility[a];
        link->inflow[a] = (arn_inflow){
            .by_cell = dual_scale(link->factor, dual_multiply(mobility, drawdown)),
            .by_well = {[BY_PRESSURE] = -PRESSURE_UNIT * link->factor * mobility.value},
        };
    }
}

/* The bore's mixture c enters at the cell's total mobility:
 * q_a = c_a WI (sum of kr / viscosity) drawdown / (sum of c B) */
static void inject(arn_link *link, const arn_cells *cells, dual drawdown, double mixture)
{
    const double share[ARN_PHASES] = {[ARN_OIL] = 1 - mixture, [ARN_WATER] = mixture};
    const double share_slope[ARN_PHASES] = {[ARN_OIL] = -1, [ARN_WATER] = 1};
    dual total_mobility = dual_constant(0), swelling = dual_constant(0);
    double swelling_slope = 0;
    FOR_BLOCK (a) {
        const dual density = link->density[a];
        const double value = cells->volume_factor[arn_cell_index(cells, link->node, a)];
        const dual volume_factor = dual_chain(density, value, -value / density.value);
        total_mobility = dual_add(total_mobility, dual_multiply(link->mobility[a], volume_factor));
        swelling = dual_add(swelling, dual_scale(share[a], volume_factor));
        swelling_slope += share_slope[a] * value;
    }

    const dual injectivity =
        dual_scale(link->factor, dual_multiply(total_mobility, dual_inverse(swelling)));
    const dual total = dual_multiply(injectivity, drawdown);
    FOR_BLOCK (a) {
        arn_inflow *inflow = &link->inflow[a];
        inflow->by_cell = dual_scale(share[a], total);
        inflow->by_well[BY_PRESSURE] = -PRESSURE_UNIT * share[a] * injectivity.value;
        inflow->by_well[BY_MIXTURE] =
            total.value * (share_slope[a] - share[a] * swelling_slope / swelling.value);
    }
}

/* The link that is the first to flow the well's own way. */
static int best_link(const arn_bore *bore, const arn_cells *cells)
{
    int best = 0;
    double best_drive = -INFINITY;
    for (int k = 0; k < bore->link_count; k++) {
        const double drive = arn_bore_sign(bore) * arn_bore_balance_pressure(bore, cells, k);
        if (bore->links[k].connection && drive > best_drive) {
            best = k;
            best_drive = drive;
        }
    }
    return best;
}

void arn_bore_evaluate(arn_bore *bore, const arn_cells *cells, double pressure, double mixture)
{
    /* Even without cross-flow one link stays open both ways, so that the rate always responds to
     * the pressure. It flows backwards only in passing: see arn_wells_review. */
    const bool crossflow = bore->setting->allows_crossflow;
    const int always_open = crossflow ? -1 : best_link(bore, cells);

    FOR_BLOCK (a) {
        bore->rate[a] = 0;
        FOR_BLOCK (b)
            bore->rate_by_well[a][b] = 0;
    }
    for (int k = 0; k < bore->link_count; k++) {
        arn_link *link = &bore->links[k];
        if (!link->connection)
            continue;
        const dual drawdown =
            dual_unknown(arn_bore_balance_pressure(bore, cells, k) - pressure, BY_PRESSURE);
        if (!crossflow && k != always_open && arn_bore_sign(bore) * drawdown.value < 0)
            FOR_BLOCK (a)
                link->inflow[a] = (arn_inflow){0};
        else if (drawdown.value > 0)
            produce(link, drawdown);
        else
            inject(link, cells, drawdown, mixture);

        FOR_BLOCK (a) {
            bore->rate[a] += link->inflow[a].by_cell.value;
            FOR_BLOCK (b)
                bore->rate_by_well[a][b] += link->inflow[a].by_well[b];
        }
    }
}
