/* Wells. Each is a node of the Jacobian. Its unknowns are its bottom-hole pressure, and the shares
 * of water and gas in the surface volume of what it holds, which is what cross-flow puts back into
 * the rock. Its equations are its control and the balances of that mixture. */
#ifndef ARN_RESERVOIR_WELLS_WELLS_H
#define ARN_RESERVOIR_WELLS_WELLS_H

#include "linalg/low_rank.h"
#include "reservoir/cells.h"
#include "reservoir/snapshot.h"
#include "reservoir/step_tape.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): these declare names */
#define FOR_SHARES(b, cells) FOR_PHASES (b, (cells)->curves.present & ~1)
#define FOR_LINKS(link, bore)                                                               \
    for (arn_link *link = (bore)->links; link < (bore)->links + (bore)->link_count; link++) \
        if (link->connection)
/* NOLINTEND(bugprone-macro-parentheses) */

/* A surface rate from a cell into a well. */
typedef struct arn_inflow {
    dual by_cell; /* holds the value */
    double by_well[ARN_PHASES];
} arn_inflow;

typedef struct arn_link {
    int node;
    int cell_place, well_place;       /* of its entry in the cell's row, and in the well's */
    const arn_connection *connection; /* NULL while the link is closed */
    double factor;                    /* WI, with a match's changes */
    arn_inflow inflow[ARN_PHASES];

    /* In the cell. A component's yield is its mobility in all phases. */
    dual yield[ARN_PHASES];
    dual total_mobility; /* the sum of kr / viscosity */
    dual volume_factor[ARN_PHASES], partial_volume[ARN_PHASES];
} arn_link;

/* What a well's first equation is. */
typedef struct arn_well_mode {
    arn_control control;
    bool closed;  /* no flow at the surface, whatever `control` says */
    bool stalled; /* closed because at its pressure limit it would flow the wrong way */

    /* Under a group's limit, the rate that `control` names is held at `allowance`. */
    bool follows_group;
    int group_limit;
    double allowance;
} arn_well_mode;

typedef struct arn_bore {
    int node;
    int link_count;
    arn_link *links;
    const double *head; /* by link */
    double *potential;  /* by phase */

    const arn_well_setting *setting; /* NULL before the first step */
    arn_well_mode mode;
    bool held_pressure; /* before the wells were last settled */

    /* The slopes of these are by the field's means. */
    dual voidage_weight[ARN_PHASES]; /* partial volumes, for reservoir rates */
    dual observed_voidage;

    /* Sums over the links. Production is positive. */
    double rate[ARN_PHASES];
    double rate_by_well[ARN_PHASES][ARN_PHASES];

    /* As last assembled: equation e is the sum of equation_by_rate[e][a] rate[a], less a target. */
    double equation_by_rate[ARN_PHASES][ARN_PHASES];
    double control_scale;
    dual control_by_means;
} arn_bore;

/* A limit on what a group produces, or injects of one phase. */
typedef struct arn_group_limit {
    int group;
    bool on_injection;
    int phase;           /* if on injection */
    arn_control control; /* the kind of rate */
    double rate;
    double share; /* of the production of `source`, which is allowed too */
    int source;
} arn_group_limit;

typedef struct arn_wells {
    int count, link_count;
    arn_bore *bores;
    arn_link *links;

    /* These come from the end of the previous step. */
    double *head;      /* by link: the pressure in the bore, less the bottom-hole pressure */
    double *potential; /* by well and phase: its rates at its pressure limit, without cross-flow */
    double mean[MEANS];

    const arn_report_step *settings;
    int limit_count;
    arn_group_limit *limits;
    struct arn_throttle *throttles; /* by limit and well, and then each well's own */
    arn_low_rank coupling;          /* of the wells under a limit to all that count towards it */
} arn_wells;

arn_status arn_wells_create(arn_arena *arena, const arn_mesh *mesh, arn_wells *wells);

/* Back to the time before the first step. */
void arn_wells_reset(arn_wells *wells);

/* Tells the links what their cells' properties now are. */
void arn_wells_read_cells(arn_wells *wells, const arn_cells *cells);

/* Takes on a step's settings. Reservoir rates are measured at the means. */
void arn_wells_apply(arn_wells *wells, const arn_cells *cells, const arn_report_step *settings,
                     const double mean[MEANS]);

/* The reservoir volume of surface volumes that are produced or injected, by the means. */
dual arn_wells_voidage(const arn_wells *wells, const arn_cells *cells, int node, bool injected,
                       const double surface[ARN_PHASES]);

static inline bool arn_bore_is_shut(const arn_bore *bore)
{
    return !bore->setting || bore->setting->status == ARN_WELL_SHUT;
}

static inline bool arn_bore_flows(const arn_bore *bore)
{
    return !arn_bore_is_shut(bore) && !bore->mode.closed;
}

static inline bool arn_mode_holds_pressure(arn_well_mode mode)
{
    return !mode.closed && mode.control == ARN_BOTTOM_PRESSURE;
}

/* Whether its pressure is an unknown, as last assembled. */
static inline bool arn_bore_pressure_is_free(const arn_bore *bore)
{
    return !arn_bore_is_shut(bore) && bore->control_scale != 0;
}

static inline arn_direction arn_bore_direction(const arn_bore *bore)
{
    return bore->setting->injector ? ARN_INJECTED : ARN_PRODUCED;
}

/* Whether a phase passes the surface. If not, its rate is zero but for rounding. */
static inline bool arn_bore_reports(const arn_bore *bore, int phase)
{
    const arn_well_setting *setting = bore->setting;
    return arn_bore_flows(bore) && (!setting->injector || phase == setting->injected_phase);
}

static inline double arn_bore_total_rate(const arn_bore *bore)
{
    return bore->rate[ARN_OIL] + bore->rate[ARN_WATER] + bore->rate[ARN_GAS];
}

/* Whether its phase enters the bore from the surface, at the rates last evaluated. */
static inline bool arn_bore_is_pumping(const arn_bore *bore)
{
    return bore->setting->injector && !bore->mode.closed && arn_bore_total_rate(bore) < 0;
}

/* 1 for a producer and -1 for an injector: the sign of its rates. */
static inline double arn_bore_sign(const arn_bore *bore)
{
    return bore->setting->injector ? -1 : 1;
}

/* A well with trial values for its unknowns. The mixture's shares add up to 1. */
typedef struct arn_trial {
    arn_bore *bore;
    const arn_cells *cells;
    double pressure, mixture[ARN_PHASES];
} arn_trial;

/* What a link flows, by arn_flow_kind. Each flow is in proportion to the index of its connection,
 * and is zero without one. */
typedef struct arn_link_flows {
    const arn_connection *connection[ARN_FLOW_KINDS];
    arn_inflow inflow[ARN_FLOW_KINDS][ARN_PHASES];
} arn_link_flows;

/* ---- connection.c ---- */

/* The unknowns as the cells' state has them, and back. */
arn_trial arn_trial_of(arn_bore *bore, const arn_cells *cells);
void arn_trial_accept(const arn_trial *trial);

/* The cell's pressure less the head: the bottom-hole pressure at which a link does not flow. */
static inline double arn_bore_balance_pressure(const arn_bore *bore, const arn_cells *cells,
                                               const arn_link *link)
{
    return cells->state[link->node] - bore->head[link - bore->links];
}

/* The flows through a link of this well index: out of the cell where the drawdown is positive, and
 * else of the mixture into it. */
void arn_link_flow(const arn_link *link, double factor, double drawdown,
                   const double mixture[ARN_PHASES], arn_inflow inflow[ARN_PHASES]);

/* Sets the flows of the links, and their sums. */
void arn_bore_evaluate(const arn_trial *trial);

/* ---- control.c ---- */

/* The rate that a control limits is the sum of weight[a] rate[a]. */
dual arn_control_weight(const arn_bore *bore, const arn_cells *cells, arn_control control,
                        int phase);

/* The well's own limit on that rate. */
dual arn_bore_limit(const arn_bore *bore, arn_control control);

/* That rate, as last evaluated, and positive for a well that flows its own way. */
double arn_bore_rate(const arn_bore *bore, const arn_cells *cells, arn_control control);

/* The derivative of the mixture's balance for one phase by the rate of another. */
double arn_balance_by_rate(const arn_trial *trial, int equation, int phase);

/* Evaluates the well at a pressure, with the mixture that goes with it. */
void arn_try_pressure(arn_trial *trial, double pressure);

/* Chokes the well, from a pressure at which a rate is too high, until that meets the limit. At a
 * limit of zero it closes the well. */
void arn_choke(arn_trial *trial, arn_control control, double limit);

/* Solves the wells for the cells as they stand: finds the limits that bind, and their unknowns.
 * With `keep_pressures`, a well on its pressure limit stays there whatever its rate. Returns
 * whether a well moved between a rate and a pressure. */
bool arn_wells_settle(arn_wells *wells, arn_cells *cells, bool keep_pressures);

/* For settled wells: stalls the wells that flow the wrong way and, if `may_revive`, frees
 * those that could flow again. Returns whether any changed. */
bool arn_wells_review(arn_wells *wells, const arn_cells *cells, bool may_revive);

/* ---- equations.c ---- */

/* Adds the wells' flows to the cells' equations, and writes their own. */
void arn_wells_assemble(arn_wells *wells, arn_cells *cells);

/* ---- head.c ---- */

/* Sets the heads for the step with `settings` from the end of the step before it, which is where
 * the wells and cells must stand. */
void arn_wells_set_heads(arn_wells *wells, const arn_cells *cells,
                         const arn_well_setting *settings);

/* The derivatives of that for one well that is not to be shut, and the flows that they go by. */
void arn_record_heads(const arn_wells *wells, const arn_cells *cells,
                      const arn_well_setting *settings, int well, arn_tape *tape);
void arn_list_nominal_flows(const arn_wells *wells, const arn_cells *cells,
                            const arn_well_setting *settings, int well, arn_link_flows *flows);

/* ---- potential.c ---- */

/* For the step whose heads and settings have just been set. Only groups' limits need them. */
void arn_wells_set_potentials(arn_wells *wells, const arn_cells *cells);

void arn_list_potential_flows(const arn_wells *wells, const arn_cells *cells,
                              const arn_well_setting *setting, int well, const double *head,
                              arn_link_flows *flows);

/* ---- derivatives.c. The wells stand at the end of a step. `next` has the settings of the step
 * after it, or is NULL. ---- */

void arn_wells_list_flows(const arn_wells *wells, const arn_cells *cells,
                          const arn_well_setting *next, const double *next_head,
                          arn_link_flows *flows);

/* From the links' rates and all that is lagged, to the right side. The wells must be assembled. */
void arn_wells_record_equations(const arn_wells *wells, const arn_cells *cells, arn_tape *tape);

/* From the flows and the wells' unknowns, to what is reported and what is handed on. */
void arn_wells_record_results(const arn_wells *wells, const arn_cells *cells,
                              const arn_well_setting *next, const arn_link_flows *flows,
                              arn_tape *tape);

/* For a value whose slopes are by the field's means. */
void arn_record_by_means(arn_tape *tape, arn_tape_place to, double factor, dual value);

#endif
