/* The discrete system: the residual and Jacobian of one time step, over cells, wells, sides and
 * aquifers. In a split model, all ranks make the same calls. */
#ifndef ARN_RESERVOIR_SYSTEM_H
#define ARN_RESERVOIR_SYSTEM_H

#include "reservoir/aquifer.h"
#include "reservoir/boundary.h"
#include "reservoir/wells/wells.h"

/* Sums over the cells at the start of a step. */
typedef struct arn_field {
    double in_place[ARN_PHASES];
    double pore_volume;
    double hydrocarbon_volume;
    double mean[MEANS];
} arn_field;

typedef struct arn_system {
    arn_space space, state_space;
    arn_cells cells;
    arn_wells wells;
    arn_boundary boundary;
    arn_aquifers aquifers;
    double *initial_state; /* on the host */

    double *old_amount; /* of each component at the start of the step, on the back end */
    arn_field field;
    bool has_rigid_cells; /* with incompressible fluids and rock */
} arn_system;

/* A system must not be moved. Unless `shared` is NULL, it is a changeable mesh to borrow from. */
arn_status arn_system_create(arn_arena *arena, const arn_backend *backend, const arn_model *model,
                             const arn_mesh *shared, arn_system *system);

/* Takes on a match's changes. The tables that they make go into `table_arena`, in place of all
 * that it holds. */
arn_status arn_system_change(arn_arena *table_arena, arn_system *system, const double *changes);

/* Sets the state from an array of the host. */
void arn_system_set_state(const arn_system *system, const double *state);

/* Goes back to the initial state, and accepts it. */
void arn_system_reset(arn_system *system);

/* Brings the cells' properties up to date with the state, and the ghosts with both. */
void arn_system_evaluate(arn_system *system);

/* Makes the state, as last evaluated, the start of the next step, and fetches the wells. */
void arn_system_accept(arn_system *system);

/* Takes on a report step's settings. `field` is that at the start of the time step. */
void arn_system_apply(arn_system *system, const arn_report_step *settings, const arn_field *field);

/* The residual for a step of `step` seconds, with the wells in their current modes. Without its
 * Jacobian it takes half the time, and leaves that meaningless. */
void arn_system_assemble(arn_system *system, double step, bool with_jacobian);

/* The same for the cells, sides and aquifers alone. */
void arn_system_assemble_cells(arn_system *system, double step, bool with_jacobian);

/* Nothing sets the pressure in a closed, incompressible region, so the Jacobian is singular. This
 * gives such cells a little compressibility in the Jacobian alone: the answer stays the same. */
void arn_system_soften(arn_system *system, double step);

/* Adds storage, in the Jacobian alone, to each cell whose own equations would move its saturation
 * by more than `max_change`, or the wrong way. That is common where a cell holds next to nothing,
 * and where injection lowers its mobility. Unlike a cut after the solve, the pressures and the
 * neighbours then agree with the shorter move. It vanishes with the residual. */
void arn_system_restrain(arn_system *system, double max_change);

/* Whether the level of the pressure is set by that softening alone. */
bool arn_system_floats(const arn_system *system);

/* Residuals in pore volumes a step: that of the worst cell, and the worst phase's for the field. */
typedef struct arn_residual_size {
    double cell, mass;
} arn_residual_size;

arn_residual_size arn_system_measure(const arn_system *system, double step);

#endif
