/* The checked model: all that a deck says, in SI units, with indices from 0.
 *
 * Defaults are filled in and every value is in range, so nothing that uses a model checks it
 * again. Depth grows downwards. Times are seconds since the start. */
#ifndef ARN_DECK_MODEL_H
#define ARN_DECK_MODEL_H

#include "arenite/model.h"
#include "core/arena.h"
#include "core/date.h"
#include "core/phases.h"
#include "deck/units.h"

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

/* Cell (i, j, k) is number i + nx (j + ny k). Active cells are numbered in the same order.
 * Whatever is called `cell` is a number of the first kind. */
typedef struct arn_grid {
    int shape[3];
    int cell_count, active_count;
    int *active_of_cell; /* -1 for an inactive cell */
    int *cell_of_active;

    /* By cell. */
    double *size[3];
    double *depth; /* of the centre */
    double *permeability[3];
    double *porosity, *net_to_gross;
    double *pore_volume;           /* at the rock's reference pressure; positive if active */
    double *multiplier[ARN_SIDES]; /* on transmissibility, faults included; NULL means 1 */
    bool *pinched_out; /* removed by MINPV, so that the cells above and below meet; may be NULL */
    int *pvt_region, *saturation_region, *equil_region; /* NULL means 0 */
} arn_grid;

/* B and viscosity against pressure: a table (PVDO), or, where row_count is 0, values at a
 * reference pressure with constant compressibilities (PVTW, PVCDO). */
typedef struct arn_phase_pvt {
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

/* SWOF, with two rows or more. Saturation rises strictly, and capillary pressure never rises. */
typedef struct arn_saturation_table {
    int row_count;
    double *water_saturation;
    double *relative_permeability[ARN_PHASES];
    double *capillary_pressure; /* p_oil - p_water */
} arn_saturation_table;

/* EQUIL. */
typedef struct arn_equil_region {
    double datum_depth, datum_pressure;
    double contact_depth, contact_capillary_pressure;
    int slices; /* average over this many level slices of a cell; 1 is its centre */
} arn_equil_region;

/* What can limit a well. An injector injects water, so its surface rate is ARN_WATER_RATE. */
typedef enum arn_control {
    ARN_OIL_RATE,
    ARN_WATER_RATE,
    ARN_LIQUID_RATE,
    ARN_RESERVOIR_RATE,
    ARN_BOTTOM_PRESSURE,
    ARN_CONTROLS
} arn_control;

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
    bool follows_permeability; /* WI is in proportion to the cell's permeability: not given */
} arn_connection;

/* A well as it stands through one report step. One that is not shut has a connection. */
typedef struct arn_well_setting {
    arn_well_status status;
    bool declared; /* WELSPECS has named it by now */
    bool injector;
    bool allows_crossflow;
    double reference_depth; /* of the bottom-hole pressure */
    arn_control control;    /* the one that the deck names; any limit may take over */

    /* Rates are not negative, and INFINITY where there is no limit. The pressure is finite. */
    double limit[ARN_CONTROLS];

    /* What WCONHIST or WCONINJH reports, else zero. With `matches_voidage`, the reservoir rate
     * is limited to that of these surface rates, and limit[ARN_RESERVOIR_RATE] is INFINITY. */
    double observed_rate[ARN_PHASES], observed_pressure;
    bool matches_voidage;

    int connection_count;
    const arn_connection *connections; /* from the well's head on; no cell twice */
} arn_well_setting;

typedef struct arn_well {
    const char *name, *group;
    int head[2]; /* i and j */
} arn_well;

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

/* Steps between which nothing changes share their `wells` and `boundaries` arrays. */
typedef struct arn_report_step {
    double end_time;                        /* rises strictly */
    const arn_well_setting *wells;          /* one for each well of the model */
    const arn_boundary_setting *boundaries; /* one for each boundary of the model */
    double first_step;                      /* TUNING's limit on the next time step, or INFINITY */
    double max_step;                        /* TUNING's limit on all of them, or INFINITY */
    bool writes_restart;
} arn_report_step;

/* One vector that SUMMARY asks for. Lists and patterns are expanded. */
typedef struct arn_summary_request {
    const char *keyword; /* in upper case */
    int well;            /* for W and C vectors, else -1 */
    int cell;            /* for B and C vectors, else -1 */
    const char *file;
    int line;
} arn_summary_request;

struct arn_model {
    arn_arena arena;  /* owns the model and all that it points to */
    const char *path; /* of the deck, as given */
    const char *name; /* the file's name without folder and extension */
    const char *title;
    arn_unit_system units;
    arn_date start;
    int warning_count;
    const char **warnings; /* as logged while reading, for the run's PRT file */

    arn_grid grid;
    int pvt_region_count, saturation_table_count, equil_region_count;
    arn_pvt_region *pvt_regions;
    arn_saturation_table *saturation_tables;

    /* The initial state: EQUIL, or, if equil_region_count is 0, PRESSURE and SWAT by cell. */
    arn_equil_region *equil_regions;
    double *initial_pressure, *initial_water_saturation;
    bool writes_initial_restart;

    int well_count, boundary_count, boundary_face_count, report_step_count;
    arn_well *wells;
    arn_boundary_face *boundary_faces;
    arn_report_step *report_steps;

    int summary_request_count;
    arn_summary_request *summary_requests;
    bool summary_at_reports_only; /* RPTONLY */
};

#endif
