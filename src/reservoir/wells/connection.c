/* The flow between a cell and a well's bore. */
#include "reservoir/wells/wells.h"

#include <math.h>
#include <string.h>

/* Oil that is leaner than the cell's takes gas out of it, and could seem to fill no room at all. So
 * it counts for at least this share of the liquids' own volume. */
static const double LEAST_SWELLING = 0.1;

arn_trial arn_trial_of(arn_bore *bore, const arn_cells *cells)
{
    arn_trial trial = {bore, cells, cells->state[bore->node], {[ARN_OIL] = 1}};
    FOR_SHARES (b, cells) {
        trial.mixture[b] = *arn_cell_unknown(cells, bore->node, b);
        trial.mixture[ARN_OIL] -= trial.mixture[b];
    }
    return trial;
}

void arn_trial_accept(const arn_trial *trial)
{
    trial->cells->state[trial->bore->node] = trial->pressure;
    FOR_SHARES (b, trial->cells)
        *arn_cell_unknown(trial->cells, trial->bore->node, b) = trial->mixture[b];
}

/* q_a = WI yield_a drawdown */
static void produce(const arn_link *link, double factor, dual drawdown, arn_inflow *inflow)
{
    ALL_PHASES (a)
        inflow[a] = (arn_inflow){
            .by_cell = dual_scale(factor, dual_multiply(link->yield[a], drawdown)),
            .by_well = {[BY_PRESSURE] = -PRESSURE_UNIT * factor * link->yield[a].value},
        };
}

/* The reservoir volume of the mixture, and its derivatives by the shares. */
static dual swelling_of(const arn_link *link, const double *mixture, double by_share[ARN_PHASES])
{
    dual swelling = dual_constant(0), least = dual_constant(0), floors[ARN_PHASES];
    ALL_PHASES (a) {
        floors[a] = dual_scale(a == ARN_GAS ? 0 : LEAST_SWELLING, link->volume_factor[a]);
        swelling = dual_add(swelling, dual_scale(mixture[a], link->partial_volume[a]));
        least = dual_add(least, dual_scale(mixture[a], floors[a]));
    }
    const dual *volumes = swelling.value >= least.value ? link->partial_volume : floors;
    ALL_PHASES (b)
        by_share[b] = volumes[b].value - volumes[ARN_OIL].value;
    return dual_larger(swelling, least);
}

/* The bore's mixture c enters at the cell's total mobility:
 * q_a = c_a WI (sum of kr / viscosity) drawdown / (the reservoir volume of c) */
static void inject(const arn_link *link, double factor, dual drawdown, const double *mixture,
                   arn_inflow *inflow)
{
    double swelling_by[ARN_PHASES];
    const dual swelling = swelling_of(link, mixture, swelling_by);
    const dual injectivity = dual_scale(factor, dual_divide(link->total_mobility, swelling));
    const dual total = dual_multiply(injectivity, drawdown);
    ALL_PHASES (a) {
        inflow[a].by_cell = dual_scale(mixture[a], total);
        inflow[a].by_well[BY_PRESSURE] = -PRESSURE_UNIT * mixture[a] * injectivity.value;
        for (int b = ARN_WATER; b < ARN_PHASES; b++)
            inflow[a].by_well[b] = total.value * ((a == b) - (a == ARN_OIL) -
                                                  mixture[a] * swelling_by[b] / swelling.value);
    }
}

void arn_link_flow(const arn_link *link, double factor, double drawdown,
                   const double mixture[ARN_PHASES], arn_inflow inflow[ARN_PHASES])
{
    if (drawdown > 0)
        produce(link, factor, dual_unknown(drawdown, BY_PRESSURE), inflow);
    else
        inject(link, factor, dual_unknown(drawdown, BY_PRESSURE), mixture, inflow);
}

/* The link that is the first to flow the well's own way. */
static const arn_link *best_link(const arn_bore *bore, const arn_cells *cells)
{
    const arn_link *best = NULL;
    double best_drive = -INFINITY;
    FOR_LINKS (link, bore) {
        const double drive = arn_bore_sign(bore) * arn_bore_balance_pressure(bore, cells, link);
        if (drive > best_drive) {
            best = link;
            best_drive = drive;
        }
    }
    return best;
}

void arn_bore_evaluate(const arn_trial *trial)
{
    /* Even without cross-flow one link stays open both ways, so that the rate always responds to
     * the pressure. It flows backwards only in passing: see arn_wells_review. */
    arn_bore *bore = trial->bore;
    const bool crossflow = bore->setting->allows_crossflow;
    const arn_link *always_open = crossflow ? NULL : best_link(bore, trial->cells);

    memset(bore->rate, 0, sizeof bore->rate);
    memset(bore->rate_by_well, 0, sizeof bore->rate_by_well);
    FOR_LINKS (link, bore) {
        const double drawdown =
            arn_bore_balance_pressure(bore, trial->cells, link) - trial->pressure;
        if (!crossflow && link != always_open && arn_bore_sign(bore) * drawdown < 0)
            memset(link->inflow, 0, sizeof link->inflow);
        else
            arn_link_flow(link, link->factor, drawdown, trial->mixture, link->inflow);

        ALL_PHASES (a) {
            bore->rate[a] += link->inflow[a].by_cell.value;
            ALL_PHASES (b)
                bore->rate_by_well[a][b] += link->inflow[a].by_well[b];
        }
    }
}
