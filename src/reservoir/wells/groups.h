/* Limits on groups of wells. Where one binds, its wells share what it allows in proportion to their
 * potentials, but for those that a limit of their own, or of another group, holds back more. */
#ifndef ARN_RESERVOIR_WELLS_GROUPS_H
#define ARN_RESERVOIR_WELLS_GROUPS_H

#include "reservoir/wells/wells.h"

/* Makes room for the most limits that any report step has. */
arn_status arn_groups_create(arn_arena *arena, arn_wells *wells);

/* Lists the limits of the wells' settings. */
void arn_groups_apply(arn_wells *wells);

/* Chokes wells that have been settled on their own limits. */
void arn_groups_settle(arn_wells *wells);

/* Sets the coupling, for wells that have been assembled and fetched. */
void arn_groups_assemble(arn_wells *wells);

/* What the allowances depend on besides the state: the wells' rates, potentials and the means. */
void arn_groups_record(const arn_wells *wells, arn_tape *tape);

#endif
