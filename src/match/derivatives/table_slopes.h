/* The derivatives of a step by changes to the saturation tables.
 *
 * These are few, and reach everything, the initial state too. So they are central differences of
 * the physics itself. In those, each saturation moves with its table's rows, and the sweep solves
 * for the rest of its change. So no capillary pressure changes, which could turn a face's flow
 * round, and no saturation crosses a row. */
#ifndef ARN_MATCH_DERIVATIVES_TABLE_SLOPES_H
#define ARN_MATCH_DERIVATIVES_TABLE_SLOPES_H

#include "match/derivatives/linear_step.h"

typedef struct arn_table_slopes arn_table_slopes;

/* For the changes that the system has now. */
arn_status arn_table_slopes_create(arn_arena *arena, arn_linear_step *step,
                                   arn_table_slopes **created);

/* For a step that has just been restored. The system must be evaluated again afterwards. */
void arn_record_table_slopes(arn_linear_step *step);

#endif
