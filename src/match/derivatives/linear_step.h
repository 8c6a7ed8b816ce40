/* All the derivatives of one time step of a kept run.
 *
 * With u the unknowns, a step takes small changes through four stages:
 *
 *     the right side  b = -dR at fixed u     by push_equations and the tape `before`
 *     J du = b
 *     the cells' outputs                     by push_outputs
 *     the wells' and the observations        by the tape `after`
 *
 * A step depends on the one before through the old amounts, the heads and potentials of the wells,
 * the means at which reservoir rates are measured, the cells' memories, and what the aquifers have
 * given. Step 0 is the initial state, and has only the last two stages. */
#ifndef ARN_MATCH_DERIVATIVES_LINEAR_STEP_H
#define ARN_MATCH_DERIVATIVES_LINEAR_STEP_H

#include "match/derivatives/trajectory.h"
#include "match/observed/observations.h"

typedef struct arn_linear_step {
    const arn_trajectory *trajectory;
    const arn_observations *observations;
    arn_system *system; /* holds J */

    /* The changes that the tapes' area OF_CHANGE has: those of each link, of each held side, and
     * of the saturation tables. */
    int change_count, first_side_change, first_table_change;
    size_t *change_index;

    /* The spots of the tapes: those of the wells, then cells on held sides or aquifers, and those
     * observed. */
    arn_picks spots;
    int *spot_of_side, *spot_of_influx, *spot_of_datum;

    int number; /* of the step */
    const arn_kept_step *kept, *next;
    double *slopes, *unit_flux; /* in the back end's memory */
    double (*side_rates)[ARN_PHASES];
    arn_tape before, after;
    arn_link_flows *flows;

    /* The cells' memories that the model needs, and the residuals by each in the place of the last
     * unknown. */
    int memories; /* a bit for each */
    int memory_count, memory_list[MEMORIES];
    arn_sliced by_memory[MEMORIES];

    struct arn_table_slopes *table_slopes;

    /* What the tapes leave out, in the back end's memory: a vector for each change to a table. */
    double *side_by_table, *amount_by_table, *memory_by_table[MEMORIES];
} arn_linear_step;

/* Of the changes to saturation tables, only those at `table_changes` will have derivatives. */
arn_status arn_linear_step_create(arn_arena *arena, const arn_trajectory *trajectory,
                                  const arn_observations *observations, int table_change_count,
                                  const size_t *table_changes, arn_linear_step *step);

/* Call for each new run, before any step is loaded. The arena must last as long as they are. */
arn_status arn_linear_step_begin(arn_arena *arena, arn_linear_step *step);

/* Puts the simulator back to the end of a step, and finds J, the cells' slopes and both tapes. */
arn_status arn_linear_step_load(arn_linear_step *step, int number);

/* Evaluates the cells and the links' flows at the state as it stands, and lists those flows. */
void arn_linear_step_list_flows(const arn_linear_step *step);

#endif
