/* Finding the limit that binds a well, by solving the well alone against fixed cells. */
#include "reservoir/wells/wells.h"

#include <math.h>

enum {
    MAX_ITERATIONS = 60
};

double arn_bore_limit(const arn_bore *bore, arn_control control, double weight[ARN_PHASES])
{
    const arn_well_setting *setting = bore->setting;
    double observed = 0;
    FOR_BLOCK (a) {
        if (control == ARN_RESERVOIR_RATE)
            weight[a] = bore->mean_volume_factor[a].value;
        else
            weight[a] = control == ARN_LIQUID_RATE ||
                        control == (a == ARN_OIL ? ARN_OIL_RATE : ARN_WATER_RATE);
        observed += weight[a] * setting->observed_rate[a];
    }
    return control == ARN_RESERVOIR_RATE && setting->matches_voidage ? observed
                                                                     : setting->limit[control];
}

/* A well with trial values for its unknowns. */
typedef struct trial {
    arn_bore *bore;
    const arn_cells *cells;
    double pressure, mixture;
} trial;

/* What enters the bore from the rock, by phase. With nothing entering, what would. */
static void sum_entering(const trial *t, double entering[ARN_PHASES], double *mixture)
{
    double able[ARN_PHASES] = {0};
    FOR_BLOCK (a)
        entering[a] = 0;
    for (int k = 0; k < t->bore->link_count; k++) {
        const arn_link *link = &t->bore->links[k];
        if (link->connection)
            FOR_BLOCK (a) {
                entering[a] += larger(link->inflow[a].by_cell.value, 0);
                able[a] += link->factor * link->mobility[a].value;
            }
    }
    const double *source = entering[ARN_OIL] + entering[ARN_WATER] > 0 ? entering : able;
    *mixture = clamp_to(source[ARN_WATER] / (source[ARN_OIL] + source[ARN_WATER]), 0, 1);
}

/* Evaluates the well at a pressure, with the mixture that goes with it. */
static void try_pressure(trial *t, double pressure)
{
    arn_bore *bore = t->bore;
    t->pressure = pressure;
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
        arn_bore_evaluate(bore, t->cells, pressure, t->mixture);
        double entering[ARN_PHASES], mixture;
        sum_entering(t, entering, &mixture);
        const double from_surface = -(bore->rate[ARN_OIL] + bore->rate[ARN_WATER]);
        if (arn_bore_is_pumping(bore))
            mixture =
                1 - entering[ARN_OIL] / (entering[ARN_OIL] + entering[ARN_WATER] + from_surface);

        const double change = fabs(mixture - t->mixture);
        t->mixture = mixture;
        const bool matters = bore->rate_by_well[ARN_WATER][BY_MIXTURE] != 0;
        if (!matters || change < 1e-14)
            return;
    }
}

/* By how much a weighted rate exceeds its limit. */
static double excess(const arn_bore *bore, const double *weight, double limit)
{
    double rate = 0;
    FOR_BLOCK (a)
        rate += arn_bore_sign(bore) * weight[a] * bore->rate[a];
    return rate - limit;
}

/* The slope of that by the pressure. With cross-flow the mixture follows the pressure, so as to
 * keep its balance Q_water - f Q_total = 0 of equations.c. */
static double excess_slope(const trial *t, const double *weight)
{
    const arn_bore *bore = t->bore;
    const bool pumping = arn_bore_is_pumping(bore);
    double rate_by[ARN_BLOCK] = {0}, balance_by[ARN_BLOCK] = {0};
    FOR_BLOCK (a) {
        FOR_BLOCK (b) {
            rate_by[b] += weight[a] * bore->rate_by_well[a][b];
            balance_by[b] +=
                ((a == ARN_WATER) - (pumping ? 1 : t->mixture)) * bore->rate_by_well[a][b];
        }
        balance_by[BY_MIXTURE] -= pumping ? 0 : bore->rate[a];
    }

    double slope = rate_by[BY_PRESSURE];
    if (balance_by[BY_MIXTURE] != 0)
        slope -= rate_by[BY_MIXTURE] * balance_by[BY_PRESSURE] / balance_by[BY_MIXTURE];
    return arn_bore_sign(bore) * slope / PRESSURE_UNIT;
}

/* The pressure at which no link flows the well's own way (side 1), or all do (side -1). */
static double extreme_pressure(const trial *t, double side)
{
    const double sign = side * arn_bore_sign(t->bore);
    double extreme = -INFINITY;
    for (int k = 0; k < t->bore->link_count; k++)
        if (t->bore->links[k].connection)
            extreme = fmax(extreme, sign * arn_bore_balance_pressure(t->bore, t->cells, k));
    return sign * extreme;
}

/* Chokes the well, from a pressure at which the rate is too high, until it meets the limit. The
 * rate has a kink wherever a link turns, so Newton's method gives way to bisection if its step
 * leaves the bracket or fails to shrink. */
static void choke(trial *t, const double *weight, double limit)
{
    double too_open = t->pressure, too_closed = extreme_pressure(t, 1);
    double longest_step = INFINITY;
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
        const double error = excess(t->bore, weight, limit);
        const double step = -error / excess_slope(t, weight);
        if (error == 0 || fabs(step) <= 1e-14 * fabs(t->pressure))
            return;
        *(error > 0 ? &too_open : &too_closed) = t->pressure;
        const double next = t->pressure + step;
        const bool trusted =
            (next - too_open) * (next - too_closed) <= 0 && fabs(step) <= longest_step;
        longest_step = trusted ? fabs(step) / 2 : INFINITY;
        try_pressure(t, trusted ? next : (too_open + too_closed) / 2);
    }
}

static bool must_close(const arn_bore *bore)
{
    double weight[ARN_PHASES];
    const arn_well_setting *setting = bore->setting;
    return setting->status == ARN_WELL_STOPPED || bore->mode.stalled ||
           (setting->control != ARN_BOTTOM_PRESSURE &&
            arn_bore_limit(bore, setting->control, weight) == 0);
}

/* Starts wide open, and chokes the well for each limit that it breaks. */
static void meet_limits(trial *t, bool stays_on_pressure)
{
    arn_well_mode *mode = &t->bore->mode;
    mode->control = ARN_BOTTOM_PRESSURE;
    try_pressure(t, t->bore->setting->limit[ARN_BOTTOM_PRESSURE]);
    for (int control = 0; control < ARN_BOTTOM_PRESSURE && !mode->closed && !stays_on_pressure;
         control++) {
        double weight[ARN_PHASES];
        const double limit = arn_bore_limit(t->bore, control, weight);
        if (!(excess(t->bore, weight, limit) > 0))
            continue;
        mode->control = control;
        mode->closed = limit == 0;
        if (!mode->closed)
            choke(t, weight, limit);
    }
}

static void settle(arn_bore *bore, arn_cells *cells, bool stays_on_pressure)
{
    double *pressure = &cells->state[bore->node];
    double *mixture = &cells->state[arn_cell_index(cells, bore->node, BY_MIXTURE)];
    trial t = {bore, cells, *pressure, *mixture};

    bore->mode.closed = must_close(bore);
    if (!bore->mode.closed)
        meet_limits(&t, stays_on_pressure);
    if (bore->mode.closed) {
        double weight[ARN_PHASES];
        arn_bore_limit(bore, ARN_LIQUID_RATE, weight);
        try_pressure(&t, extreme_pressure(&t, -1));
        choke(&t, weight, 0);
    }
    *pressure = t.pressure;
    *mixture = t.mixture;
}

bool arn_wells_settle(arn_wells *wells, arn_cells *cells, bool keep_pressures)
{
    bool switched = false;
    for (int well = 0; well < wells->count; well++) {
        arn_bore *bore = &wells->bores[well];
        if (arn_bore_is_shut(bore))
            continue;
        const arn_well_mode before = bore->mode;
        settle(bore, cells, keep_pressures && arn_mode_holds_pressure(before));
        switched |= arn_mode_holds_pressure(before) != arn_mode_holds_pressure(bore->mode);
    }
    return switched;
}

/* Stalling in each of Newton's iterations would let a well swing between its full rate and none. */
bool arn_wells_review(arn_wells *wells, const arn_cells *cells, bool may_revive)
{
    bool changed = false;
    for (int well = 0; well < wells->count; well++) {
        arn_bore *bore = &wells->bores[well];
        if (arn_bore_is_shut(bore))
            continue;
        const double sign = arn_bore_sign(bore);
        const double margin = cells->state[bore->node] - bore->setting->limit[ARN_BOTTOM_PRESSURE];
        const bool backwards = sign * (bore->rate[ARN_OIL] + bore->rate[ARN_WATER]) < 0;
        if (bore->mode.stalled ? may_revive && sign * margin > 0
                               : arn_mode_holds_pressure(bore->mode) && backwards) {
            bore->mode.stalled = !bore->mode.stalled;
            changed = true;
        }
    }
    return changed;
}
