/* The checked model: all that a deck says, in SI units, with indices from 0.
 *
 * Defaults are filled in and every value is in range, so nothing that uses a model checks it
 * again. Depth grows downwards. Times are seconds since the start. */
#ifndef ARN_DECK_MODEL_H
#define ARN_DECK_MODEL_H

#include "arenite/model.h"
#include "core/arena.h"
#include "core/controls.h"
#include "core/date.h"
#include "core/phases.h"
#include "deck/edit.h"
#include "deck/end_points.h"
#include "deck/units.h"
#include "deck/well_limits.h"

#include <limits.h>
#include <stdint.h>

/* A cell's sides. Side s lies across axis s / 2. */
typedef enum arn_side {
    ARN_X_MINUS,
    ARN_X_PLUS,
    ARN_Y_MINUS,
    ARN_Y_PLUS,
    ARN_Z_MINUS,
    ARN_Z_PLUS,
    ARN_SIDES
} arn_side;

/* NNC adds to the transmissibility of two active cells, and EDITNNC multiplies it. */
typedef struct arn_pair_change {
    int cell[2]; /* the first is the lower */
    arn_operation operation;
    double operand;
} arn_pair_change;

#define ARN_ANY_REGION INT_MAX

typedef enum arn_barrier_faces {
    ARN_ALL_FACES,
    ARN_NON_NEIGHBOURS,
    ARN_NEIGHBOURS
} arn_barrier_faces;

/* A record of MULTREGT. With one region twice, it also lies on the faces inside that. */
typedef struct arn_barrier {
    const char *name; /* such as 3-5, or 3-* */
    int region[2];    /* the lower first */
    int array;        /* into the grid's user regions */
    int axes;         /* a bit for each */
    arn_barrier_faces faces;
    double multiplier;
    bool is_edited; /* it stands in EDIT */
} arn_barrier;

typedef struct arn_pinch {
    bool is_on;
    double thickness, widest_gap;
    bool limits_small_cells; /* the thickness of those that MINPV removes counts too */
    bool resists_throughout, takes_least_multiplier;
} arn_pinch;

/* Cell (i, j, k) is number i + nx (j + ny k). Active cells are numbered in the same order.
 * Whatever is called `cell` is a number of the first kind. */
typedef struct arn_grid {
    int shape[3];
    int cell_count, active_count;
    int *active_of_cell; /* -1 for an inactive cell */
    int *cell_of_active;

    /* COORD and ZCORN, or NULL where the cells are boxes. Depths never fall along a pillar. */
    double *pillars, *corner_depths;
    double *map_axes;      /* MAPAXES as the deck gives it, or NULL */
    const char *map_units; /* may be NULL */

    int pair_change_count;
    arn_pair_change *pair_changes; /* by their first cell, and then in the deck's order */

    /* By cell. */
    double *size[3];
    double *depth; /* of the centre */
    double *permeability[3];
    double *porosity, *net_to_gross;
    double *pore_volume;           /* at the rock's reference pressure; positive if active */
    double *multiplier[ARN_SIDES]; /* on transmissibility, faults included; NULL means 1 */
    arn_edit *edits[3]; /* of the transmissibility to the next cell along an axis; may be NULL */
    bool *pinched_out;  /* removed by MINPV, so that the cells above and below meet; may be NULL */
    int *pvt_region, *saturation_region, *imbibition_region, *equil_region; /* NULL means 0 */
    int *report_region;  /* the same; -1 in a cell of none */
    int *user_region[3]; /* FLUXNUM, MULTNUM and OPERNUM, as FIPNUM; NULL if not given */

    double min_pore_volume;
    arn_pinch pinch;
    int barrier_count;
    arn_barrier *barriers;
    bool has_inner_barriers;
} arn_grid;

/* From `low` to `high`, both included. */
typedef struct arn_cell_box {
    int low[3], high[3];
} arn_cell_box;

/* The grid's multipliers include those of the faults. */
typedef struct arn_fault {
    const char *name;
    double multiplier; /* its last MULTFLT */
    bool is_edited;    /* that stands in EDIT */
} arn_fault;

typedef struct arn_fault_segment {
    int fault;
    arn_cell_box box;
    arn_side side;
} arn_fault_segment;

/* A branch of PVTO or PVTG, with two rows or more. The first row is saturated. */
typedef struct arn_pvt_branch {
    double outer; /* Rs of an oil, or the pressure of a gas; it rises from branch to branch */
    int row_count;
    double *inner; /* an oil's pressures, which rise, or a gas's Rv, which falls */
    double *volume_factor, *viscosity;
} arn_pvt_branch;

/* B and viscosity: by branches for a live phase; else by a table against pressure (PVDO, PVDG); or
 * else from a reference pressure with constant compressibilities (PVTW, PVCDO). */
typedef struct arn_phase_pvt {
    int branch_count; /* 0, or 2 and more */
    arn_pvt_branch *branches;
    int row_count; /* 0, or 2 and more */
    double *pressure, *volume_factor, *viscosity;
    double reference_pressure, reference_volume_factor, reference_viscosity;
    double compressibility, viscosibility;
    double surface_density;
} arn_phase_pvt;

typedef struct arn_pvt_region {
    arn_phase_pvt phase[ARN_PHASES];
    double rock_reference_pressure, rock_compressibility;
} arn_pvt_region;

/* SWOF or SGOF, with two rows or more. The saturation rises strictly. */
typedef struct arn_saturation_table {
    int row_count;
    double *saturation;
    double *own_permeability, *oil_permeability;
    double *capillary_pressure; /* p_oil - p_water, which never rises, or p_gas - p_oil */
    double highest;             /* saturation that the deck gives for the phase */
} arn_saturation_table;

/* Saturations of two tables that are this close are the same row. */
#define ARN_SAME_SATURATION 1e-9

/* Linear between the rows, whose x rises, and level outside them. */
double arn_interpolate(int row_count, const double *x, const double *y, double at);

/* RSVD, RVVD, PBVD or PDVD. Without rows, the phase is saturated up to its value at the contact. */
typedef struct arn_solute_table {
    int row_count;
    double *depth, *value;
    bool gives_pressure; /* at which the phase would be saturated */
} arn_solute_table;

/* EQUIL. The arrays are by the phase that meets the oil. */
typedef struct arn_equil_region {
    double datum_depth, datum_pressure;
    double contact_depth[ARN_PHASES], contact_capillary_pressure[ARN_PHASES];
    arn_solute_table solute[ARN_PHASES]; /* by the phase that holds it */
    int slices; /* average over this many level slices of a cell; 1 is its centre */
} arn_equil_region;

/* Fetkovich's tank, or Carter and Tracy's radial aquifer. */
typedef struct arn_aquifer {
    int number; /* the deck's */
    bool is_carter_tracy;
    int pvt_region;
    double datum_depth, pressure; /* which is NAN if it is to be that of the cells */
    double capacity;              /* the volume that goes with a unit of pressure */
    double time;                  /* its time constant; Carter and Tracy's for a unit viscosity */
    int row_count;                /* of the influence function, or 0 for an endless aquifer's */
    const double *times, *influences;
} arn_aquifer;

typedef struct arn_aquifer_link {
    int cell, aquifer;
    double share; /* of the aquifer's whole area */
} arn_aquifer_link;

/* The aquifer with the deck's number, or -1. */
int arn_find_aquifer(const arn_model *model, int number);

arn_dimension arn_control_dimension(arn_control control);

typedef enum arn_well_status {
    ARN_WELL_SHUT,    /* cut off from the rock; also before WELSPECS names the well */
    ARN_WELL_STOPPED, /* closed at the surface, but open to cross-flow */
    ARN_WELL_OPEN
} arn_well_status;

/* An open connection of a well to an active cell. */
typedef struct arn_connection {
    int cell;
    int axis;      /* that the well follows through the cell */
    double factor; /* the well index WI, in m3; positive */
    double diameter, permeability_length, skin;
    bool follows_permeability; /* WI has the cell's own Kh: neither is given */
    bool radius_follows;       /* WI has the cell's own equivalent radius */
    int openings;              /* how often the deck has opened it so far */
} arn_connection;

/* A well as it stands through one report step. One that is not shut has a connection. */
typedef struct arn_well_setting {
    arn_well_status status;
    bool declared; /* WELSPECS has named it by now */
    bool injector;
    int injected_phase;
    int group;
    double efficiency; /* the share of the time that it flows, its groups' included */
    bool allows_crossflow;
    bool heeds_groups;      /* their limits may choke it */
    double reference_depth; /* of the bottom-hole pressure */
    arn_control control;    /* the one that the deck names; any limit may take over */

    /* Rates are not negative, and INFINITY where there is no limit. The bottom-hole pressure is
     * finite. */
    double limit[ARN_CONTROLS];
    int lift_table; /* into the model's, or -1; a limit on the tubing-head pressure has one */
    double artificial_lift;

    arn_economics economics;
    arn_well_tests tests;
    bool stops_when_closed; /* by such a limit, which otherwise shuts it */
    int openings;           /* how often the deck has opened it so far */

    /* What WCONHIST or WCONINJH reports, else zero. With `matches_voidage`, the reservoir rate
     * is limited to that of these surface rates, and limit[ARN_RESERVOIR_RATE] is INFINITY. */
    double observed_rate[ARN_PHASES], observed_pressure, observed_head_pressure;
    bool follows_history, matches_voidage;

    int connection_count;
    const arn_connection *connections; /* from the well's head on; no cell twice */
} arn_well_setting;

typedef struct arn_well {
    const char *name;
    int head[2]; /* i and j */
} arn_well;

/* What GCONINJE allows a group to inject of one phase. INFINITY means no limit. */
typedef struct arn_injection_limits {
    double surface_rate, reservoir_rate, reinjected_share;
    double voidage_share;                /* with the other phases that it injects */
    int reinjected_group, voidage_group; /* of whose production those are shares */
} arn_injection_limits;

/* A group as it stands through one report step. Group 0 is the field. */
typedef struct arn_group_setting {
    int parent;        /* -1 for the field */
    double efficiency; /* with that of the groups above it */
    double production_limit[ARN_BOTTOM_PRESSURE];
    arn_injection_limits injection[ARN_PHASES];
    bool produces_alone, injects_alone[ARN_PHASES]; /* no limit above it chokes its wells */
} arn_group_setting;

/* Whether `group` is `ancestor`, or lies under it. */
static inline bool arn_group_is_in(const arn_group_setting *groups, int group, int ancestor)
{
    while (group >= 0 && group != ancestor)
        group = groups[group].parent;
    return group >= 0;
}

/* An outer side of an active cell, named by BCCON. */
typedef struct arn_boundary_face {
    int cell;
    arn_side side;
    int boundary; /* index into a report step's `boundaries` */
} arn_boundary_face;

typedef enum arn_boundary_kind {
    ARN_BOUNDARY_CLOSED,
    ARN_BOUNDARY_DIRICHLET, /* one phase stands outside, at a given pressure on the face */
    ARN_BOUNDARY_FREE       /* the cell's own initial state stands outside */
} arn_boundary_kind;

/* BCPROP. */
typedef struct arn_boundary_setting {
    arn_boundary_kind kind;
    int phase;       /* for DIRICHLET */
    double pressure; /* for DIRICHLET; NAN means the cell's initial pressure */
} arn_boundary_setting;

/* Steps between which nothing changes share their arrays. */
typedef struct arn_report_step {
    double end_time;                        /* rises strictly */
    const arn_well_setting *wells;          /* one for each well of the model */
    const arn_group_setting *groups;        /* one for each group of the model */
    const arn_boundary_setting *boundaries; /* one for each boundary of the model */
    double first_step;                      /* TUNING's limit on the next time step, or INFINITY */
    double max_step;                        /* TUNING's limit on all of them, or INFINITY */
    double rs_rise_rate;                    /* DRSDT, or INFINITY */
    bool limits_all_rs;                     /* and not only that beside free gas */
    double reluctance[ARN_PHASES];          /* VAPPARS, by the phase that takes up the solute */
    bool writes_restart;
} arn_report_step;

/* One vector that SUMMARY asks for. Lists and patterns are expanded. */
typedef struct arn_summary_request {
    const char *keyword; /* in upper case */
    int well;            /* for W and C vectors, else -1 */
    int cell;            /* for B and C vectors, else -1 */
    int group;           /* for G vectors, else -1 */
    int region;          /* for R vectors, or an A vector's aquifer number less 1; else -1 */
    const char *file;
    int line;
} arn_summary_request;

struct arn_model {
    arn_arena arena;  /* owns the model and all that it points to */
    const char *path; /* of the deck, as given */
    const char *name; /* the file's name without folder and extension */
    const char *title;
    uint64_t fingerprint; /* of the text of all its files */
    arn_unit_system units;
    arn_date start;
    int warning_count;
    const char **warnings; /* as logged while reading, for the run's PRT file */

    arn_grid grid;
    int fault_count, fault_segment_count;
    arn_fault *faults;
    arn_fault_segment *fault_segments;

    int phases;               /* the set of those that are present */
    bool is_live[ARN_PHASES]; /* DISGAS for oil, and VAPOIL for gas */
    int pvt_region_count, saturation_table_count, equil_region_count, report_region_count;
    arn_pvt_region *pvt_regions;
    arn_saturation_table *saturation_tables[ARN_PHASES]; /* of water and of gas */
    arn_scaling scaling;
    arn_hysteresis hysteresis;

    /* THPRES from one equilibration region to another, or NULL. NAN stands for the least that holds
     * the initial state. */
    int threshold_region_count;
    double *thresholds;

    int aquifer_count, aquifer_link_count;
    arn_aquifer *aquifers;
    arn_aquifer_link *aquifer_links; /* no cell twice */

    /* The initial state: EQUIL, or, if equil_region_count is 0, arrays by cell. One that is
     * NULL is zero. */
    arn_equil_region *equil_regions;
    double *initial_pressure, *initial_saturation[ARN_PHASES], *initial_solute[ARN_PHASES];
    double first_pressure; /* of the first active cell, which outlasts those arrays */
    bool writes_initial_restart;

    int well_count, group_count, boundary_count, boundary_face_count, report_step_count;
    arn_well *wells;
    const char **group_names;
    arn_boundary_face *boundary_faces;
    arn_report_step *report_steps;
    int lift_table_count;
    arn_lift_table *lift_tables;
    bool closes_wells; /* it has economic limits, or limits on a tubing-head pressure */

    int summary_request_count;
    arn_summary_request *summary_requests;
    bool summary_at_reports_only; /* RPTONLY */
};

/* Frees the numbers by cell that only the set-up of a simulator and the grid's files need. */
void arn_model_shed(arn_model *model);

#endif
