/* Wells. Each is a node of the Jacobian with two unknowns: its bottom-hole pressure, and the
 * share of water in the surface volume of what it holds, which is what cross-flow puts back into
 * the rock. Its equations are its control and the balance of that mixture. */
#ifndef ARN_RESERVOIR_WELLS_WELLS_H
#define ARN_RESERVOIR_WELLS_WELLS_H

#include "reservoir/cells.h"
#include "reservoir/snapshot.h"

#define BY_MIXTURE BY_SATURATION

/* A surface rate from a cell into a well. */
typedef struct arn_inflow {
    dual by_cell; /* holds the value */
    double by_well[ARN_BLOCK];
} arn_inflow;

typedef struct arn_link {
    int node;
    int cell_place, well_place;       /* of its entry in the cell's row, and in the well's */
    const arn_connection *connection; /* NULL while the link is closed */
    double factor;                    /* WI, with the cell's permeability multiplier */
    dual mobility[ARN_PHASES], density[ARN_PHASES]; /* in the cell */
    arn_inflow inflow[ARN_PHASES];
} arn_link;

/* What a well's first equation is. */
typedef struct arn_well_mode {
    arn_control control;
    bool closed;  /* no flow at the surface, whatever `control` says */
    bool stalled; /* closed because at its pressure limit it would flow the wrong way */
} arn_well_mode;

typedef struct arn_bore {
    int node;
    int link_count;
    arn_link *links;
    const double *head; /* by link */

    const arn_well_setting *setting; /* NULL before the first step */
    arn_well_mode mode;
    dual mean_volume_factor[ARN_PHASES]; /* B at the field's mean pressure, and by it */

    /* Sums over the links. Production is positive. */
    double rate[ARN_PHASES];
    double rate_by_well[ARN_PHASES][ARN_BLOCK];

    /* As last assembled: equation e is the sum of equation_by_rate[e][a] rate[a], less a target. */
    double equation_by_rate[ARN_BLOCK][ARN_PHASES];
    double control_by_mean_pressure; /* per PRESSURE_UNIT */
} arn_bore;

typedef struct arn_wells {
    int count, link_count;
    arn_bore *bores;
    arn_link *links;
    double *head; /* by link: the pressure in the bore, less the bottom-hole pressure */
} arn_wells;

arn_status arn_wells_create(arn_arena *arena, const arn_mesh *mesh, arn_wells *wells);

/* Back to the time before the first step. */
void arn_wells_reset(arn_wells *wells);

/* Tells the links what their cells' properties now are. */
void arn_wells_read_cells(arn_wells *wells, const arn_cells *cells);

/* Takes on a step's settings. Reservoir rates are measured at `mean_pressure`. */
void arn_wells_apply(arn_wells *wells, const arn_cells *cells, const arn_well_setting *settings,
                     double mean_pressure);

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

static inline arn_direction arn_bore_direction(const arn_bore *bore)
{
    return bore->setting->injector ? ARN_INJECTED : ARN_PRODUCED;
}

/* Whether a phase passes the surface. If not, its rate is zero but for rounding. */
static inline bool arn_bore_reports(const arn_bore *bore, int phase)
{
    return arn_bore_flows(bore) && (!bore->setting->injector || phase == ARN_WATER);
}

/* Whether water enters the bore from the surface, at the rates last evaluated. */
static inline bool arn_bore_is_pumping(const arn_bore *bore)
{
    return bore->setting->injector && !bore->mode.closed &&
           bore->rate[ARN_OIL] + bore->rate[ARN_WATER] < 0;
}

/* 1 for a producer and -1 for an injector: the sign of its rates. */
static inline double arn_bore_sign(const arn_bore *bore)
{
    return bore->setting->injector ? -1 : 1;
}

/* ---- connection.c ---- */

/* The cell's pressure less the head: the bottom-hole pressure at which a link does not flow. */
double arn_bore_balance_pressure(const arn_bore *bore, const arn_cells *cells, int link);

/* Sets the flows of the links, and their sums, for the given unknowns of the well. */
void arn_bore_evaluate(arn_bore *bore, const arn_cells *cells, double pressure, double mixture);

/* ---- control.c ---- */

/* The rate that a control limits is the sum of weight[a] rate[a]. Returns the limit. */
double arn_bore_limit(const arn_bore *bore, arn_control control, double weight[ARN_PHASES]);

/* Solves each well for the cells as they stand: finds the limit that binds, and its unknowns.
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

/* The reverse of arn_wells_set_heads. Given a function's derivatives by the heads, it adds to
 * those by the links' earlier rates and by the earlier state. */
void arn_wells_pull_back_heads(const arn_wells *wells, const arn_cells *cells,
                               const arn_well_setting *settings, const double *by_head,
                               double (*by_rate)[ARN_PHASES], double *by_state);

#endif
