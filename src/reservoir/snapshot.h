/* What the simulator shows of itself after a time step, in SI units. */
#ifndef ARN_RESERVOIR_SNAPSHOT_H
#define ARN_RESERVOIR_SNAPSHOT_H

#include "deck/model.h"

typedef enum arn_direction {
    ARN_PRODUCED,
    ARN_INJECTED,
    ARN_DIRECTIONS
} arn_direction;

/* The volumes that a well or a boundary moves: at the surface for each phase, then all phases
 * together at the field's mean pressure. */
enum {
    ARN_VOIDAGE = ARN_PHASES,
    ARN_VOLUMES
};

/* Rates are those of the last time step. Nothing is negative. A well's totals count only the
 * time that it flows. */
typedef struct arn_flow {
    double rate[ARN_DIRECTIONS][ARN_VOLUMES];
    double total[ARN_DIRECTIONS][ARN_VOLUMES];
} arn_flow;

typedef struct arn_well_report {
    const arn_well_setting *setting;
    arn_control control;  /* the limit that holds the well back now */
    double pressure;      /* at the bottom of the hole; 0 if shut */
    double head_pressure; /* 0 unless it flows and has a lift table */
    arn_flow flow;
    arn_flow observed; /* of WCONHIST and WCONINJH */

    /* For each cell that the well is connected to at any time. Flows the other way count
     * as less. */
    int link_count;
    const int *link_cell;
    const arn_flow *link_flow;
    const double *link_head; /* the bore's pressure there, less the bottom-hole pressure */
} arn_well_report;

typedef struct arn_aquifer_report {
    double rate, total; /* of water into the cells */
    double pressure;
} arn_aquifer_report;

typedef struct arn_group_report {
    arn_flow flow, observed;
} arn_group_report;

typedef struct arn_region_report {
    double mean_pressure, hydrocarbon_volume, pore_volume;
    double in_place[ARN_PHASES];
    double in_own_phase[ARN_PHASES]; /* not dissolved or vaporised */
    double initial_oil;
    arn_flow flow; /* through the wells' connections in it */
} arn_region_report;

/* Sums over a run. Work on steps that were retried is included. */
typedef struct arn_counters {
    int time_steps, retried_steps, newton_iterations, linear_iterations;
    double assembly_seconds, preconditioner_seconds, linear_seconds;
} arn_counters;

typedef struct arn_snapshot {
    double time, step; /* both 0 for the initial state */
    int report_step;   /* that this time step belongs to; 0 for the initial state too */
    bool ends_report_step;
    bool is_resumable; /* what follows depends on no more than arn_simulator_archive() keeps */

    const arn_well_report *wells; /* one for each well of the model */
    const arn_group_report *groups;
    const arn_region_report *regions; /* and then the field; NULL unless SUMMARY needs them */
    const arn_aquifer_report *aquifers;
    arn_flow boundary;           /* through all held sides */
    double mean_pressure;        /* of the oil, weighted by hydrocarbon pore volume */
    double pore_volume;          /* at the current pressure */
    double in_place[ARN_PHASES]; /* surface volumes */

    const struct arn_probe *cells;

    arn_counters counters;
} arn_snapshot;

#endif
