/* How a match's changes reach the faces of a mesh, and the derivatives of that. It never changes
 * once made, so meshes of one model share it. */
#ifndef ARN_RESERVOIR_ROCK_H
#define ARN_RESERVOIR_ROCK_H

#include "deck/changes.h"
#include "deck/faces.h"
#include "linalg/pattern.h"

typedef struct arn_rock_face {
    int place[2];     /* in the row of each cell, as AT(slot, lane) */
    size_t change[2]; /* of each cell's permeability across the face */
    int first_fault;  /* into `fault_changes`, up to that of the next face */
} arn_rock_face;

typedef struct arn_rock {
    int face_count;
    arn_face *faces;
    arn_rock_face *in_mesh; /* with one more, which ends the last face's faults */
    size_t *fault_changes;  /* with those of barriers */
} arn_rock;

/* It has the faces that the pattern has. */
arn_status arn_rock_create(arn_arena *arena, const arn_model *model, const arn_pattern *pattern,
                           const int *node_of_active, arn_rock *rock);

/* Returns a face's transmissibility, and sets its derivatives by the two cells' changes, and by
 * that of a fault or a barrier on it. */
double arn_rock_transmissibility(const arn_rock *rock, int face, const double *changes,
                                 double slope[3]);

#endif
