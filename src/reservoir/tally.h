/* Keeps the snapshot: the wells' and sides' rates, and their totals over the run. */
#ifndef ARN_RESERVOIR_TALLY_H
#define ARN_RESERVOIR_TALLY_H

#include "reservoir/probe.h"
#include "reservoir/regions.h"
#include "reservoir/snapshot.h"
#include "reservoir/system.h"

typedef struct arn_tally {
    const arn_system *system;
    arn_snapshot snapshot;
    arn_well_report *wells;
    arn_group_report *groups;
    arn_region_report *regions;
    arn_flow *link_flow;
    arn_regions region_sums;
    arn_probe probe;
    double *first_stall; /* by well: the end of the first step in which it could not flow, or 0 */
} arn_tally;

arn_status arn_tally_create(arn_arena *arena, const arn_system *system, arn_tally *tally);

/* The snapshot of the initial state. */
void arn_tally_reset(arn_tally *tally);

/* Adds a step that the system has accepted. The caller has set the time and the report step. */
void arn_tally_add_step(arn_tally *tally, double step);

/* Logs a warning for each well that has a first stall. */
void arn_warn_of_stalls(arn_context *context, const arn_model *model, const double *first_stall);

#endif
