/* Limits on groups of wells. Where one binds, its wells share what it allows in proportion to their
 * potentials, but for those that a limit of their own, or of another group, holds back more. */
#ifndef ARN_RESERVOIR_WELLS_GROUPS_H
#define ARN_RESERVOIR_WELLS_GROUPS_H

#include "reservoir/wells/wells.h"

/* Where one limit alone would hold a well. */
typedef struct arn_throttle {
    bool binds;
    arn_well_mode mode;
    double pressure, mixture[ARN_PHASES];
} arn_throttle;

/* Makes room for the most limits that any report step has. */
arn_status arn_groups_create(arn_arena *arena, const arn_model *model, arn_wells *wells);

/* Lists the limits of the wells' settings. */
void arn_groups_apply(arn_wells *wells, const arn_model *model);

/* A well's own throttle. Unless that binds, no group may choke the well. */
static inline arn_throttle *arn_own_throttle(const arn_wells *wells, int well)
{
    return &wells->throttles[(size_t)wells->limit_count * wells->count + well];
}

/* Chokes wells that have been settled on their own limits. */
void arn_groups_settle(arn_wells *wells, arn_cells *cells);

/* Sets the coupling, for wells that have been assembled. */
void arn_groups_assemble(arn_wells *wells, const arn_cells *cells);

/* What the allowances depend on besides the state: the wells' rates, potentials and the means. */
void arn_groups_record(const arn_wells *wells, const arn_cells *cells, arn_tape *tape);

#endif
