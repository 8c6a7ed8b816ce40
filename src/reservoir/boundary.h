/* Sides that are held at a pressure. Each face sees a fixed state, half a cell away. */
#ifndef ARN_RESERVOIR_BOUNDARY_H
#define ARN_RESERVOIR_BOUNDARY_H

#include "reservoir/boundary.kernels.h"
#include "reservoir/cells.h"
#include "reservoir/snapshot.h"

typedef struct arn_boundary {
    const arn_boundary_setting *settings; /* set it to NULL once the model has changed */
    bool is_held;                         /* anywhere, on any rank */
    int count;                            /* of this rank's faces that are held now */
    arn_held_face *faces, *on_backend;

    /* All of this rank's, in the order of their nodes, with what the grid gives them. */
    int side_count;
    arn_held_face *sides;
    arn_space sums;
} arn_boundary;

arn_status arn_boundary_create(arn_arena *arena, const arn_mesh *mesh, arn_boundary *boundary);

/* Takes on a report step's settings, unless it has them. The initial state is on the host. */
void arn_boundary_apply(arn_boundary *boundary, const arn_cells *cells, const double *initial_state,
                        const arn_boundary_setting *settings);

/* The index, among a match's changes, of the permeability across a face. */
size_t arn_boundary_change(const arn_model *model, const arn_boundary_face *side);

/* Adds the faces' flows to the cells' residual and diagonal, which must have been assembled. */
void arn_boundary_assemble(const arn_boundary *boundary, const arn_cells *cells);

/* The rates through all faces, as last assembled, in the simulator's units. The reservoir rates are
 * measured at the means, and left out if those are NULL. All ranks call it together. */
void arn_boundary_sum(const arn_boundary *boundary, const arn_cells *cells, const double *mean,
                      double rate[ARN_DIRECTIONS][ARN_VOLUMES]);

/* The rates out of each of the model's faces, in the same units, and from all ranks. */
void arn_boundary_fetch(const arn_boundary *boundary, const arn_cells *cells,
                        double (*rates)[ARN_PHASES]);

#endif
