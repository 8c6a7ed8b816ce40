/* A well and its links, as plain numbers that travel between the host and a device. Kernels and
 * host code share this file. */
#ifndef ARN_RESERVOIR_WELLS_BORE_H
#define ARN_RESERVOIR_WELLS_BORE_H

#include "core/controls.h"
#include "reservoir/dual.h"

/* A surface rate from a cell into a well. */
typedef struct arn_inflow {
    dual by_cell; /* holds the value */
    double by_well[ARN_PHASES];
} arn_inflow;

typedef struct arn_link {
    int is_open;
    double factor; /* WI, with a match's changes */
    double head;   /* the pressure in the bore, less the bottom-hole pressure */
    arn_inflow inflow[ARN_PHASES];

    /* In the cell. A component's yield is its mobility in all phases. */
    double pressure;
    dual yield[ARN_PHASES];
    dual total_mobility; /* the sum of kr / viscosity */
    dual volume_factor[ARN_PHASES], partial_volume[ARN_PHASES];
} arn_link;

/* What a well's first equation is. */
typedef struct arn_well_mode {
    int control;      /* an arn_control */
    int closed;       /* no flow at the surface, whatever `control` says */
    int stalled;      /* closed because at its pressure limit it would flow the wrong way */
    int cannot_lift;  /* at no rate does it reach its tubing-head pressure */
    int has_given_up; /* for that reason, and for the rest of the time step */

    /* Under a group's limit, the rate that `control` names is held at `allowance`. */
    int follows_group, group_limit;
    double allowance;
} arn_well_mode;

typedef struct arn_bore {
    int first_link, link_count;
    int present; /* the model's phases */
    double surface_unit[ARN_PHASES];

    /* From the well's setting. The slopes are by the field's means. */
    int is_shut, is_stopped, injector, injected_phase, allows_crossflow, named_control;
    double efficiency;
    dual limit[ARN_CONTROLS];
    dual voidage_weight[ARN_PHASES]; /* partial volumes, for reservoir rates */
    long lift_table;                 /* its place among all, or -1 */
    double artificial_lift;
    double lift_head; /* the bottom-hole pressure, less that at the table's datum */

    /* The unknowns. The mixture's shares add up to 1. */
    double pressure, mixture[ARN_PHASES];
    arn_well_mode mode;
    int held_pressure; /* before the wells were last settled */
    int may_be_choked; /* by a group */

    /* Sums over the links. Production is positive. */
    double rate[ARN_PHASES];
    double rate_by_well[ARN_PHASES][ARN_PHASES];

    /* As last assembled: equation e is the sum of equation_by_rate[e][a] rate[a], less a target. */
    double equation_by_rate[ARN_PHASES][ARN_PHASES];
    double control_scale;
    dual control_by_means;
    double turnover; /* all that its links move, either way */
} arn_bore;

/* Where one limit alone would hold a well. */
typedef struct arn_throttle {
    int binds;
    arn_well_mode mode;
    double pressure, mixture[ARN_PHASES];
} arn_throttle;

/* A link in the Jacobian. */
typedef struct arn_link_place {
    int well, spot;
    int cell_place, well_place; /* of its entry in the cell's row, and in the well's */
} arn_link_place;

/* A well in one term u v' of the groups' coupling. */
typedef struct arn_coupled_well {
    double response;            /* u, at its control equation */
    double by_rate[ARN_PHASES]; /* v is these times the slopes of its rates */
} arn_coupled_well;

/* NOLINTBEGIN(bugprone-macro-parentheses): these declare names */
#define FOR_SHARES(b, present) FOR_PHASES (b, (present) & ~1)

/* The open links of a well, among all `links`. */
#define FOR_LINKS(link, bore, links)                                       \
    for (GLOBAL arn_link *link = (links) + (bore)->first_link;             \
         link < (links) + (bore)->first_link + (bore)->link_count; link++) \
        if (link->is_open)
/* NOLINTEND(bugprone-macro-parentheses) */

INLINE bool arn_bore_flows(GLOBAL const arn_bore *bore)
{
    return !bore->is_shut && !bore->mode.closed;
}

INLINE bool arn_mode_holds_pressure(arn_well_mode mode)
{
    return !mode.closed && (mode.control == ARN_BOTTOM_PRESSURE ||
                            (mode.control == ARN_HEAD_PRESSURE && mode.cannot_lift));
}

INLINE bool arn_mode_lifts(arn_well_mode mode)
{
    return !mode.closed && mode.control == ARN_HEAD_PRESSURE && !mode.cannot_lift;
}

/* Whether its pressure is an unknown, as last assembled. */
INLINE bool arn_bore_pressure_is_free(GLOBAL const arn_bore *bore)
{
    return !bore->is_shut && bore->control_scale != 0;
}

INLINE double arn_bore_total_rate(GLOBAL const arn_bore *bore)
{
    return bore->rate[ARN_OIL] + bore->rate[ARN_WATER] + bore->rate[ARN_GAS];
}

/* Whether its phase enters the bore from the surface, at the rates last evaluated. */
INLINE bool arn_bore_is_pumping(GLOBAL const arn_bore *bore)
{
    return bore->injector && !bore->mode.closed && arn_bore_total_rate(bore) < 0;
}

/* 1 for a producer and -1 for an injector: the sign of its rates. */
INLINE double arn_bore_sign(GLOBAL const arn_bore *bore)
{
    return bore->injector ? -1 : 1;
}

/* The rate that a control limits is the sum of weight[a] rate[a]. A closed well holds the sum of
 * all its rates at zero. */
INLINE dual arn_control_weight(GLOBAL const arn_bore *bore, int control, int phase)
{
    if (bore->mode.closed)
        return dual_constant(1);
    if (control == ARN_RESERVOIR_RATE)
        return bore->voidage_weight[phase];
    const bool counts = control == phase || (control == ARN_LIQUID_RATE && phase != ARN_GAS);
    return dual_constant(counts ? bore->surface_unit[phase] : 0);
}

/* That rate, as last evaluated, and positive for a well that flows its own way. */
INLINE double arn_bore_rate(GLOBAL const arn_bore *bore, int control)
{
    double rate = 0;
    ALL_PHASES (a)
        rate += arn_control_weight(bore, control, a).value * bore->rate[a];
    return arn_bore_sign(bore) * rate;
}

/* Q_e - f_e Q_total = 0: what passes the surface has the shares f. They are the bore's own mixture,
 * or that of the phase which is being pumped in. This is the derivative by the rate of a phase. */
INLINE double arn_balance_by_rate(GLOBAL const arn_bore *bore, int equation, int phase)
{
    const bool is_injected = bore->injected_phase == equation;
    return (phase == equation) -
           (arn_bore_is_pumping(bore) ? is_injected : bore->mixture[equation]);
}

#endif
