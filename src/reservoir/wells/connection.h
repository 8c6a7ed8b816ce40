/* The flow between a cell and a well's bore. Kernels and host code share this file. */
#ifndef ARN_RESERVOIR_WELLS_CONNECTION_H
#define ARN_RESERVOIR_WELLS_CONNECTION_H

#include "reservoir/wells/bore.h"

/* Oil that is leaner than the cell's takes gas out of it, and could seem to fill no room at all. So
 * it counts for at least this share of the liquids' own volume. */
#define LEAST_SWELLING 0.1

/* q_a = WI yield_a drawdown */
INLINE void produce(GLOBAL const arn_link *link, double factor, dual drawdown,
                    GLOBAL arn_inflow *inflow)
{
    ALL_PHASES (a) {
        inflow[a].by_cell = dual_scale(factor, dual_multiply(link->yield[a], drawdown));
        inflow[a].by_well[BY_PRESSURE] = -PRESSURE_UNIT * factor * link->yield[a].value;
        inflow[a].by_well[BY_WATER] = inflow[a].by_well[BY_GAS] = 0;
    }
}

/* The reservoir volume of the mixture, and its derivatives by the shares. */
INLINE dual swelling_of(GLOBAL const arn_link *link, GLOBAL const double *mixture,
                        double by_share[ARN_PHASES])
{
    dual swelling = dual_constant(0), least = dual_constant(0), floors[ARN_PHASES];
    ALL_PHASES (a) {
        floors[a] = dual_scale(a == ARN_GAS ? 0 : LEAST_SWELLING, link->volume_factor[a]);
        swelling = dual_add(swelling, dual_scale(mixture[a], link->partial_volume[a]));
        least = dual_add(least, dual_scale(mixture[a], floors[a]));
    }
    ALL_PHASES (b)
        by_share[b] = swelling.value >= least.value
                          ? link->partial_volume[b].value - link->partial_volume[ARN_OIL].value
                          : floors[b].value - floors[ARN_OIL].value;
    return dual_larger(swelling, least);
}

/* The bore's mixture c enters at the cell's total mobility:
 * q_a = c_a WI (sum of kr / viscosity) drawdown / (the reservoir volume of c) */
INLINE void inject(GLOBAL const arn_link *link, double factor, dual drawdown,
                   GLOBAL const double *mixture, GLOBAL arn_inflow *inflow)
{
    double swelling_by[ARN_PHASES];
    const dual swelling = swelling_of(link, mixture, swelling_by);
    const dual injectivity = dual_scale(factor, dual_divide(link->total_mobility, swelling));
    const dual total = dual_multiply(injectivity, drawdown);
    ALL_PHASES (a) {
        const double share = mixture[a];
        inflow[a].by_cell = dual_scale(share, total);
        inflow[a].by_well[BY_PRESSURE] = -PRESSURE_UNIT * share * injectivity.value;
        FOR_SHARES (b, ARN_OIL_WATER_GAS)
            inflow[a].by_well[b] =
                total.value * ((a == b) - (a == ARN_OIL) - share * swelling_by[b] / swelling.value);
    }
}

/* The flows through a link of this well index: out of the cell where the drawdown is positive, and
 * else of the mixture into it. */
INLINE void find_link_flow(GLOBAL const arn_link *link, double factor, double drawdown,
                           GLOBAL const double *mixture, GLOBAL arn_inflow *inflow)
{
    if (drawdown > 0)
        produce(link, factor, dual_unknown(drawdown, BY_PRESSURE), inflow);
    else
        inject(link, factor, dual_unknown(drawdown, BY_PRESSURE), mixture, inflow);
}

/* The bottom-hole pressure at which a link does not flow. */
INLINE double balance_pressure(GLOBAL const arn_link *link)
{
    return link->pressure - link->head;
}

/* The link that is the first to flow the well's own way. */
INLINE long best_link(GLOBAL const arn_bore *bore, GLOBAL arn_link *links)
{
    long best = -1;
    double best_drive = -INFINITY;
    FOR_LINKS (link, bore, links) {
        const double drive = arn_bore_sign(bore) * balance_pressure(link);
        if (drive > best_drive) {
            best = link - links;
            best_drive = drive;
        }
    }
    return best;
}

/* Sets the flows of the links, and their sums. Even without cross-flow one link stays open both
 * ways, so that the rate always responds to the pressure. It flows backwards only in passing: see
 * arn_wells_review. */
INLINE void evaluate_bore(GLOBAL arn_bore *bore, GLOBAL arn_link *links)
{
    const long always_open = bore->allows_crossflow ? -1 : best_link(bore, links);
    double rate[ARN_PHASES] = {0}, by_well[ARN_PHASES][ARN_PHASES] = {{0}};
    FOR_LINKS (link, bore, links) {
        const double drawdown = balance_pressure(link) - bore->pressure;
        const bool is_blocked = !bore->allows_crossflow && link - links != always_open &&
                                arn_bore_sign(bore) * drawdown < 0;
        find_link_flow(link, is_blocked ? 0 : link->factor, drawdown, bore->mixture, link->inflow);
        ALL_PHASES (a) {
            rate[a] += link->inflow[a].by_cell.value;
            ALL_PHASES (b)
                by_well[a][b] += link->inflow[a].by_well[b];
        }
    }
    ALL_PHASES (a) {
        bore->rate[a] = rate[a];
        ALL_PHASES (b)
            bore->rate_by_well[a][b] = by_well[a][b];
    }
}

#endif
