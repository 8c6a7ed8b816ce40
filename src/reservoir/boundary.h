/* Sides that are held at a pressure. Each face sees a fixed state, half a cell away. */
#ifndef ARN_RESERVOIR_BOUNDARY_H
#define ARN_RESERVOIR_BOUNDARY_H

#include "reservoir/cells.h"

typedef struct arn_held_face {
    int node;
    int number; /* among the model's boundary faces */
    double transmissibility;
    double fall;
    phase_beyond outside[ARN_PHASES];
    double rate[ARN_PHASES]; /* outwards, at the latest assembly */
} arn_held_face;

typedef struct arn_boundary {
    const arn_boundary_setting *settings; /* set it to NULL once the model has changed */
    int count;                            /* of the faces that are held now */
    arn_held_face *faces;
} arn_boundary;

arn_status arn_boundary_create(arn_arena *arena, const arn_model *model, arn_boundary *boundary);

void arn_boundary_apply(arn_boundary *boundary, const arn_cells *cells, const double *initial_state,
                        const arn_boundary_setting *settings);

/* The change of permeability that a face goes with. */
size_t arn_boundary_change(const arn_model *model, const arn_boundary_face *side);

void arn_boundary_assemble(arn_boundary *boundary, arn_cells *cells);

#endif
