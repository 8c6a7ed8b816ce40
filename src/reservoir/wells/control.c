/* Finding the limit that binds a well, by solving the well alone against fixed cells. */
#include "reservoir/wells/groups.h"

#include <math.h>

enum {
    MAX_ITERATIONS = 60
};

/* A closed well holds the sum of all its rates at zero. */
dual arn_control_weight(const arn_bore *bore, const arn_cells *cells, arn_control control,
                        int phase)
{
    if (bore->mode.closed)
        return dual_constant(1);
    if (control == ARN_RESERVOIR_RATE)
        return bore->voidage_weight[phase];
    const bool counts = (int)control == phase || (control == ARN_LIQUID_RATE && phase != ARN_GAS);
    return dual_constant(counts ? cells->surface_unit[phase] : 0);
}

dual arn_bore_limit(const arn_bore *bore, arn_control control)
{
    if (control == ARN_RESERVOIR_RATE && bore->setting->matches_voidage)
        return bore->observed_voidage;
    return dual_constant(bore->setting->limit[control]);
}

double arn_bore_rate(const arn_bore *bore, const arn_cells *cells, arn_control control)
{
    double rate = 0;
    ALL_PHASES (a)
        rate += arn_control_weight(bore, cells, control, a).value * bore->rate[a];
    return arn_bore_sign(bore) * rate;
}

/* Q_e - f_e Q_total = 0: what passes the surface has the shares f. They are the bore's own mixture,
 * or that of the phase which is being pumped in. */
double arn_balance_by_rate(const arn_trial *trial, int equation, int phase)
{
    const bool is_injected = trial->bore->setting->injected_phase == equation;
    return (phase == equation) -
           (arn_bore_is_pumping(trial->bore) ? is_injected : trial->mixture[equation]);
}

static double sum_of(const double volumes[ARN_PHASES])
{
    return volumes[ARN_OIL] + volumes[ARN_WATER] + volumes[ARN_GAS];
}

/* Fills the bore with these volumes' mixture, which only links that flow into the rock feel. */
static void fill_bore(arn_trial *trial, const double volumes[ARN_PHASES])
{
    const arn_bore *bore = trial->bore;
    const double sum = sum_of(volumes);
    bool changes = false;
    ALL_PHASES (a) {
        const double share = sum > 0 ? volumes[a] / sum : a == ARN_OIL;
        changes |= share != trial->mixture[a];
        trial->mixture[a] = share;
    }
    if (changes && (bore->rate_by_well[ARN_WATER][ARN_WATER] != 0 ||
                    bore->rate_by_well[ARN_GAS][ARN_GAS] != 0))
        arn_bore_evaluate(trial);
}

/* An injector pumps what it takes for all that enters its bore to leave it. The ratio of the two is
 * nearly linear in that amount, which suits the secant method. */
static void add_pumped_phase(arn_trial *trial, double entering[ARN_PHASES])
{
    double *own = &entering[trial->bore->setting->injected_phase];
    const double from_rock = sum_of(entering), least = *own;
    double step = -arn_bore_total_rate(trial->bore);
    double ratio = from_rock / (from_rock + step);
    for (int iteration = 0; iteration < MAX_ITERATIONS && fabs(ratio - 1) > 1e-14 && isfinite(step);
         iteration++) {
        step = fmax(step, (least - *own) / 2);
        *own += step;
        fill_bore(trial, entering);
        const double before = ratio;
        ratio = sum_of(entering) / (from_rock - arn_bore_total_rate(trial->bore));
        step *= (1 - ratio) / (ratio - before);
    }
}

/* The bore holds what enters it. With nothing entering, it holds what would. */
void arn_try_pressure(arn_trial *trial, double pressure)
{
    const arn_bore *bore = trial->bore;
    trial->pressure = pressure;
    arn_bore_evaluate(trial);
    double entering[ARN_PHASES] = {0}, able[ARN_PHASES] = {0};
    FOR_LINKS (link, bore)
        ALL_PHASES (a) {
            entering[a] += larger(link->inflow[a].by_cell.value, 0);
            able[a] += link->factor * link->yield[a].value;
        }
    const bool takes_in = sum_of(entering) > 0;
    if (!takes_in && arn_bore_is_pumping(bore))
        ALL_PHASES (a)
            able[a] = a == bore->setting->injected_phase;
    fill_bore(trial, takes_in ? entering : able);
    if (takes_in && arn_bore_is_pumping(bore))
        add_pumped_phase(trial, entering);
}

/* The slope of a rate by the pressure. With cross-flow the mixture follows the pressure, so as to
 * keep its balances: this eliminates its shares from the rate's row. */
static double rate_slope(const arn_trial *trial, arn_control control)
{
    const arn_bore *bore = trial->bore;
    const int present = trial->cells->curves.present;
    double rows[ARN_PHASES][ARN_PHASES] = {{0}};
    FOR_PHASES (e, present) {
        ALL_PHASES (a) {
            const double by_rate = e == 0 ? arn_control_weight(bore, trial->cells, control, a).value
                                          : arn_balance_by_rate(trial, e, a);
            ALL_PHASES (b)
                rows[e][b] += by_rate * bore->rate_by_well[a][b];
        }
        if (e > 0 && !arn_bore_is_pumping(bore))
            rows[e][e] -= arn_bore_total_rate(bore);
    }
    for (int pivot = ARN_GAS; pivot > 0; pivot--)
        for (int e = 0; rows[pivot][pivot] != 0 && e < pivot; e++)
            for (int b = 0; b < pivot; b++)
                rows[e][b] -= rows[e][pivot] * rows[pivot][b] / rows[pivot][pivot];
    return arn_bore_sign(bore) * rows[0][BY_PRESSURE] / PRESSURE_UNIT;
}

/* The pressure at which no link flows the well's own way (side 1), or all do (side -1). */
static double extreme_pressure(const arn_trial *trial, double side)
{
    const double sign = side * arn_bore_sign(trial->bore);
    double extreme = -INFINITY;
    FOR_LINKS (link, trial->bore)
        extreme = fmax(extreme, sign * arn_bore_balance_pressure(trial->bore, trial->cells, link));
    return sign * extreme;
}

/* The rate has a kink wherever a link turns, so Newton's method gives way to bisection if its step
 * leaves the bracket or fails to shrink. */
void arn_choke(arn_trial *trial, arn_control control, double limit)
{
    if (limit == 0) {
        trial->bore->mode.closed = true;
        arn_try_pressure(trial, extreme_pressure(trial, -1));
    }
    double too_open = trial->pressure, too_closed = extreme_pressure(trial, 1);
    double longest_step = INFINITY;
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
        const double error = arn_bore_rate(trial->bore, trial->cells, control) - limit;
        const double step = -error / rate_slope(trial, control);
        if (error == 0 || fabs(step) <= 1e-14 * fabs(trial->pressure))
            return;
        *(error > 0 ? &too_open : &too_closed) = trial->pressure;
        const double next = trial->pressure + step;
        const bool trusted =
            (next - too_open) * (next - too_closed) <= 0 && fabs(step) <= longest_step;
        longest_step = trusted ? fabs(step) / 2 : INFINITY;
        arn_try_pressure(trial, trusted ? next : (too_open + too_closed) / 2);
    }
}

static bool must_close(const arn_bore *bore)
{
    const arn_well_setting *setting = bore->setting;
    return setting->status == ARN_WELL_STOPPED || bore->mode.stalled ||
           (setting->control != ARN_BOTTOM_PRESSURE &&
            arn_bore_limit(bore, setting->control).value == 0);
}

/* Starts wide open, and chokes the well for each limit that it breaks. */
static void meet_limits(arn_trial *trial, bool stays_on_pressure)
{
    arn_bore *bore = trial->bore;
    bore->mode.control = ARN_BOTTOM_PRESSURE;
    arn_try_pressure(trial, bore->setting->limit[ARN_BOTTOM_PRESSURE]);
    for (int control = 0; control < ARN_BOTTOM_PRESSURE && !bore->mode.closed && !stays_on_pressure;
         control++) {
        const double limit = arn_bore_limit(bore, control).value;
        if (limit < INFINITY && arn_bore_rate(bore, trial->cells, control) > limit) {
            bore->mode.control = control;
            arn_choke(trial, control, limit);
        }
    }
}

static void settle(arn_bore *bore, const arn_cells *cells, bool stays_on_pressure)
{
    arn_trial trial = arn_trial_of(bore, cells);
    bore->mode.closed = bore->mode.follows_group = false;
    if (must_close(bore))
        arn_choke(&trial, bore->mode.control, 0);
    else
        meet_limits(&trial, stays_on_pressure);
    arn_trial_accept(&trial);
}

bool arn_wells_settle(arn_wells *wells, arn_cells *cells, bool keep_pressures)
{
    for (int well = 0; well < wells->count; well++) {
        arn_bore *bore = &wells->bores[well];
        bore->held_pressure = arn_mode_holds_pressure(bore->mode);
        const bool stays = keep_pressures && bore->held_pressure;
        if (!arn_bore_is_shut(bore))
            settle(bore, cells, stays);
        arn_own_throttle(wells, well)->binds = !stays;
    }
    arn_groups_settle(wells, cells);

    bool switched = false;
    for (const arn_bore *bore = wells->bores; bore < wells->bores + wells->count; bore++)
        switched |= bore->held_pressure != arn_mode_holds_pressure(bore->mode);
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
        const bool backwards = sign * arn_bore_total_rate(bore) < 0;
        if (bore->mode.stalled ? may_revive && sign * margin > 0
                               : arn_mode_holds_pressure(bore->mode) && backwards) {
            bore->mode.stalled = !bore->mode.stalled;
            changed = true;
        }
    }
    return changed;
}
