/* Finding the limit that binds a well, by solving the well alone against fixed cells. */
#define ARN_SCALAR_LANES
#include "backend/kernel.h"
#include "reservoir/wells/connection.h"
#include "reservoir/wells/lift.h"
#include "reservoir/wells/wells.kernels.h"

enum {
    MAX_ITERATIONS = 60,
    LIFT_SAMPLES = 16,
    LIFT_ROUNDS = 4
};

INLINE double sum_of(const double volumes[ARN_PHASES])
{
    return volumes[ARN_OIL] + volumes[ARN_WATER] + volumes[ARN_GAS];
}

/* Fills the bore with these volumes' mixture, which only links that flow into the rock feel. */
INLINE void fill_bore(GLOBAL arn_bore *bore, GLOBAL arn_link *links,
                      const double volumes[ARN_PHASES])
{
    const double sum = sum_of(volumes);
    bool changes = false;
    ALL_PHASES (a) {
        const double share = sum > 0 ? volumes[a] / sum : a == ARN_OIL;
        changes |= share != bore->mixture[a];
        bore->mixture[a] = share;
    }
    if (changes && (bore->rate_by_well[ARN_WATER][ARN_WATER] != 0 ||
                    bore->rate_by_well[ARN_GAS][ARN_GAS] != 0))
        evaluate_bore(bore, links);
}

/* An injector pumps what it takes for all that enters its bore to leave it. The ratio of the two is
 * nearly linear in that amount, which suits the secant method. */
INLINE void add_pumped_phase(GLOBAL arn_bore *bore, GLOBAL arn_link *links,
                             const double entering[ARN_PHASES])
{
    const double from_rock = sum_of(entering);
    double pumped = 0, step = -arn_bore_total_rate(bore);
    double ratio = from_rock / (from_rock + step);
    for (int iteration = 0; iteration < MAX_ITERATIONS && fabs(ratio - 1) > 1e-14 && isfinite(step);
         iteration++) {
        step = fmax(step, -pumped / 2);
        pumped += step;
        double volumes[ARN_PHASES];
        ALL_PHASES (a)
            volumes[a] = entering[a] + (a == bore->injected_phase ? pumped : 0);
        fill_bore(bore, links, volumes);

        const double before = ratio;
        ratio = sum_of(volumes) / (from_rock - arn_bore_total_rate(bore));
        step *= (1 - ratio) / (ratio - before);
    }
}

/* Evaluates the well at a pressure. The bore holds what enters it, or with nothing entering, what
 * would. */
INLINE void try_pressure(GLOBAL arn_bore *bore, GLOBAL arn_link *links, double pressure)
{
    bore->pressure = pressure;
    evaluate_bore(bore, links);

    double entering[ARN_PHASES] = {0}, able[ARN_PHASES] = {0}, held[ARN_PHASES];
    FOR_LINKS (link, bore, links)
        ALL_PHASES (a) {
            entering[a] += larger(link->inflow[a].by_cell.value, 0);
            able[a] += link->factor * link->yield[a].value;
        }
    const bool takes_in = sum_of(entering) > 0;
    ALL_PHASES (a)
        held[a] = takes_in                    ? entering[a]
                  : arn_bore_is_pumping(bore) ? a == bore->injected_phase
                                              : able[a];
    fill_bore(bore, links, held);
    if (takes_in && arn_bore_is_pumping(bore))
        add_pumped_phase(bore, links, entering);
}

/* The slope of a rate by the pressure. With cross-flow the mixture follows the pressure, so as to
 * keep its balances: this eliminates its shares from the rate's row. */
INLINE double rate_slope(GLOBAL const arn_bore *bore, int control)
{
    double rows[ARN_PHASES][ARN_PHASES] = {{0}};
    FOR_PHASES (e, bore->present) {
        ALL_PHASES (a) {
            const double by_rate = e == 0 ? arn_control_weight(bore, control, a).value
                                          : arn_balance_by_rate(bore, e, a);
            ALL_PHASES (b)
                rows[e][b] += by_rate * bore->rate_by_well[a][b];
        }
        if (e > 0 && !arn_bore_is_pumping(bore))
            rows[e][e] -= arn_bore_total_rate(bore);
    }
    UNROLLED
    for (int pivot = ARN_GAS; pivot > 0; pivot--) {
        ALL_PHASES (e)
            ALL_PHASES (b)
                if (e < pivot && b < pivot && rows[pivot][pivot] != 0)
                    rows[e][b] -= rows[e][pivot] * rows[pivot][b] / rows[pivot][pivot];
    }
    return arn_bore_sign(bore) * rows[0][BY_PRESSURE] / PRESSURE_UNIT;
}

/* The pressure at which no link flows the well's own way (side 1), or all do (side -1). */
INLINE double extreme_pressure(GLOBAL const arn_bore *bore, GLOBAL arn_link *links, double side)
{
    const double sign = side * arn_bore_sign(bore);
    double extreme = -INFINITY;
    FOR_LINKS (link, bore, links)
        extreme = fmax(extreme, sign * balance_pressure(link));
    return sign * extreme;
}

/* Chokes the well, from a pressure at which a rate is too high, until that meets the limit. At a
 * limit of zero it closes the well. The rate has a kink wherever a link turns, so Newton's method
 * gives way to bisection if its step leaves the bracket or fails to shrink. */
INLINE void choke(GLOBAL arn_bore *bore, GLOBAL arn_link *links, int control, double limit)
{
    if (limit == 0) {
        bore->mode.closed = true;
        try_pressure(bore, links, extreme_pressure(bore, links, -1));
    }
    double too_open = bore->pressure, too_closed = extreme_pressure(bore, links, 1);
    double longest_step = INFINITY;
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
        const double error = arn_bore_rate(bore, control) - limit;
        const double step = -error / rate_slope(bore, control);
        if (error == 0 || fabs(step) <= 1e-14 * fabs(bore->pressure))
            return;
        if (error > 0)
            too_open = bore->pressure;
        else
            too_closed = bore->pressure;

        const double next = bore->pressure + step;
        const bool trusted =
            (next - too_open) * (next - too_closed) <= 0 && fabs(step) <= longest_step;
        longest_step = trusted ? fabs(step) / 2 : INFINITY;
        try_pressure(bore, links, trusted ? next : (too_open + too_closed) / 2);
    }
}

/* Of the rates at which inflow and tubing agree, the highest is the stable one. So this samples
 * from the open end, narrows down on the best sample until one more than meets the limit at the
 * tubing head, and then halves the bracket. It returns the pressure, or NAN if there is none. */
INLINE double find_lifting_pressure(GLOBAL arn_bore *bore, GLOBAL arn_link *links,
                                    GLOBAL const double *tables, double too_open, double too_closed)
{
    bool is_found = false;
    for (int round = 0; round < (is_found ? MAX_ITERATIONS : LIFT_ROUNDS) &&
                        fabs(too_closed - too_open) > 1e-14 * fabs(too_open);
         round++) {
        const int samples = is_found ? 1 : LIFT_SAMPLES;
        const double spacing = (too_closed - too_open) / (samples + 1);
        double best = too_open, best_margin = -INFINITY;
        for (int sample = round > 0; sample <= samples && best_margin < 0; sample++) {
            const double pressure = too_open + sample * spacing;
            try_pressure(bore, links, pressure);
            const double margin =
                arn_bore_sign(bore) *
                (pressure -
                 lifting_pressure(tables, bore, bore->limit[ARN_HEAD_PRESSURE].value).value);
            if (sample == 0 && margin >= 0)
                return pressure;
            best = margin > best_margin && sample > 0 ? pressure : best;
            best_margin = sample > 0 ? fmax(margin, best_margin) : best_margin;
        }
        too_open = is_found && best_margin < 0 ? best : best - spacing;
        too_closed = best_margin >= 0 ? best : best + spacing;
        is_found |= best_margin >= 0;
    }
    return is_found ? too_closed : NAN;
}

/* Returns the most open pressure that the limits on pressure allow, and sets the mode. A well that
 * fails to lift keeps its pressure until Newton's method has converged: see arn_wells_give_up. */
INLINE double open_wide(GLOBAL arn_bore *bore, GLOBAL arn_link *links, GLOBAL const double *tables)
{
    const bool was_lifting = bore->mode.control == ARN_HEAD_PRESSURE;
    const double before = bore->pressure, limit = bore->limit[ARN_BOTTOM_PRESSURE].value;
    bore->mode.control = ARN_BOTTOM_PRESSURE;
    if (bore->limit[ARN_HEAD_PRESSURE].value == INFINITY || bore->lift_table < 0)
        return limit;
    const double closed = extreme_pressure(bore, links, 1);
    if (arn_bore_sign(bore) * (closed - limit) <= 0)
        return limit;
    const double pressure = find_lifting_pressure(bore, links, tables, limit, closed);
    bore->mode.cannot_lift = isnan(pressure);
    if (bore->mode.cannot_lift ? was_lifting : pressure != limit)
        bore->mode.control = ARN_HEAD_PRESSURE;
    return bore->mode.cannot_lift ? before : pressure;
}

INLINE bool must_close(GLOBAL const arn_bore *bore)
{
    return bore->is_stopped || bore->mode.stalled ||
           (bore->mode.cannot_lift && bore->mode.control == ARN_BOTTOM_PRESSURE) ||
           (bore->named_control != ARN_BOTTOM_PRESSURE &&
            bore->limit[bore->named_control].value == 0);
}

/* Starts wide open, and chokes the well for each limit that it breaks. */
INLINE void meet_limits(GLOBAL arn_bore *bore, GLOBAL arn_link *links, double wide_open)
{
    try_pressure(bore, links, wide_open);
    for (int control = 0;
         control < ARN_BOTTOM_PRESSURE && !bore->mode.closed && bore->may_be_choked; control++) {
        const double limit = bore->limit[control].value;
        if (limit < INFINITY && arn_bore_rate(bore, control) > limit) {
            bore->mode.control = control;
            choke(bore, links, control, limit);
        }
    }
}

INLINE void store_unknowns(GLOBAL const arn_bore *bore, GLOBAL double *unknowns, long nodes)
{
    unknowns[BY_PRESSURE] = bore->pressure;
    FOR_SHARES (b, bore->present)
        unknowns[b * nodes] = bore->mixture[b];
}

INLINE void keep_throttle(GLOBAL arn_throttle *throttle, GLOBAL const arn_bore *bore)
{
    throttle->binds = true;
    throttle->mode = bore->mode;
    throttle->pressure = bore->pressure;
    ALL_PHASES (a)
        throttle->mixture[a] = bore->mixture[a];
}

#define OWN_THROTTLES (throttles + row * (limits + 1L))

KERNEL(settle_bores)
{
    GLOBAL arn_bore *bore = bores + row;
    EACH_COLUMN {
        bore->held_pressure = arn_mode_holds_pressure(bore->mode);
        bore->may_be_choked = !(keep_pressures && bore->held_pressure);
        for (int limit = 0; limit < limits; limit++)
            OWN_THROTTLES[limit].binds = false;
        if (spot_nodes[row] < 0 || bore->is_shut)
            return;

        bore->mode.closed = bore->mode.follows_group = false;
        bore->mode.cannot_lift = bore->mode.has_given_up;
        const double wide_open = must_close(bore) ? 0 : open_wide(bore, links, lift_tables);
        if (must_close(bore))
            choke(bore, links, bore->mode.control, 0);
        else
            meet_limits(bore, links, wide_open);
        store_unknowns(bore, state + spot_nodes[row], nodes);
        keep_throttle(OWN_THROTTLES + limits, bore);
    }
}

/* Frees the wells from one limit, and puts them where their tightest other throttle holds them. */
KERNEL(release_bores)
{
    GLOBAL arn_bore *bore = bores + row;
    GLOBAL arn_throttle *own = OWN_THROTTLES, *tightest = own + limits;
    EACH_COLUMN {
        if (!own[limit].binds)
            return;
        own[limit].binds = false;
        for (int other = 0; other < limits; other++)
            if (own[other].binds &&
                arn_bore_sign(bore) * (own[other].pressure - tightest->pressure) > 0)
                tightest = own + other;

        bore->mode = tightest->mode;
        bore->pressure = tightest->pressure;
        ALL_PHASES (a)
            bore->mixture[a] = tightest->mixture[a];
        evaluate_bore(bore, links);
        store_unknowns(bore, state + spot_nodes[row], nodes);
    }
}

KERNEL(choke_bores)
{
    GLOBAL arn_bore *bore = bores + row;
    EACH_COLUMN {
        if (spot_nodes[row] < 0 || allowances[row] < 0)
            return;
        const arn_well_mode mode = {control, false, false, false,
                                    false,   true,  limit, allowances[row]};
        bore->mode = mode;
        choke(bore, links, control, mode.allowance);
        store_unknowns(bore, state + spot_nodes[row], nodes);
        keep_throttle(OWN_THROTTLES + limit, bore);
    }
}
