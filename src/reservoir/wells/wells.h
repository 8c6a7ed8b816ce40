/* Wells. Each is a node of the Jacobian. Its unknowns are its bottom-hole pressure, and the shares
 * of water and gas in the surface volume of what it holds, which is what cross-flow puts back into
 * the rock. Its equations are its control and the balances of that mixture.
 *
 * Kernels solve and assemble the wells, each on the rank that owns it. The host of every rank has a
 * copy of them all, from which it works out what holds for a whole time step, and the groups'
 * shares. */
#ifndef ARN_RESERVOIR_WELLS_WELLS_H
#define ARN_RESERVOIR_WELLS_WELLS_H

#include "linalg/low_rank.h"
#include "reservoir/cells.h"
#include "reservoir/snapshot.h"
#include "reservoir/step_tape.h"
#include "reservoir/wells/bore.h"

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

/* The wells as kernels have them, in the back end's memory. */
typedef struct arn_well_arrays {
    arn_bore *bores;
    arn_link *links;
    arn_link_place *places;
    int *spot_nodes, *spot_start, *spot_links;
    arn_throttle *throttles;
    double *allowances;
    arn_coupled_well *coupled;
    double *lift_tables;
} arn_well_arrays;

typedef struct arn_wells {
    arn_cells *cells;
    arn_backend backend;
    arn_well_arrays on_backend;

    int count, link_count;
    arn_bore *bores; /* as last fetched, like the links */
    arn_link *links;
    const arn_connection **connections; /* by link, or NULL while it is closed */

    /* As in wells.kernels.h. */
    int spot_count;
    int *spot_vertices;
    arn_link_place *places;

    double *lift_tables; /* as in lift.h, each from its start */
    long *lift_start;

    /* These come from the end of the previous step. */
    double *head; /* by link: the pressure in the bore, less the bottom-hole pressure; and then by
                     well: its lift_head */
    double *potential; /* by well and phase: its rates at its pressure limit, without cross-flow */
    double mean[MEANS];

    const arn_report_step *settings; /* NULL before the first step */
    int limit_count;
    arn_group_limit *limits;
    double *allowances;        /* by well, under the limit that is being met */
    arn_coupled_well *coupled; /* by term and well */
    arn_low_rank coupling;     /* of the wells under a limit to all that count towards it */
} arn_wells;

/* The values for a kernel's arguments of the same names. */
#define ARN_BORES_VALUES(all)                                                     \
    .spot_nodes = (all)->on_backend.spot_nodes, .bores = (all)->on_backend.bores, \
    .links = (all)->on_backend.links
#define ARN_SPOT_LINKS_VALUES(all)                                                                 \
    .wells = (all)->count, .spots = (all)->spot_count, .spot_start = (all)->on_backend.spot_start, \
    .spot_links = (all)->on_backend.spot_links
#define ARN_THROTTLES_VALUES(all)                                                                  \
    ARN_BORES_VALUES(all), .limits = (all)->limit_count, .throttles = (all)->on_backend.throttles, \
                           .nodes = (all)->cells->mesh.nodes, .state = (all)->cells->state

arn_status arn_wells_create(arn_arena *arena, arn_cells *cells, arn_wells *wells);

/* Back to the time before the first step. */
void arn_wells_reset(arn_wells *wells);

/* Takes on a step's settings, and the heads. Reservoir rates are measured at the means. */
void arn_wells_apply(arn_wells *wells, const arn_report_step *settings, const double mean[MEANS]);

/* Takes on no more than what a setting says of the bore itself. */
void arn_bore_take_setting(arn_bore *bore, const arn_well_setting *setting);

/* Copies the bores, or the links as well, from the host to the kernels, and back from all ranks. */
void arn_wells_send(const arn_wells *wells, bool with_links);
void arn_wells_fetch(const arn_wells *wells, bool with_links);

/* The reservoir volume of surface volumes that are produced or injected, by the means. */
dual arn_wells_voidage(const arn_wells *wells, int well, bool injected,
                       const double surface[ARN_PHASES]);

static inline int arn_head_count(const arn_wells *wells)
{
    return wells->link_count + wells->count;
}

static inline const arn_well_setting *arn_setting_of(const arn_wells *wells, const arn_bore *bore)
{
    return &wells->settings->wells[bore - wells->bores];
}

static inline arn_direction arn_bore_direction(const arn_bore *bore)
{
    return bore->injector ? ARN_INJECTED : ARN_PRODUCED;
}

/* Whether a phase passes the surface. If not, its rate is zero but for rounding. */
static inline bool arn_bore_reports(const arn_bore *bore, int phase)
{
    return arn_bore_flows(bore) && (!bore->injector || phase == bore->injected_phase);
}

/* What a link flows, by arn_flow_kind. Each flow is in proportion to the index of its connection,
 * and is zero without one. */
typedef struct arn_link_flows {
    const arn_connection *connection[ARN_FLOW_KINDS];
    arn_inflow inflow[ARN_FLOW_KINDS][ARN_PHASES];
} arn_link_flows;

/* ---- solve.c ---- */

/* Tells the wells their unknowns, and the links what their cells' properties now are. */
void arn_wells_read_cells(const arn_wells *wells);

/* Solves the wells for the cells as they stand: finds the limits that bind, and their unknowns.
 * With `keep_pressures`, a well on its pressure limit stays there whatever its rate. */
void arn_wells_settle(arn_wells *wells, bool keep_pressures);

/* For bores that have been settled and fetched: whether one moved between a rate and a pressure. */
bool arn_wells_have_switched(const arn_wells *wells);

/* For the same: stalls the wells that flow the wrong way and, if `may_revive`, frees those that
 * could flow again. Returns whether any changed. */
bool arn_wells_review(arn_wells *wells, bool may_revive);

/* For a step that has converged: closes the wells that flow but cannot lift. Returns whether there
 * were any. */
bool arn_wells_give_up(arn_wells *wells);

/* Sets the flows for the wells' unknowns as they stand. */
void arn_wells_evaluate(const arn_wells *wells);

/* Adds those flows to the cells' equations, writes the wells' own, and fetches the bores. */
void arn_wells_assemble(arn_wells *wells);

/* ---- head.c ---- */

/* Sets the heads for the step with `settings` from the end of the step before it, which is where
 * the wells and cells must stand. */
void arn_wells_set_heads(arn_wells *wells, const arn_well_setting *settings);

/* The derivatives of that for one well that is not to be shut, and the flows that they go by. */
void arn_record_heads(const arn_wells *wells, const arn_well_setting *settings, int well,
                      arn_tape *tape);
void arn_list_nominal_flows(const arn_wells *wells, const arn_well_setting *settings, int well,
                            arn_link_flows *flows);

/* ---- lift.c ---- */

arn_status arn_lift_create(arn_arena *arena, arn_wells *wells);

/* Of a bore that has a lift table, at its rates and pressure. */
double arn_head_pressure(const arn_wells *wells, const arn_bore *bore);

/* ---- potential.c ---- */

/* For the step whose heads and settings have just been set. Only groups' limits need them. */
void arn_wells_set_potentials(arn_wells *wells);

void arn_list_potential_flows(const arn_wells *wells, const arn_well_setting *setting, int well,
                              const double *head, arn_link_flows *flows);

/* ---- derivatives.c. The wells stand at the end of a step. `next` has the settings of the step
 * after it, or is NULL. ---- */

void arn_wells_list_flows(const arn_wells *wells, const arn_well_setting *next,
                          const double *next_head, arn_link_flows *flows);

/* From the links' rates and all that is lagged, to the right side. The wells must be assembled. */
void arn_wells_record_equations(const arn_wells *wells, arn_tape *tape);

/* From the flows and the wells' unknowns, to what is reported and what is handed on. */
void arn_wells_record_results(const arn_wells *wells, const arn_well_setting *next,
                              const arn_link_flows *flows, arn_tape *tape);

/* For a value whose slopes are by the field's means. */
void arn_record_by_means(arn_tape *tape, arn_tape_place to, double factor, dual value);

#endif
